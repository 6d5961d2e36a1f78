#include <cmath>

#include "engine/blocks/video/tracking.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

struct Velocity {
    FrameField frame;
    Detections detections;
    double smoothing = 0.5;
    double pixelsPerMeter = 1;

    void fields(Fields& f) {
        frame.declareImage(f);
        f("detections", detections, {.help = FM_TR("block", "The objects to measure, from a tracker.")});
        f("smoothing_alpha", smoothing,
          {.help = FM_TR("block", "The newest measurement's share in the smoothed speed. Lower is steadier."),
           .above = 0,
           .max = 1});
        f("pixels_per_meter", pixelsPerMeter,
          {.help = FM_TR("block", "How many pixels make a metre. With 1, speeds are in pixels a second."),
           .above = 0});
    }

    struct Output {
        Detections measured;
        void fields(Fields& f) {
            f("velocity_detections", measured,
              {.help = FM_TR("block", "The objects, each with its velocity and speed, plain and smoothed.")});
        }
    };

    struct Motion {
        PointF center;
        double seconds = 0;
        /// In pixels a second.
        PointF smoothed;

        void members(StateArchive& archive) { archive(center, seconds, smoothed); }
    };

    struct State : SavedState<State> {
        TrackMemory<std::optional<Motion>> motions;

        void members(StateArchive& archive) { archive(motions); }
    };

    const VideoMetadata& video() const { return frame.video(); }

    Output run(State& state, Call&) {
        requireTrackerIds(detections);
        const double now = frame.seconds();
        for (Detection& row : detections) {
            std::optional<Motion>& last = state.motions[*row.trackerId];
            const PointF center = row.box.center();
            PointF velocity;
            if (const double elapsed = last ? now - last->seconds : 0; elapsed > 0)
                velocity = {(center.x - last->center.x) / elapsed, (center.y - last->center.y) / elapsed};
            const PointF before = last ? last->smoothed : velocity;
            last = {center,
                    now,
                    {std::lerp(before.x, velocity.x, smoothing), std::lerp(before.y, velocity.y, smoothing)}};
            attachInMeters(row, "velocity", "speed", velocity);
            attachInMeters(row, "smoothed_velocity", "smoothed_speed", last->smoothed);
        }
        return {std::move(detections)};
    }

    void attachInMeters(Detection& row, const char* velocityName, const char* speedName,
                        PointF pixels) const {
        row.attach(velocityName, PointF{pixels.x / pixelsPerMeter, pixels.y / pixelsPerMeter});
        row.attach(speedName, std::hypot(pixels.x, pixels.y) / pixelsPerMeter);
    }
};

}  // namespace

void addVelocity(BlockRegistry& registry) {
    addBlock<Velocity>(registry, {.type = "roboflow_core/velocity",
                                  .title = FM_TR("block", "Velocity"),
                                  .help = FM_TR("block", "Measures how fast each tracked object moves.")});
}

}  // namespace framemill::blocks
