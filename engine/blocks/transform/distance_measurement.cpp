#include <algorithm>
#include <cmath>

#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

Box rounded(const Box& box) {
    return {std::nearbyint(box.x1), std::nearbyint(box.y1), std::nearbyint(box.x2), std::nearbyint(box.y2)};
}

StepError missingClass(const std::string& className) {
    return StepError("no object of class '" + className + "' was found. Guard this step with Continue If.");
}

struct DistanceMeasurement {
    enum class Axis { Horizontal, Vertical };
    enum class Calibration { ReferenceObject, PixelRatio };

    Detections predictions;
    std::string firstClass;
    std::string secondClass;
    Axis axis = Axis::Horizontal;
    Calibration calibration = Calibration::ReferenceObject;
    std::string referenceClass = "reference-object";
    double referenceWidth = 2.5;
    double referenceHeight = 2.5;
    double pixelRatio = 100;

    void fields(Fields& f) {
        f("predictions", predictions,
          {.help = FM_TR("block", "The objects, among them the two to measure between.")});
        f("object_1_class_name", firstClass,
          {.help = FM_TR("block", "The class of the first object."),
           .required = true,
           .supply = Supply::Literal});
        f("object_2_class_name", secondClass,
          {.help = FM_TR("block", "The class of the second object."),
           .required = true,
           .supply = Supply::Literal});
        f("reference_axis", axis,
          {.help = FM_TR("block", "The direction in which to measure the gap."),
           .required = true,
           .supply = Supply::Literal,
           .choices = "horizontal|vertical"});
        f("calibration_method", calibration,
          {.help = FM_TR("block", "Where the scale comes from: an object of known size, or a fixed ratio."),
           .required = true,
           .supply = Supply::Literal,
           .choices = "reference object|pixel to centimeter"});
        f("reference_object_class_name", referenceClass,
          {.help = FM_TR("block", "The class of the object of known size.")});
        f("reference_width", referenceWidth,
          {.help = FM_TR("block", "Its width in centimetres."), .above = 0});
        f("reference_height", referenceHeight,
          {.help = FM_TR("block", "Its height in centimetres."), .above = 0});
        f("pixel_ratio", pixelRatio,
          {.help = FM_TR("block", "The fixed ratio: pixels to a centimetre."), .above = 0});
    }

    struct Output {
        double centimeters = 0;
        int64_t pixels = 0;

        void fields(Fields& f) {
            f("distance_cm", centimeters,
              {.help = FM_TR("block", "The gap in centimetres; 0 if there is none.")});
            f("distance_pixel", pixels, {.help = FM_TR("block", "The gap in pixels.")});
        }
    };

    void check(const Services&) const {
        if (firstClass == secondClass)
            throw FieldError("object_2_class_name", "the two objects must be of different classes.");
    }

    Output run() const {
        const auto [first, second] = findPair();
        const auto from = axis == Axis::Horizontal ? &Box::x1 : &Box::y1,
                   to = axis == Axis::Horizontal ? &Box::x2 : &Box::y2;
        const bool touch =
            first.x1 <= second.x2 && second.x1 <= first.x2 && first.y1 <= second.y2 && second.y1 <= first.y2;
        if (touch || (first.*from < second.*to && second.*from < first.*to)) return {};
        // Where the second begins exactly at the first one's end, Roboflow measures across both.
        const double gap =
            second.*from > first.*to ? second.*from - first.*to : std::abs(first.*from - second.*to);
        return {gap / pixelsPerCentimeter(), roundToInt(gap)};
    }

    /// The latest object of each class at the point where both have been met.
    std::pair<Box, Box> findPair() const {
        std::optional<Box> first, second;
        for (const Detection& row : predictions) {
            if (row.className == firstClass) first = rounded(row.box);
            if (row.className == secondClass) second = rounded(row.box);
            if (first && second) return {*first, *second};
        }
        throw missingClass(first ? secondClass : firstClass);
    }

    double pixelsPerCentimeter() const {
        if (calibration == Calibration::PixelRatio) return pixelRatio;
        const auto found = std::ranges::find(predictions, referenceClass, &Detection::className);
        if (found == predictions.end() || rounded(found->box).area() == 0) throw missingClass(referenceClass);
        return (rounded(found->box).width() / referenceWidth +
                rounded(found->box).height() / referenceHeight) /
               2;
    }
};

}  // namespace

void addDistanceMeasurement(BlockRegistry& registry) {
    addBlock<DistanceMeasurement>(
        registry,
        {.type = "roboflow_core/distance_measurement",
         .title = FM_TR("block", "Distance Measurement"),
         .help = FM_TR("block", "Measures the gap between two objects that are seen from straight ahead.")});
}

}  // namespace framemill::blocks
