#pragma once

#include <vector>

#include "engine/vision/detections.h"

namespace framemill::blocks {

/// A drawn road, as a fallible detector sees it: several lanes in both directions, from above or in
/// perspective, with a light that stops vehicles on the line, and nearer vehicles that hide farther ones.
struct Traffic {
    static constexpr Size frame{1280, 720};
    static constexpr int framesPerSecond = 30;

    struct Frame {
        Detections found;
        /// The true crossings so far.
        int inward = 0;
        int outward = 0;
    };

    Traffic(unsigned seed, int seconds);

    /// The line runs across the whole frame at this height.
    double lineRow = 0;
    std::vector<Frame> frames;
};

}  // namespace framemill::blocks
