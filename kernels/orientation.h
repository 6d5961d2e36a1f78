#pragma once

namespace framemill {

/// What makes a stored picture upright: first transposing it, then mirroring the result.
struct Orientation {
    bool transpose = false;
    bool mirrorX = false;
    bool mirrorY = false;

    /// From the EXIF or TIFF tag, 1 to 8. Any other value leaves the picture as it is.
    static constexpr Orientation fromExif(int tag) {
        return {tag >= 5 && tag <= 8, tag == 2 || tag == 3 || tag == 6 || tag == 7,
                tag == 3 || tag == 4 || tag == 7 || tag == 8};
    }

    struct Position {
        int x;
        int y;
    };
    /// Where the pixel at (x, y) of the upright picture, of `width` by `height`, is stored.
    constexpr Position stored(int x, int y, int width, int height) const {
        if (mirrorX) x = width - 1 - x;
        if (mirrorY) y = height - 1 - y;
        return transpose ? Position{y, x} : Position{x, y};
    }
    /// The reverse: where the pixel that is stored at (x, y) lies in the upright picture.
    constexpr Position shown(int x, int y, int width, int height) const {
        const Position turned = transpose ? Position{y, x} : Position{x, y};
        return {mirrorX ? width - 1 - turned.x : turned.x, mirrorY ? height - 1 - turned.y : turned.y};
    }

    constexpr bool operator==(const Orientation&) const = default;
};

}  // namespace framemill
