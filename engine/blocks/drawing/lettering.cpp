#include "engine/blocks/drawing/lettering.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "engine/blocks/drawing/outline_font.h"
#include "engine/blocks/drawing/scalar.h"
#include "engine/vision/opencv.h"

namespace framemill::blocks {
namespace {

bool needsOutlineFont(const std::string& line) {
    return std::ranges::any_of(line, [](unsigned char byte) { return byte > 127; }) && hasOutlineFont();
}

/// An em of 27 pixels makes Hangul and Han as high as Hershey's capitals.
OutlineStyle outlineStyleOf(const Font& font) {
    return {.emPixels = 27 * font.scale, .isBold = font.thickness >= std::max(2.0, 2 * font.scale)};
}

void paintGlyph(cv::Mat& pixels, const Glyph& glyph, Point start, Color color) {
    const Rect place = glyph.bounds.translated(start);
    const Rect visible = place.intersected({0, 0, pixels.cols, pixels.rows});
    const cv::Scalar ink = toCv(color);
    for (int y = visible.y; y < visible.bottom(); ++y) {
        for (int x = visible.x; x < visible.right(); ++x) {
            const double share = glyph.coverage[size_t(y - place.y) * place.width + (x - place.x)] / 255.0;
            uint8_t* pixel = pixels.ptr(y, x);
            for (int channel = 0; channel < pixels.channels(); ++channel)
                pixel[channel] = cv::saturate_cast<uint8_t>(std::lerp(pixel[channel], ink[channel], share));
        }
    }
}

}  // namespace

TextExtent measureText(const std::string& line, const Font& font) {
    int descent = 0;
    const cv::Size size =
        cv::getTextSize(line, cv::FONT_HERSHEY_SIMPLEX, font.scale, font.thickness, &descent);
    return {needsOutlineFont(line) ? outlineWidth(line, outlineStyleOf(font)) : size.width, size.height,
            descent};
}

void drawText(cv::Mat& pixels, const std::string& line, Point start, const Font& font, Color color) {
    if (needsOutlineFont(line))
        renderOutlines(line, outlineStyleOf(font), pixels.cols - start.x,
                       [&](const Glyph& glyph) { paintGlyph(pixels, glyph, start, color); });
    else
        cv::putText(pixels, line, toCv(start), cv::FONT_HERSHEY_SIMPLEX, font.scale, toCv(color),
                    font.thickness, cv::LINE_AA);
}

}  // namespace framemill::blocks
