// The blocks that clean up, find and measure shapes.

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

#include "engine/blocks/classical/image_filter.h"
#include "engine/blocks/drawing/canvas.h"
#include "engine/vision/opencv.h"
#include "engine/vision/overlap_filter.h"

namespace framemill::blocks {
namespace {

struct Morphology : ImageFilter {
    /// All but the last are numbered as in OpenCV.
    enum class Kind { Erosion, Dilation, Opening, Closing, Gradient, TopHat, BlackHat, OpeningThenClosing };

    Kind operation = Kind::OpeningThenClosing;
    int kernelSize = 5;

    void fields(Fields& f) {
        declareImage(f);
        f("kernel_size", kernelSize,
          {.help = FM_TR("block", "The size in pixels of the details that change."),
           .min = 1,
           .max = maxKernelSize});
        f("operation", operation,
          {.help = FM_TR(
               "block",
               "Erosion shrinks light areas and Dilation grows them. Opening removes light specks, Closing "
               "dark ones, and the Hats keep only those. Gradient keeps the edges."),
           .choices = "Erosion|Dilation|Opening|Closing|Gradient|Top Hat|Black Hat|Opening then Closing"});
    }

    Output run(Call& call) {
        image = call.version() == 1 ? inGrey(image) : inColor(image);
        return filter(
            image.channels(), [kind = operation, size = kernelSize](const cv::Mat& source, cv::Mat& result) {
                const cv::Mat1b square(size, size, 1);
                cv::morphologyEx(source, result, int(kind == Kind::OpeningThenClosing ? Kind::Opening : kind),
                                 square);
                if (kind == Kind::OpeningThenClosing)
                    cv::morphologyEx(result, result, cv::MORPH_CLOSE, square);
            });
    }
};

struct ContoursDetection {
    Image image;
    int thickness = 3;

    void fields(Fields& f) {
        f("image", image,
          {.help = FM_TR("block", "Light shapes on black, as Image Threshold makes them."),
           .alias = "images"});
        f("line_thickness", thickness,
          {.help = FM_TR("block", "The width of the drawn outlines in pixels; -1 fills them."),
           .min = filled,
           .max = 10'000});
    }

    struct Output {
        Image image;
        Value::List contours;
        Value hierarchy;
        int64_t count = 0;

        void fields(Fields& f) {
            f("image", image, {.help = FM_TR("block", "The image with the outlines in magenta.")});
            f("contours", contours,
              {.help = FM_TR("block", "Each outline's points, in OpenCV's form."), .kinds = kind::list});
            f("hierarchy", hierarchy,
              {.help = FM_TR("block", "OpenCV's links between the outlines."), .kinds = kind::list});
            f("number_contours", count, {.help = FM_TR("block", "How many shapes there are.")});
        }
    };

    Output run() const {
        const Image grey = inGrey(image);
        std::vector<std::vector<cv::Point>> contours;
        std::vector<cv::Vec4i> links;
        cv::findContours(grey.read(), contours, links, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);

        Output output{.count = std::ssize(contours)};
        for (const std::vector<cv::Point>& contour : contours) {
            Value::List points;
            for (const cv::Point point : contour)
                points.emplace_back(Value::List(1, Value::List{point.x, point.y}));
            output.contours.emplace_back(std::move(points));
        }
        Value::List rows;
        for (const cv::Vec4i& link : links)
            rows.emplace_back(Value::List{link[0], link[1], link[2], link[3]});
        if (!rows.empty()) output.hierarchy = Value::List(1, rows);
        output.image =
            drawnOn(inColor(grey), [contours = std::move(contours), thickness = thickness](Canvas& canvas) {
                cv::drawContours(canvas.pixels(), contours, -1, {255, 0, 255}, thickness);
            });
        return output;
    }
};

struct TemplateMatching {
    static constexpr int maxMatches = 200'000;

    Image image;
    Image pattern;
    double threshold = 0.8;
    bool removesOverlaps = true;
    double overlapThreshold = 0.5;

    void fields(Fields& f) {
        f("image", image, {.help = FM_TR("block", "The image to search."), .alias = "images"});
        f("template", pattern,
          {.help = FM_TR("block", "The small picture to look for, at the same size and angle."),
           .alias = "templates"});
        f("matching_threshold", threshold,
          {.help = FM_TR("block", "How alike a place must be, up to 1 for a perfect copy.")});
        f("apply_nms", removesOverlaps,
          {.help = FM_TR("block", "Keep only one of several matches that overlap.")});
        f("nms_threshold", overlapThreshold,
          {.help = FM_TR("block", "The overlap, from 0 to 1, above which two matches are one."),
           .min = 0,
           .max = 1});
    }

    struct Output {
        Detections predictions;
        int64_t count = 0;

        void fields(Fields& f) {
            f("predictions", predictions,
              {.help = FM_TR("block", "A box on each match."), .kinds = kind::boxes});
            f("number_of_matches", count, {.help = FM_TR("block", "How many there are.")});
        }
    };

    Output run(Call& call) const {
        const Size size = pattern.size();
        if (size.width > image.size().width || size.height > image.size().height)
            throw FieldError("template", "the template is larger than the image. Crop or shrink it.");
        Detections matches;
        for (const cv::Point2d corner : matchingCorners())
            matches.push_back({{corner.x, corner.y, corner.x + size.width, corner.y + size.height},
                               1,
                               0,
                               "template_match",
                               "",
                               image.provenance()});
        if (removesOverlaps) matches = suppressOverlaps(std::move(matches), overlapThreshold);
        for (Detection& match : matches) match.id = call.newId();
        matches.recordSearchOf(*image.provenance());
        if (matches.empty()) matches.ownSize = image.size();
        const int64_t count = std::ssize(matches);
        return {std::move(matches), count};
    }

    /// Row by row.
    std::vector<cv::Point> matchingCorners() const {
        cv::Mat scores;
        cv::matchTemplate(inGrey(image).read(), inGrey(pattern).read(), scores, cv::TM_CCOEFF_NORMED);
        std::vector<cv::Point> corners;
        cv::findNonZero(scores >= threshold, corners);
        if (corners.size() > maxMatches)
            throw StepError(
                fmt::format("the template matches in {} places, and the limit is {}. Raise "
                            "matching_threshold, or use a template with more detail.",
                            corners.size(), maxMatches));
        return corners;
    }
};

struct MaskAreaMeasurement {
    Detections predictions;
    double pixelsPerUnit = 1;

    void fields(Fields& f) {
        f("predictions", predictions,
          {.help = FM_TR("block", "The objects to measure."), .kinds = kind::boxes | kind::masks});
        f("pixels_per_unit", pixelsPerUnit,
          {.help = FM_TR("block", "How many pixels long your unit is: one centimetre, for example.")});
    }

    struct Output {
        Detections predictions;
        void fields(Fields& f) {
            f("predictions", predictions,
              {.help = FM_TR("block",
                             "The objects with area_px in pixels and area_converted in your unit squared."),
               .kinds = kind::boxes | kind::masks});
        }
    };

    Output run() {
        const double unitArea = pixelsPerUnit > 0 ? pixelsPerUnit * pixelsPerUnit : 1;
        for (Detection& row : predictions) {
            const int64_t maskArea = row.mask ? row.mask->area() : 0;
            const double area = maskArea > 0 ? double(maskArea) : row.box.area();
            row.attach("area_px", area);
            row.attach("area_converted", area / unitArea);
        }
        return {std::move(predictions)};
    }
};

}  // namespace

void addShapeBlocks(BlockRegistry& registry) {
    BlockInfo morphology{
        .type = "roboflow_core/morphological_transformation",
        .title = FM_TR("block", "Morphological Transformation"),
        .help = FM_TR("block", "Grows or shrinks an image's light areas, to remove specks or close gaps.")};
    addBlock(registry, morphology, Morphology{.operation = Morphology::Kind::Closing});
    morphology.firstVersion = morphology.lastVersion = 2;
    addBlock<Morphology>(registry, morphology);
    addBlock<ContoursDetection>(
        registry,
        {.type = "roboflow_core/contours_detection",
         .title = FM_TR("block", "Image Contours"),
         .help = FM_TR("block", "Finds and counts the outlines of all shapes that are not black.")});
    addBlock<TemplateMatching>(registry,
                               {.type = "roboflow_core/template_matching",
                                .title = FM_TR("block", "Template Matching"),
                                .help = FM_TR("block", "Finds the copies of a small picture in an image.")});
    addBlock<MaskAreaMeasurement>(
        registry, {.type = "roboflow_core/mask_area_measurement",
                   .title = FM_TR("block", "Mask Area Measurement"),
                   .help = FM_TR("block", "Measures the area of each object's mask, or of its box.")});
}

}  // namespace framemill::blocks
