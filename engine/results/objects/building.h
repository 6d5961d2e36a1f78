#pragma once

// The steps from sightings to an ObjectSet, in their order. Private to this folder.

#include <map>
#include <set>
#include <span>
#include <vector>

#include "engine/blocks/video/crossings.h"
#include "engine/results/objects/recordings.h"

namespace framemill::results::objects {

/// Replaces the inputs that have corrections by corrected copies.
void correctInputs(ObjectSet& set);
/// Fills in `origins` and `sites`, with each input as a recording of its own.
void findOrigins(ObjectSet& set);
/// Sets Origin::isOfFlight.
void findFlights(ObjectSet& set);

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
    int32_t settledClass(std::span<const SightingRef> sightings, bool asFound) const;
    Verdict verdictOf(std::span<const SightingRef> sightings) const;

    ObjectSet& m_set;
    std::vector<int32_t> m_mergedClasses;
    /// The input of the last object, and the hash of its name.
    std::pair<int32_t, uint64_t> m_inputHash{-1, 0};
    bool m_hasSettledClasses;
};

/// The crossings that were found before, also by other processes, so that opening a long video counts no line
/// again, and moving one line only that one.
class CrossingMemory {
public:
    struct Crossing {
        int32_t track = 0;
        bool isInward = false;
        /// In its file.
        double seconds = 0;
    };
    using Crossings = std::vector<Crossing>;

    /// For each of its files. They hold until keepUsed().
    std::vector<const Crossings*> crossingsOf(const Recording& recording, int output,
                                              const std::vector<PointF>& line, const std::stop_token& stop);
    /// Adds those of the output folder's cache.
    void load(const ResultSet& results);
    /// Drops what was not asked for since the last call. What is left is cached if the job is complete.
    void keepUsed(const ResultSet& results);

private:
    /// For each file, a hash of all that its crossings are found from, so that none can be out of date.
    std::vector<uint64_t> keysOf(const Recording& recording, int output, const std::vector<PointF>& line);

    std::map<uint64_t, Crossings> m_crossings;
    /// As they were at the ends of a recording's last files, for going on while a job runs.
    std::map<uint64_t, blocks::CrossingDetector> m_detectors;
    std::set<uint64_t> m_used;
    std::map<std::shared_ptr<const Input>, uint64_t> m_videoHashes;
    bool m_hasUnsaved = false;
};

/// Gives the kind of caveat that the recording earns, if any.
std::optional<Caveat::Kind> addVideoObjects(ObjectMaker& maker, const Recording& recording,
                                            CrossingMemory& memory, const std::stop_token& stop);
/// Fills in `linesBeyondRows` and `zonesBeyondRows`.
void findShapesBeyondRows(ObjectSet& set);
/// For all photos that have a camera pose.
void addGroundObjects(ObjectMaker& maker, const std::stop_token& stop);
/// For all georeferenced pictures.
void addMapObjects(ObjectMaker& maker, const std::stop_token& stop);

/// Makes the objects of one set after another. After a correction, those of the other inputs are copied.
class Recounter {
public:
    /// For a set with corrected inputs. Fills in all up to its events, and the caveats of its videos.
    void addObjects(ObjectSet& set, const Sightings& found, const std::stop_token& stop);

private:
    /// Where an input's objects, and what belongs to them, begin in a set's lists.
    struct Start {
        size_t objects = 0;
        size_t sightings = 0;
        size_t passages = 0;
        size_t places = 0;
    };
    /// One for each input, and a last one for all drone photos and maps. A recording's first file has all its
    /// objects.
    struct Part {
        Start begin;
        Start end;
        std::optional<Caveat::Kind> caveat;
    };

    static Start endOf(const ObjectSet& set);
    bool canFollow(const ObjectSet& set, const Sightings& found) const;
    Part copyPart(size_t index, ObjectSet& set) const;

    CrossingMemory m_crossings;
    Cuts m_cuts;
    bool m_isFirst = true;
    /// An earlier set, without its events.
    ObjectSet m_base;
    /// Its inputs before corrections.
    std::vector<std::shared_ptr<const Input>> m_found;
    std::shared_ptr<const std::map<int32_t, Recording>> m_recordings;
    std::vector<Part> m_parts;
};

void addCaveat(ObjectSet& set, Caveat::Kind kind, int64_t count);
void findEvents(ObjectSet& set);
/// Events if the files look like a camera trap's.
Unit usualUnit(const ObjectSet& set);

}  // namespace framemill::results::objects
