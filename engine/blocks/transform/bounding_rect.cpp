#include <cmath>

#include "engine/blocks/transform/shapes.h"
#include "engine/vision/mask_outline.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

/// Roboflow stores the rectangle in half precision, which has 11 significant bits.
double toHalfPrecision(double value) {
    int exponent = 0;
    const double fraction = std::frexp(value, &exponent);
    return std::ldexp(std::nearbyint(std::ldexp(fraction, 11)), exponent - 11);
}

void fitRectangle(Detection& row) {
    const TurnedRectangle rectangle = smallestRectangle(toPointsF(mainOutline(row)));
    Polygon corners, stored;
    for (const PointF corner : rectangle.corners) {
        const Point whole = corners.emplace_back(truncateToInt(corner.x), truncateToInt(corner.y));
        stored.emplace_back(int(toHalfPrecision(whole.x)), int(toHalfPrecision(whole.y)));
    }
    row.mask = fillPolygon(corners, canvasOf(row));
    row.box = boundsOf(corners);
    row.attach("rect", std::move(stored));
    row.attach("width", toHalfPrecision(rectangle.width));
    row.attach("height", toHalfPrecision(rectangle.height));
    row.attach("angle", toHalfPrecision(rectangle.angle));
}

struct BoundingRect {
    Detections predictions;

    void fields(Fields& f) {
        f("predictions", predictions, {.help = FM_TR("block", "Objects with masks."), .kinds = kind::masks});
    }

    struct Output {
        Detections fitted;
        void fields(Fields& f) {
            f("detections_with_rect", fitted,
              {.help = FM_TR("block",
                             "The objects as rectangles, each with its corners, width, height and angle.")});
        }
    };

    Output run() {
        for (Detection& row : predictions) fitRectangle(row);
        return {std::move(predictions)};
    }
};

}  // namespace

void addBoundingRect(BlockRegistry& registry) {
    addBlock<BoundingRect>(
        registry, {.type = "roboflow_core/bounding_rect",
                   .title = FM_TR("block", "Bounding Rectangle"),
                   .help = FM_TR("block", "Fits the smallest rectangle, at any angle, around each mask.")});
}

}  // namespace framemill::blocks
