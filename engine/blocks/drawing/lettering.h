#pragma once

#include <string>

#include "engine/blocks/color.h"
#include "engine/vision/geometry.h"

namespace cv {
class Mat;
}

// Text is drawn in OpenCV's Hershey Simplex, as in Roboflow, where it is ASCII. That font has nothing else,
// so other lines are set in an outline font of the same height. Thread-safe.

namespace framemill::blocks {

struct Font {
    /// At 1, capitals are 22 pixels high.
    double scale = 1;
    /// Of a stroke, in pixels.
    int thickness = 1;
};

struct TextExtent {
    int width = 0;
    /// Above the baseline, and below it. Both depend on the font alone.
    int height = 0;
    int descent = 0;
};

/// `line` is UTF-8.
TextExtent measureText(const std::string& line, const Font& font);

/// `start` is the left end of the baseline.
void drawText(cv::Mat& pixels, const std::string& line, Point start, const Font& font, Color color);

}  // namespace framemill::blocks
