#pragma once

#include <array>
#include <cstdint>

namespace cv {
class Mat;
}

namespace framemill::blocks {

/// How often each of the 256 levels occurs.
using Histogram = std::array<int64_t, 256>;

/// Of 8-bit pixels, over all their channels.
Histogram histogramOf(const cv::Mat& pixels);

/// The level below which `percent` of the values lie, interpolated as NumPy does.
double percentile(const Histogram& histogram, double percent);

/// Contrast-limited adaptive histogram equalisation as scikit-image does it, whose tiles and limits are not
/// OpenCV's: eight tiles each way and a clip limit of 0.03, applied to the brightness of grey or BGR pixels.
cv::Mat equalizedLocally(const cv::Mat& pixels);

}  // namespace framemill::blocks
