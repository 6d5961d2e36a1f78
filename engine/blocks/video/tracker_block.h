#pragma once

// The frame of the four blocks that run Roboflow's `trackers` library. Each supplies an algorithm.

#include "engine/blocks/video/matching.h"
#include "engine/blocks/video/tracking.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {

using RowPointers = std::vector<Detection*>;

/// What every algorithm's track records.
struct TrackRecord {
    std::optional<int64_t> id;
    int64_t hits = 1;
    /// Frames since its last row.
    int64_t missed = 0;
};

/// Tracks, their ids (from 0) and the settings that all algorithms have. A Track has a box() and members().
template <class Track>
struct TrackerBase {
    using Tracks = std::vector<Track*>;
    using Matches = std::vector<std::pair<Track*, Detection*>>;

    int64_t framesToConfirm = 2;
    int64_t maxLostFrames = 0;
    std::vector<Track> tracks;
    int64_t nextId = 0;

    void baseMembers(StateArchive& archive) { archive(framesToConfirm, maxLostFrames, tracks, nextId); }

    /// Moves every track on by a frame. The pointers last until a track is added or dropped.
    Tracks predictAll() {
        Tracks all;
        all.reserve(tracks.size());
        for (Track& track : tracks) {
            track.predict();
            ++track.missed;
            all.push_back(&track);
        }
        return all;
    }

    void confirm(Track& track) {
        if (!track.id) track.id = nextId++;
    }

    /// Drops the tracks that were missed for too long, or before they were confirmed.
    void dropStale() {
        std::erase_if(tracks, [&](const Track& track) {
            const bool isMature = track.id || track.hits >= framesToConfirm;
            return track.missed >= maxLostFrames || (track.missed > 0 && !isMature);
        });
    }

    /// Takes the pairs out of `waiting` and `rows`.
    static Matches take(const std::vector<Pairing>& pairs, Tracks& waiting, RowPointers& rows) {
        Matches matches;
        matches.reserve(pairs.size());
        for (const Pairing& pair : pairs)
            matches.emplace_back(std::exchange(waiting[pair.first], nullptr),
                                 std::exchange(rows[pair.second], nullptr));
        std::erase(waiting, nullptr);
        std::erase(rows, nullptr);
        return matches;
    }
};

RowPointers pointersTo(Detections& rows);

/// Takes the rows of at least `confidence` out of `rows`.
RowPointers takeConfident(RowPointers& rows, double confidence);

enum class Similarity { Overlap, OverlapTimesConfidence };

/// The assignment of greatest total similarity, less its pairs below `minimum`.
std::vector<Pairing> pairBySimilarity(std::span<const Box> tracks, const RowPointers& rows, double minimum,
                                      Similarity similarity = Similarity::Overlap);

void declareMinimumOverlap(Fields& f, double& overlap);
void declareActivationThreshold(Fields& f, double& confidence);
void declareHighConfidence(Fields& f, double& confidence);
void declareTrackLife(Fields& f, int64_t& framesToConfirm, int& lostTrackBuffer);

/// An Algorithm is a TrackerBase with fields(), members(), and an update() that sets the rows' ids
/// and gives the rows in the order of output.
template <class Algorithm>
struct TrackerBlock {
    FrameField frame;
    Detections detections;
    Algorithm settings;
    int lostTrackBuffer = 30;
    int idCapacity = 16384;

    void fields(Fields& f) {
        frame.declareImage(f);
        f("detections", detections, {.help = FM_TR("block", "The objects to follow.")});
        settings.fields(f);
        declareTrackLife(f, settings.framesToConfirm, lostTrackBuffer);
        declareIdCapacity(f, idCapacity);
    }

    using Output = TrackerOutput;

    struct State : SavedState<State> {
        /// With the settings of the first frame.
        std::optional<Algorithm> tracker;
        SeenIds seen;

        void members(StateArchive& archive) { archive(tracker, seen); }
    };

    const VideoMetadata& video() const { return frame.video(); }

    void check(const Services&) const {
        if constexpr (requires { settings.check(); }) settings.check();
    }

    Output run(State& state, Call&) {
        if (!state.tracker)
            state.tracker.emplace(settings).maxLostFrames = frame.atVideoRate(lostTrackBuffer);
        for (Detection& row : detections) row.trackerId.reset();
        Output output;
        output.tracked.reserve(detections.size());
        for (Detection* row : state.tracker->update(pointersTo(detections)))
            if (row->trackerId) output.tracked.push_back(std::move(*row));
        output.splitByNovelty(state.seen, idCapacity);
        return output;
    }
};

}  // namespace framemill::blocks
