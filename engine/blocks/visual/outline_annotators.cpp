// The annotators that draw a line figure around each object.

#include <algorithm>
#include <cmath>

#include "engine/blocks/drawing/annotator.h"
#include "engine/vision/mask_outline.h"

namespace framemill::blocks {
namespace {

struct BoundingBoxAnnotator : PaletteAnnotator {
    int thickness = 2;
    double roundness = 0;

    void fields(Fields& f) {
        declareInputsAndPalette(f);
        declareOutlineThickness(f, thickness);
        f("roundness", roundness,
          {.help = FM_TR("block", "How round the corners are, from 0 (sharp) to 1."), .min = 0, .max = 1});
    }

    Output run() const {
        return drawEach([thickness = thickness, roundness = roundness](Canvas& canvas, const Mark& mark) {
            const int largestRadius = std::min(mark.box.width, mark.box.height) / 2;
            canvas.roundedRectangle(mark.box, truncateToInt(largestRadius * roundness), mark.color,
                                    thickness);
        });
    }
};

struct CornerAnnotator : PaletteAnnotator {
    int thickness = 4;
    int length = 15;

    void fields(Fields& f) {
        declareInputsAndPalette(f);
        declareThickness(f, thickness);
        f("corner_length", length,
          {.help = FM_TR("block", "The length of each corner's lines in pixels."),
           .min = 0,
           .max = maxDrawnLength});
    }

    Output run() const {
        return drawEach([thickness = thickness, length = length](Canvas& canvas, const Mark& mark) {
            const Rect& box = mark.box;
            for (const int x : {box.x, box.right()}) {
                for (const int y : {box.y, box.bottom()}) {
                    canvas.line({x, y}, {x == box.x ? x + length : x - length, y}, mark.color, thickness);
                    canvas.line({x, y}, {x, y == box.y ? y + length : y - length}, mark.color, thickness);
                }
            }
        });
    }
};

struct CircleAnnotator : PaletteAnnotator {
    int thickness = 2;

    void fields(Fields& f) {
        declareInputsAndPalette(f);
        declareOutlineThickness(f, thickness);
    }

    Output run() const {
        return drawEach([thickness = thickness](Canvas& canvas, const Mark& mark) {
            const Point toCenter{mark.box.width / 2, mark.box.height / 2};
            const int radius = truncateToInt(std::hypot(toCenter.x, toCenter.y));
            canvas.circle(mark.box.origin() + toCenter, radius, mark.color, thickness);
        });
    }
};

struct EllipseAnnotator : PaletteAnnotator {
    int thickness = 2;
    int startAngle = -45;
    int endAngle = 235;

    void fields(Fields& f) {
        declareInputsAndPalette(f);
        declareOutlineThickness(f, thickness);
        f("start_angle", startAngle,
          {.help = FM_TR("block", "Where the curve begins, in degrees clockwise from the right."),
           .min = -3600,
           .max = 3600});
        f("end_angle", endAngle,
          {.help = FM_TR("block", "Where the curve ends, in degrees clockwise from the right."),
           .min = -3600,
           .max = 3600});
    }

    Output run() const {
        return drawEach(
            [thickness = thickness, from = startAngle, to = endAngle](Canvas& canvas, const Mark& mark) {
                const Rect& box = mark.box;
                const Size radii{box.width, truncateToInt(0.35 * box.width)};
                canvas.arc({(box.x + box.right()) / 2, box.bottom()}, radii, from, to, mark.color, thickness);
            });
    }
};

struct PolygonAnnotator : PaletteAnnotator {
    int thickness = 2;

    void fields(Fields& f) {
        declareInputsAndPalette(f, kind::masks | kind::runLengthMasks);
        declareThickness(f, thickness);
    }

    Output run(Call& call) const {
        return drawEach(
            [thickness = thickness, keepsToBox = call.version() == 1](Canvas& canvas, const Mark& mark) {
                if (!mark.mask) {
                    if (keepsToBox) canvas.rectangle(mark.box, mark.color, thickness);
                    return;
                }
                const Mask mask = keepsToBox ? mark.mask->clipped(mark.box) : *mark.mask;
                for (const Polygon& outline : traceOutlines(mask, Outlines::WithHoles))
                    if (outline.size() >= 3) canvas.polygon(outline, mark.color, thickness);
            });
    }
};

}  // namespace

void addOutlineAnnotators(BlockRegistry& registry) {
    addBlock<BoundingBoxAnnotator>(registry, {.type = "roboflow_core/bounding_box_visualization",
                                              .title = FM_TR("block", "Bounding Box Visualization"),
                                              .help = FM_TR("block", "Draws a box around each object."),
                                              .aliases = "BoundingBoxVisualization"});
    addBlock<CornerAnnotator>(registry,
                              {.type = "roboflow_core/corner_visualization",
                               .title = FM_TR("block", "Corner Visualization"),
                               .help = FM_TR("block", "Marks the four corners of each object's box."),
                               .aliases = "CornerVisualization"});
    addBlock<CircleAnnotator>(registry, {.type = "roboflow_core/circle_visualization",
                                         .title = FM_TR("block", "Circle Visualization"),
                                         .help = FM_TR("block", "Draws a circle around each object."),
                                         .aliases = "CircleVisualization"});
    addBlock<EllipseAnnotator>(registry,
                               {.type = "roboflow_core/ellipse_visualization",
                                .title = FM_TR("block", "Ellipse Visualization"),
                                .help = FM_TR("block", "Draws a ring on the ground under each object."),
                                .aliases = "EllipseVisualization"});
    addBlock<PolygonAnnotator>(registry,
                               {.type = "roboflow_core/polygon_visualization",
                                .lastVersion = 2,
                                .title = FM_TR("block", "Polygon Visualization"),
                                .help = FM_TR("block", "Draws the outline of each segmented object."),
                                .aliases = "PolygonVisualization"});
}

}  // namespace framemill::blocks
