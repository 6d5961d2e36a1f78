#include "engine/blocks/video/crossings.h"
#include "engine/blocks/video/line_counter.h"
#include "engine/blocks/video/tracking.h"

namespace framemill::blocks {
namespace {

struct CrossingCounter {
    FrameField frame;
    Detections detections;
    DrawnLine line;

    void fields(Fields& f) {
        frame.declareImage(f);
        declareCountedObjects(f, detections);
        declareCountingLine(f, line);
    }

    struct Output : LineCounts {
        void fields(Fields& f) {
            declareCounts(f);
            declareCrossings(f);
        }
    };

    struct State : SavedState<State> {
        MediaClock clock;
        CrossingDetector detector;
        int64_t countIn = 0;
        int64_t countOut = 0;

        void members(StateArchive& archive) { archive(clock, detector, countIn, countOut); }
    };

    const VideoMetadata& video() const { return frame.video(); }

    void check(const Services&) const { checkCountingLine(line.points); }

    Output run(State& state, Call&) const {
        requireTrackerIds(detections);
        const std::vector<PointF> ends = line.on(frame.image.size());
        checkCountingLine(ends);
        if (const auto why = whyOutOfSight("line", ends, detections)) throw FieldError("line_segment", *why);
        auto [inward, outward] = state.detector.update({ends[0], ends[1]}, detections,
                                                       state.clock.secondsAt(video()), frame.image.size());
        state.countIn += std::ssize(inward);
        state.countOut += std::ssize(outward);
        return {{state.countIn, state.countOut, std::move(inward), std::move(outward)}};
    }
};

}  // namespace

void addCrossingCounter(BlockRegistry& registry) {
    addBlock<CrossingCounter>(
        registry, {.type = "framemill/crossing_counter",
                   .title = FM_TR("block", "Crossing Counter"),
                   .help = FM_TR("block",
                                 "Counts each tracked object once as it crosses a line, also between sampled "
                                 "frames and at the edge of the picture.")});
}

}  // namespace framemill::blocks
