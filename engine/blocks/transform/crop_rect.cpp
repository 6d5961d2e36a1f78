#include "engine/blocks/transform/crop_rect.h"

#include <algorithm>

namespace framemill {

Rect cropAsPython(const Rect& wanted, Size image) {
    const auto index = [](int position, int length) {
        return std::clamp(position < 0 ? position + length : position, 0, length);
    };
    const int left = index(wanted.x, image.width), top = index(wanted.y, image.height);
    return {left, top, index(wanted.right(), image.width) - left, index(wanted.bottom(), image.height) - top};
}

}  // namespace framemill
