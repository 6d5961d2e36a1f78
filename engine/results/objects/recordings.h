#pragma once

// Cameras cut a long recording into files, and a job tracks each file alone. This puts them together again.
// Private to this folder.

#include <map>
#include <span>
#include <vector>

#include "engine/results/objects/objects.h"

namespace framemill::results::objects {

/// One file of a recording.
struct Segment {
    int32_t input = 0;
    /// Before corrections.
    std::shared_ptr<const Input> found;
    /// The seconds of the recording at which it begins.
    double offset = 0;
    /// The pictures before this one repeat the end of the file before.
    int32_t firstPicture = 0;
    /// By sighting, a number that its track has in all files, or -1. Empty if the recording has one file.
    std::vector<int32_t> tracks;

    /// Also for a sighting that corrections have added.
    int32_t trackOf(size_t sighting) const;
    /// In seconds. The rows of a sampled video end a little earlier.
    double length() const;
};

/// In order of time.
using Recording = std::vector<Segment>;

/// What the boxes say of whether one file goes on where another ends.
struct Continuity {
    /// The objects that are where they should be after the cut, and those of them that keep moving.
    int continued = 0;
    int moving = 0;
    /// Those that vanish, appear or jump.
    int broken = 0;
};

/// Looks at the boxes on both sides of a cut, and remembers what it has found.
class Cuts {
public:
    /// Before each round of questions. What the last round did not ask for is forgotten. `patience` is for
    /// how many seconds a hidden object keeps its track.
    void begin(int output, double patience);

    /// For how many seconds `after` repeats the end of `before`. Their times say `claimed`, to a second.
    double overlapOf(const Segment& before, const Segment& after, double claimed);
    /// Whether the boxes bear out such an overlap.
    bool showsOverlap(const Segment& before, const Segment& after, double claimed) const;
    Continuity continuityOf(const Segment& before, Segment after);
    /// Fills in the `tracks` of the last, from those before it. New ones are numbered from `nextTrack`.
    void numberTracks(std::span<Segment> segments, int32_t& nextTrack);

    /// A sighting near a cut, and the object that it is of.
    struct Followed {
        /// 0 after the cut, 1 in the file before it, and so on.
        int32_t filesBack = 0;
        int32_t sighting = 0;
        int32_t object = 0;
    };

private:
    /// The files, and a time between them.
    using Key = std::pair<std::vector<std::shared_ptr<const Input>>, double>;

    template <class Answer>
    struct Memory {
        std::map<Key, Answer> current;
        std::map<Key, Answer> earlier;

        const Answer& answer(const Key& key, const auto& find) {
            current.insert(earlier.extract(key));
            const auto known = current.find(key);
            return (known != current.end() ? known : current.emplace(key, find()).first)->second;
        }
    };

    const std::vector<Followed>& followAcross(std::span<const Segment> segments);

    int m_output = 0;
    double m_patience = 0;
    Memory<double> m_overlaps;
    Memory<std::vector<Followed>> m_followed;
};

/// By the input that each begins with; the others have none. Fills in what the set's `origins` say of them.
/// Throws Stopped.
std::map<int32_t, Recording> findRecordings(ObjectSet& set, const Sightings& found, Cuts& cuts,
                                            const std::stop_token& stop);

}  // namespace framemill::results::objects
