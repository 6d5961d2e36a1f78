#include <algorithm>

#include "engine/base/text.h"
#include "engine/blocks/transform/shapes.h"
#include "engine/vision/mask_outline.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

struct Dimensions {
    double width = 0;
    double height = 0;

    bool isEmpty() const { return width <= 0 || height <= 0; }
};

/// Of the smallest rectangle around them. Its width is the side that lies flatter.
Dimensions dimensionsOf(const std::vector<PointF>& points) {
    if (points.size() < 3) return {};
    const TurnedRectangle rectangle = smallestRectangle(points);
    return rectangle.angle <= 45 ? Dimensions{rectangle.width, rectangle.height}
                                 : Dimensions{rectangle.height, rectangle.width};
}

Dimensions dimensionsOf(const Detection& row) {
    return row.mask ? dimensionsOf(toPointsF(largestOutline(*row.mask)))
                    : Dimensions{row.box.width(), row.box.height()};
}

struct SizeMeasurement {
    Detections objects;
    Value reference;
    Value knownSize;

    void fields(Fields& f) {
        f("object_predictions", objects, {.help = FM_TR("block", "The objects to measure.")});
        f("reference_predictions", reference,
          {.help =
               FM_TR("block",
                     "The object of known size (the most confident, if there are several), or its corners."),
           .kinds = kind::detections | kind::list,
           .required = true});
        f("reference_dimensions", knownSize,
          {.help = FM_TR("block", "Its width and height in any unit, such as '8.5,5.4'."),
           .kinds = kind::string | kind::list,
           .required = true});
    }

    struct Output {
        std::optional<std::vector<Value>> dimensions;
        void fields(Fields& f) {
            f("dimensions", dimensions,
              {.help = FM_TR("block",
                             "Each object's width and height in that unit. Empty without a reference.")});
        }
    };

    void check(const Services&) const { realSize(); }

    Dimensions realSize() const {
        Value::List sides;
        if (knownSize.is(Value::Type::List)) sides = knownSize.asList();
        if (knownSize.is(Value::Type::String))
            for (const std::string& side : split(knownSize.asString(), ','))
                sides.push_back(parseNumber(side) ? Value(*parseNumber(side)) : Value());
        if (sides.size() != 2 || !std::ranges::all_of(sides, &Value::isNumber))
            throw FieldError("reference_dimensions", "it must be a width and a height, such as '8.5,5.4'.");
        return {sides[0].asNumber(), sides[1].asNumber()};
    }

    Dimensions referencePixels() const {
        if (!reference.is(Value::Type::Detections))
            return dimensionsOf(Codec<std::vector<PointF>>::decode(reference));
        const Detections& rows = reference.asDetections();
        return rows.empty() ? Dimensions()
                            : dimensionsOf(*std::ranges::max_element(rows, {}, &Detection::confidence));
    }

    Output run() const {
        const Dimensions real = realSize(), scale = referencePixels();
        if (scale.isEmpty()) return {};
        std::vector<Value> measured;
        for (const Detection& row : objects) {
            const Dimensions pixels = dimensionsOf(row);
            const double width = pixels.width * (real.width / scale.width),
                         height = pixels.height * (real.height / scale.height);
            measured.push_back(pixels.isEmpty() ? Value()
                                                : Value::Object{{"width", width},
                                                                {"height", height},
                                                                {"longer", std::max(width, height)},
                                                                {"shorter", std::min(width, height)}});
        }
        return {std::move(measured)};
    }
};

}  // namespace

void addSizeMeasurement(BlockRegistry& registry) {
    addBlock<SizeMeasurement>(
        registry, {.type = "roboflow_core/size_measurement",
                   .title = FM_TR("block", "Size Measurement"),
                   .help = FM_TR("block", "Measures objects by comparing them with one of known size.")});
}

}  // namespace framemill::blocks
