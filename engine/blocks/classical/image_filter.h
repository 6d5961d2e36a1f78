#pragma once

#include <functional>

#include "engine/workflow/block.h"

namespace framemill::blocks {

/// A block that turns an image into another of the same size.
struct ImageFilter {
    /// Reads the pixels that it is given, and writes `result`. It runs only if somebody reads the picture, so
    /// it must own what it uses and must not fail.
    using Operation = std::function<void(const cv::Mat& source, cv::Mat& result)>;

    Image image;

    void declareImage(Fields& f);

    struct Output {
        Image image;
        void fields(Fields& f);
    };

    /// `channels` are the result's.
    Output filter(int channels, Operation operation) const;
};

/// The pixels, read-only, with none of a larger image around them: OpenCV's filters would reach into those.
cv::Mat readIsolated(const Image& image);

/// `image` with one channel, when it is read.
Image inGrey(const Image& image);

/// Larger filters take minutes for one image.
constexpr int maxKernelSize = 1001;

}  // namespace framemill::blocks
