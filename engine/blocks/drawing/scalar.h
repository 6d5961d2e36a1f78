#pragma once

#include <opencv2/core/types.hpp>

#include "engine/blocks/color.h"

namespace framemill::blocks {

/// In OpenCV's order of channels.
inline cv::Scalar toCv(Color color) {
    return {double(color.blue), double(color.green), double(color.red)};
}

}  // namespace framemill::blocks
