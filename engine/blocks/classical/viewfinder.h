#pragma once

#include "engine/blocks/drawing/canvas.h"
#include "engine/workflow/fields.h"

namespace framemill::blocks {

/// The aids to exposure, focus and composition that Camera Focus lays over a picture.
struct Viewfinder {
    enum class Grid { None, Halves, Thirds, Quarters, Fifths };

    double darkPercent = 3;
    double lightPercent = 97;
    bool showsStripes = true;
    Grid grid = Grid::Thirds;
    bool showsPanel = true;
    bool showsPeaking = true;
    bool showsCenter = true;

    void fields(Fields& f);
    bool showsAnything() const {
        return showsStripes || grid != Grid::None || showsPanel || showsPeaking || showsCenter;
    }

    /// `canvas` is BGR. `grey` (bytes) and `sharpness` (floats) describe its pixels, and `focus` all of them.
    void draw(Canvas& canvas, const cv::Mat& grey, const cv::Mat& sharpness, double focus) const;
};

}  // namespace framemill::blocks
