#include "engine/media/upright.h"

#include <opencv2/core.hpp>

namespace framemill::media {

Orientation exifOrientation(std::string_view exif) {
    constexpr std::string_view prefix("Exif\0\0", 6);
    constexpr size_t orientationTag = 0x112, entrySize = 12;
    if (exif.starts_with(prefix)) exif.remove_prefix(prefix.size());
    const bool isBigEndian = exif.starts_with("MM");
    const auto number = [&](size_t offset, size_t length) {
        size_t value = 0;
        for (size_t i = 0; i < length && offset + length <= exif.size(); ++i)
            value = value << 8 | uint8_t(exif[offset + (isBigEndian ? i : length - 1 - i)]);
        return value;
    };
    const size_t directory = number(4, 4);
    for (size_t i = 0, count = number(directory, 2); i < count; ++i) {
        const size_t entry = directory + 2 + i * entrySize;
        if (number(entry, 2) == orientationTag) return Orientation::fromExif(int(number(entry + 8, 2)));
    }
    return {};
}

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
