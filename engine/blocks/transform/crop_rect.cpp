#include "engine/blocks/transform/crop_rect.h"

#include <algorithm>

namespace framemill::blocks {
namespace {

Rect centredAt(Point center, Size size) {
    return {roundToInt(center.x - size.width / 2.0), roundToInt(center.y - size.height / 2.0),
            truncateToInt(size.width), truncateToInt(size.height)};
}

}  // namespace

Rect cropAsPython(const Rect& wanted, Size image) {
    const auto index = [](int position, int length) {
        return std::clamp(position < 0 ? position + length : position, 0, length);
    };
    const int left = index(wanted.x, image.width), top = index(wanted.y, image.height);
    return {left, top, index(wanted.right(), image.width) - left, index(wanted.bottom(), image.height) - top};
}

Rect absoluteCrop(Size image, Point center, Size size) {
    return centredAt(center, size).intersected(Rect::covering(image));
}

Rect relativeCrop(Size image, PointF center, double width, double height) {
    return cropAsPython(centredAt({roundToInt(center.x * image.width), roundToInt(center.y * image.height)},
                                  {roundToInt(width * image.width), roundToInt(height * image.height)}),
                        image);
}

}  // namespace framemill::blocks
