#pragma once

#include "engine/vision/geometry.h"
#include "kernels/orientation.h"

namespace cv {
class Mat;
}

namespace framemill::media {

Size upright(Size stored, Orientation orientation);
/// Shares `stored` if it is upright already, and never writes to it.
cv::Mat upright(const cv::Mat& stored, Orientation orientation);

/// Where `region` of the upright picture, of `uprightSize`, is stored.
Rect storedRegion(const Rect& region, Size uprightSize, Orientation orientation);

}  // namespace framemill::media
