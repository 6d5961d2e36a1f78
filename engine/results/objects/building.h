#pragma once

// The steps from sightings to an ObjectSet, in their order. Private to this folder.

#include <map>
#include <span>
#include <vector>

#include "engine/results/objects/objects.h"

namespace framemill::results::objects {

/// Whether the job's tracker gives a track's last sighting its final class.
bool settlesClasses(const ResultSet& results);
/// Replaces the inputs that have corrections by corrected copies.
void correctInputs(ObjectSet& set);
/// Fills in `origins` and `sites`.
void findOrigins(ObjectSet& set);

/// Appends objects to a set.
class ObjectMaker {
public:
    /// Fills in the set's `classNames`.
    explicit ObjectMaker(ObjectSet& set);

    ObjectSet& set() { return m_set; }
    /// What a sighting counts as.
    int32_t classOf(const Sighting& sighting) const { return m_mergedClasses[sighting.classIndex]; }
    /// The reference holds until the next is added.
    Object& add(std::span<const SightingRef> sightings, Object::Kind kind,
                const std::optional<Place>& place = {});

private:
    int32_t leadingClass(std::span<const SightingRef> sightings, bool asFound) const;
    Verdict verdictOf(std::span<const SightingRef> sightings) const;

    ObjectSet& m_set;
    std::vector<int32_t> m_mergedClasses;
    std::vector<uint64_t> m_inputHashes;
    bool m_hasSettledClasses;
};

/// The crossings that earlier sets have found, so that moving one line counts only that one again.
class CrossingMemory {
public:
    struct Crossing {
        int32_t track = 0;
        bool isInward = false;
        double seconds = 0;
    };

    /// `found` is the input before corrections.
    const std::vector<Crossing>& crossingsOf(const std::shared_ptr<const Input>& found, int output,
                                             const std::vector<PointF>& line, const std::stop_token& stop);
    /// Drops what was not asked for since the last call.
    void forgetUnused();

private:
    struct Entry {
        int output = 0;
        std::vector<PointF> line;
        std::vector<Crossing> crossings;
        bool isUsed = true;
    };

    std::multimap<std::shared_ptr<const Input>, Entry> m_entries;
};

/// Gives the kind of caveat that the video earns, if any.
std::optional<Caveat::Kind> addVideoObjects(ObjectMaker& maker, int32_t input,
                                            const std::shared_ptr<const Input>& found, CrossingMemory& memory,
                                            const std::stop_token& stop);
/// For all photos that have a camera pose.
void addGroundObjects(ObjectMaker& maker, const std::stop_token& stop);
void findEvents(ObjectSet& set);
/// Events if the files look like a camera trap's.
Unit usualUnit(const ObjectSet& set);

}  // namespace framemill::results::objects
