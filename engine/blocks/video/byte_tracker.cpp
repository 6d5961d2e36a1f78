#include "engine/blocks/video/byte_track.h"
#include "engine/blocks/video/tracking.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

struct ByteTracker {
    FrameField frame;
    Detections detections;
    ByteTrack::Settings settings;
    int lostTrackBuffer = 30;
    int idCapacity = 16384;

    void fields(Fields& f) {
        frame.declareByVersion(f);
        f("detections", detections, {.help = FM_TR("block", "The objects to follow.")});
        f("track_activation_threshold", settings.activationThreshold,
          {.help = FM_TR("block",
                         "The confidence above which a detection is trusted. A new object needs 0.1 more."),
           .takesNull = true});
        f("lost_track_buffer", lostTrackBuffer,
          {.help = FM_TR("block", "How long a hidden object keeps its id, in frames at 30 frames a second."),
           .takesNull = true});
        f("minimum_matching_threshold", settings.matchingThreshold,
          {.help = FM_TR("block",
                         "How far a detection may stray from where its object was expected, from 0 to 1. "
                         "Raise it for fast objects."),
           .takesNull = true});
        f("minimum_consecutive_frames", settings.framesToConfirm,
          {.help = FM_TR("block", "For how many frames in a row an object must be seen to get an id."),
           .takesNull = true});
        if (f.version() >= 3) declareIdCapacity(f, idCapacity);
    }

    struct Output {
        TrackerOutput sets;
        void fields(Fields& f) { f.version() >= 3 ? sets.fields(f) : sets.declareTracked(f); }
    };

    struct State : SavedState<State> {
        std::optional<ByteTrack> tracker;
        SeenIds seen;

        void members(StateArchive& archive) { archive(tracker, seen); }
    };

    const VideoMetadata& video() const { return frame.video(); }

    Output run(State& state, Call& call) {
        if (!state.tracker) {
            settings.maxLostFrames = frame.atVideoRate(lostTrackBuffer);
            state.tracker.emplace(settings);
        }
        Output output{{.tracked = state.tracker->update(std::move(detections))}};
        if (call.version() >= 3) output.sets.splitByNovelty(state.seen, idCapacity);
        return output;
    }
};

}  // namespace

void addByteTracker(BlockRegistry& registry) {
    addBlock<ByteTracker>(
        registry, {.type = "roboflow_core/byte_tracker",
                   .lastVersion = 3,
                   .title = FM_TR("block", "Byte Tracker"),
                   .help = FM_TR("block", "Follows objects from frame to frame and gives each a lasting id."),
                   .isTracker = true});
}

}  // namespace framemill::blocks
