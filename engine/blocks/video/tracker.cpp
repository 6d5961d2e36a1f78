#include <fmt/format.h>

#include "engine/blocks/video/follower.h"
#include "engine/blocks/video/tracking.h"
#include "engine/vision/overlap_filter.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

/// The frame rate that would do, if objects have moved too far between the frames at `rate`.
std::optional<int> rateNeeded(const Follower::Experience& seen, double rate) {
    constexpr int64_t objectsToJudgeBy = 8;
    constexpr double mostSizesAFrame = 2.5;
    if (seen.objects < objectsToJudgeBy) return std::nullopt;
    const double speed = seen.speeds / double(std::max<int64_t>(seen.objects - seen.glimpsed, 1));
    if (speed / rate <= mostSizesAFrame && seen.glimpsed * 2 <= seen.objects) return std::nullopt;
    // The fastest objects are those that were lost, so the measured speed is too low. If all were lost, it
    // says nothing, so no rate is named below the 5 at which traffic is known to count right.
    const double least = std::max(2 * rate, speed / 1.5);
    for (const int usual : {5, 10, 15})
        if (usual >= least - 0.1) return usual;
    return 30;
}

struct Tracker {
    FrameField frame;
    Detections detections;
    double patience = 2;

    void fields(Fields& f) {
        frame.declareImage(f);
        f("detections", detections, {.help = FM_TR("block", "The objects to follow.")});
        f("hidden_seconds", patience,
          {.help = FM_TR("block", "For how many seconds a hidden object keeps its id."),
           .min = 0,
           .max = 60});
    }

    using Output = TrackerOutput;

    struct State : SavedState<State> {
        MediaClock clock;
        Follower follower;
        int64_t frames = 0;
        bool hasAdvised = false;

        void members(StateArchive& archive) { archive(clock, follower, frames, hasAdvised); }
    };

    const VideoMetadata& video() const { return frame.video(); }

    Output run(State& state, Call& call) {
        const double seconds = state.clock.secondsAt(video());
        const int64_t lastKnownId = state.follower.lastId();
        Output output{.tracked = withoutDoubles(std::move(detections))};
        state.follower.update(output.tracked, seconds, frame.image.size(), patience);
        for (const Detection& row : output.tracked)
            (*row.trackerId > lastKnownId ? output.firstSeen : output.seenBefore).push_back(row);
        if (const int64_t intervals = state.frames++; !state.hasAdvised && seconds > 0)
            state.hasAdvised = adviseOnRate(state.follower.experience(), double(intervals) / seconds, call);
        return output;
    }

    bool adviseOnRate(const Follower::Experience& seen, double rate, const Call& call) const {
        const bool skipsFrames = rate < 0.75 * video().fps;
        const std::optional<int> needed = skipsFrames ? rateNeeded(seen, rate) : std::nullopt;
        if (needed)
            call.note(
                fmt::format("objects move too far between the sampled frames to be followed, so counts may "
                            "be wrong. Take {} frames a second or more.",
                            *needed));
        return needed.has_value();
    }
};

}  // namespace

void addTracker(BlockRegistry& registry) {
    addBlock<Tracker>(
        registry,
        {.type = "framemill/tracker",
         .title = FM_TR("block", "Tracker"),
         .help =
             FM_TR("block", "Gives each object a lasting id and one class, also at a few frames a second."),
         .isTracker = true});
}

}  // namespace framemill::blocks
