#pragma once

#include <cstdint>
#include <vector>

#include "engine/vision/image.h"
#include "engine/workflow/value.h"

namespace framemill::blocks {

/// Zivkovic's mixture of Gaussians (2004, 2006) with shadows, with the constants of OpenCV's MOG2. OpenCV's
/// own cannot save what it has learnt, so a paused video would not continue exactly. About 100 bytes a pixel.
class BackgroundModel {
public:
    struct Settings {
        /// How many frames the background is learnt from.
        int history = 30;
        /// The squared distance from the background, in variances, at which a pixel is foreground.
        int threshold = 16;
    };

    /// Learns from the frame, and gives a byte a pixel: 0 for background, 127 for shadow, 255 for foreground.
    /// A frame of another size or depth starts afresh.
    cv::Mat apply(const Image& frame, const Settings& settings);

    Value save() const;
    /// Throws StepError.
    void restore(const Value& saved);

    /// One of the colours that a pixel takes.
    struct Mode {
        float weight;
        float variance;
        float mean[3];
    };

private:
    void reset(Size size, int channels);

    Size m_size;
    int m_channels = 0;
    int64_t m_frames = 0;
    /// For each pixel, how many of its modes are in use.
    std::vector<uint8_t> m_modeCounts;
    /// For each pixel the same number, heaviest first.
    std::vector<Mode> m_modes;
};

}  // namespace framemill::blocks
