#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "engine/vision/geometry.h"

// Lines of UTF-8 in Noto Sans CJK, with DejaVu Sans for the scripts that it lacks. Fontconfig finds them.
// Thread-safe.

namespace framemill::blocks {

struct OutlineStyle {
    double emPixels = 16;
    bool isBold = false;
};

struct Glyph {
    /// From the left end of the line's baseline.
    Rect bounds;
    /// 0 to 255, row by row. Valid during the call that it is passed to.
    std::span<const uint8_t> coverage;
};

/// Whether any font was found. The other functions need one.
bool hasOutlineFont();

/// In pixels.
int outlineWidth(const std::string& line, const OutlineStyle& style);

/// Passes on the line's glyphs from left to right, as far as `maxWidth` pixels.
void renderOutlines(const std::string& line, const OutlineStyle& style, int maxWidth,
                    const std::function<void(const Glyph&)>& paint);

}  // namespace framemill::blocks
