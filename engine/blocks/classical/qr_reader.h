#pragma once

// The interface of the module libframemill_qr.so, which is loaded on demand.

#include <string>
#include <vector>

#include "engine/vision/geometry.h"

namespace cv {
class Mat;
}

namespace framemill::blocks {

struct QrCode {
    /// From the code's own top left corner to its bottom right one, so a turned code's may be inverted.
    Box diagonal;
    /// Empty if the code was found and could not be read.
    std::string text;
};

/// Appends the codes in grey or BGR `pixels`. Thread-safe.
extern "C" void framemillReadQrCodes(const cv::Mat& pixels, std::vector<QrCode>& codes);

}  // namespace framemill::blocks
