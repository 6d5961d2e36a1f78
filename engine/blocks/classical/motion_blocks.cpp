// The blocks that learn a video's background.

#include <opencv2/imgproc.hpp>

#include "engine/blocks/classical/background_model.h"
#include "engine/blocks/classical/image_filter.h"
#include "engine/blocks/drawing/canvas.h"
#include "engine/vision/mask_outline.h"
#include "engine/vision/opencv.h"
#include "engine/vision/pixels.h"
#include "engine/workflow/json.h"

namespace framemill::blocks {
namespace {

/// A polygon, or its JSON as text. Without corners it is the whole image.
struct Zone {
    struct Conversion;
    Polygon corners;
};

struct Zone::Conversion {
    static constexpr TypeTraits traits{.kinds = kind::list | kind::string};
    static Zone decode(const Value& value) {
        if (value.isNull()) return {};
        if (!value.is(Value::Type::String)) return {Codec<Polygon>::decode(value)};
        try {
            return value.asString().empty() ? Zone{}
                                            : Zone{Codec<Polygon>::decode(parseJson(value.asString()))};
        } catch (const InputError&) {
            value.throwExpected("a polygon, [[x, y], ...]");
        }
    }
};

void declareBackground(Fields& f, BackgroundModel::Settings& settings) {
    f("threshold", settings.threshold,
      {.help = FM_TR("block", "How much a pixel must differ from the background. Lower is more sensitive."),
       .min = 1});
    f("history", settings.history,
      {.help = FM_TR("block", "How many frames the background is learnt from."), .min = 1});
}

struct BackgroundSubtraction : ImageFilter {
    using State = BackgroundModel;

    BackgroundModel::Settings settings;

    void fields(Fields& f) {
        declareImage(f);
        declareBackground(f, settings);
    }

    Output run(State& model, Call&) const {
        return {inColor(image.withPixels(hostPixels(model.apply(image, settings))))};
    }
};

struct MotionDetection {
    using Outline = std::vector<cv::Point>;

    Image image;
    int minArea = 200;
    int kernelSize = 3;
    BackgroundModel::Settings settings;
    Zone zone;
    bool waitsForBackground = true;

    void fields(Fields& f) {
        f("image", image,
          {.help = FM_TR("block", "A frame from a camera that stands still."), .alias = "images"});
        f("minimum_contour_area", minArea,
          {.help = FM_TR("block", "Moving patches of at most this many pixels are ignored."), .min = 1});
        f("morphological_kernel_size", kernelSize,
          {.help = FM_TR("block", "Specks narrower than this many pixels are ignored."),
           .min = 1,
           .max = maxKernelSize});
        declareBackground(f, settings);
        f("detection_zone", zone,
          {.help = FM_TR(
               "block", "The corners of the area to watch, as [[x, y], ...]. Without it, the whole frame.")});
        f("suppress_first_detections", waitsForBackground,
          {.help = FM_TR("block", "Report nothing until the background has been learnt.")});
    }

    void check(const Services&) const {
        if (!zone.corners.empty() && zone.corners.size() < 3)
            throw FieldError("detection_zone", "a zone needs at least three corners.");
    }

    struct Output {
        bool motion = false;
        bool alarm = false;
        Detections detections;
        std::vector<Polygon> zones;

        void fields(Fields& f) {
            f("motion", motion, {.help = FM_TR("block", "Whether anything moves.")});
            f("alarm", alarm, {.help = FM_TR("block", "Whether movement begins in this frame.")});
            f("detections", detections,
              {.help = FM_TR("block", "A box around each moving patch."), .kinds = kind::boxes});
            f("motion_zones", zones, {.help = FM_TR("block", "The outline of each moving patch.")});
        }
    };

    struct State {
        BackgroundModel model;
        int64_t frames = 0;
        bool wasMoving = false;

        Value save() const { return Value::List{model.save(), frames, wasMoving}; }
        void restore(const Value& saved) {
            model.restore(saved.asList().at(0));
            frames = saved.asList().at(1).asInteger();
            wasMoving = saved.asList().at(2).asBoolean();
        }
    };

    Output run(State& state, Call& call) const {
        const cv::Mat foreground = state.model.apply(image, settings);
        if (++state.frames <= settings.history && waitsForBackground) return {};

        const std::vector<Outline> patches = movingPatches(foreground);
        Output output{.motion = !patches.empty(), .alarm = !patches.empty() && !state.wasMoving};
        state.wasMoving = output.motion;
        for (const Outline& patch : patches) {
            Outline simple;
            cv::approxPolyDP(patch, simple, 0.01 * cv::arcLength(patch, true), true);
            if (simple.size() < 3) continue;
            const cv::Rect2d box = cv::boundingRect(simple);
            output.zones.push_back(toPolygon(simple));
            output.detections.push_back(
                {{box.x, box.y, box.br().x, box.br().y}, 1, 0, "motion", call.newId(), image.provenance()});
        }
        return output;
    }

    std::vector<Outline> movingPatches(const cv::Mat& foreground) const {
        cv::Mat cleaned;
        cv::morphologyEx(foreground, cleaned, cv::MORPH_OPEN,
                         cv::getStructuringElement(cv::MORPH_ELLIPSE, {kernelSize, kernelSize}));
        std::vector<Outline> patches;
        cv::findContours(cleaned, patches, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
        std::erase_if(patches, [&](const Outline& patch) {
            return patch.size() <= 2 || cv::contourArea(patch) <= minArea;
        });
        return zone.corners.empty() || patches.empty() ? patches : partsInZone(patches);
    }

    /// Cut along pixels. Roboflow cuts the polygons and then drops the fractions, which may differ by a
    /// pixel.
    std::vector<Outline> partsInZone(const std::vector<Outline>& patches) const {
        const Mask watched = fillPolygon(zone.corners, image.size());
        std::vector<Outline> parts;
        for (const Outline& patch : patches)
            for (const Polygon& part : traceOutlines(
                     fillPolygon(toPolygon(patch), image.size()).intersected(watched), Outlines::OuterOnly))
                if (part.size() > 2) parts.push_back(toCv(part));
        return parts;
    }
};

}  // namespace

void addMotionBlocks(BlockRegistry& registry) {
    addBlock<BackgroundSubtraction>(
        registry,
        {.type = "roboflow_core/background_subtraction",
         .title = FM_TR("block", "Background Subtraction"),
         .help = FM_TR("block",
                       "Shows what moves in a video in white, its shadows in grey, and the rest in black.")});
    addBlock<MotionDetection>(registry,
                              {.type = "roboflow_core/motion_detection",
                               .title = FM_TR("block", "Motion Detection"),
                               .help = FM_TR("block", "Finds what moves in a video, without a model.")});
}

}  // namespace framemill::blocks
