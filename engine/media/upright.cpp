#include "engine/media/upright.h"

#include <opencv2/core.hpp>

namespace framemill::media {

Size upright(Size stored, Orientation orientation) {
    return orientation.transpose ? Size{stored.height, stored.width} : stored;
}

cv::Mat upright(const cv::Mat& stored, Orientation orientation) {
    cv::Mat transposed = orientation.transpose ? cv::Mat(stored.t()) : stored;
    if (!orientation.mirrorX && !orientation.mirrorY) return transposed;
    cv::Mat mirrored;
    cv::flip(transposed, mirrored, !orientation.mirrorX ? 0 : orientation.mirrorY ? -1 : 1);
    return mirrored;
}

Rect storedRegion(const Rect& region, Size uprightSize, Orientation orientation) {
    const int x = orientation.mirrorX ? uprightSize.width - region.right() : region.x;
    const int y = orientation.mirrorY ? uprightSize.height - region.bottom() : region.y;
    return orientation.transpose ? Rect{y, x, region.height, region.width}
                                 : Rect{x, y, region.width, region.height};
}

}  // namespace framemill::media
