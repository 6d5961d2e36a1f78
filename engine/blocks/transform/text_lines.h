#pragma once

// Roboflow's three ways of sorting letters into lines. All work as if the text ran from left to right, in
// lines from top to bottom; the caller turns and mirrors the boxes to make it so.

#include <span>
#include <string_view>
#include <vector>

#include "engine/vision/geometry.h"

namespace framemill::blocks {

/// A letter or a word.
struct TextPiece {
    Box box;
    std::string_view text;
};

using TextLine = std::vector<TextPiece>;

/// A line for each band of `bandHeight` pixels that holds some piece's top.
std::vector<TextLine> linesByBand(std::vector<TextPiece> pieces, int bandHeight);

/// A piece joins a line if it is within half a typical piece's height of the line's middle.
std::vector<TextLine> linesByMiddle(std::vector<TextPiece> pieces);

/// Follows each line from piece to piece, so that it may slope or curve.
std::vector<TextLine> linesByChain(std::vector<TextPiece> pieces, int tolerance);

/// The space between two pieces, in units of their mean width.
double gapBetween(const TextPiece& first, const TextPiece& second);

/// The gap that tells letters from words, by Otsu's method. Infinite if the gaps are all of a kind.
double wordGap(std::span<const TextLine> lines);

}  // namespace framemill::blocks
