#include "engine/blocks/color.h"
#include "engine/blocks/transform/crop_rect.h"
#include "engine/vision/opencv.h"
#include "engine/vision/pixels.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

Image withBackgroundFaded(const Image& crop, const Mask& mask, Color background, double opacity) {
    return crop.withPixels(deferredPixels(crop.size(), 3, [=] {
        const cv::Mat original = crop.readBgr();
        const cv::Mat plain(original.size(), CV_8UC3,
                            cv::Scalar(background.blue, background.green, background.red));
        cv::Mat faded;
        cv::addWeighted(plain, opacity, original, 1 - opacity, 0, faded);
        original.copyTo(faded, mask.toMatrix(Rect::covering(crop.size())));
        return faded;
    }));
}

struct DynamicCrop {
    Image image;
    Detections predictions;
    double maskOpacity = 0;
    Color background;

    void fields(Fields& f) {
        f("images", image, {.help = FM_TR("block", "The image to cut from."), .alias = "image"});
        f("predictions", predictions,
          {.help = FM_TR("block", "The objects to cut out."),
           .alias = "detections",
           .kinds = kind::boxes | kind::masks | kind::keypoints});
        f("mask_opacity", maskOpacity,
          {.help =
               FM_TR("block", "How far to cover what lies outside an object's mask: 0 not at all, 1 fully."),
           .min = 0,
           .max = 1});
        f("background_color", background, {.help = FM_TR("block", "The colour that covers it.")});
    }

    struct Output {
        std::optional<Image> crops;
        std::optional<Detections> predictions;

        void fields(Fields& f) {
            f("crops", crops,
              {.help = FM_TR("block", "One image for each object; null where its box is empty.")});
            f("predictions", predictions,
              {.help = FM_TR("block", "Each object in the coordinates of its crop."),
               .kinds = kind::boxes | kind::masks | kind::keypoints});
        }
    };

    std::vector<Output> run() {
        std::vector<Output> outputs;
        outputs.reserve(predictions.size());
        for (Detection& row : predictions) outputs.push_back(cutOut(std::move(row)));
        return outputs;
    }

    Output cutOut(Detection row) const {
        const Point corner{roundToInt(row.box.x1), roundToInt(row.box.y1)};
        const Rect wanted{corner.x, corner.y, roundToInt(row.box.x2) - corner.x,
                          roundToInt(row.box.y2) - corner.y};
        const Rect rect = cropAsPython(wanted, image.size());
        if (rect.empty()) return {};

        Image crop = image.cropped(rect, row.id);
        row.translate(-rect.origin());
        if (row.mask) row.mask = row.mask->clipped(Rect::covering(rect.size()));
        if (row.mask && maskOpacity > 0) crop = withBackgroundFaded(crop, *row.mask, background, maskOpacity);
        return {std::move(crop), Detections{std::move(row)}};
    }
};

}  // namespace

void addDynamicCrop(BlockRegistry& registry) {
    addBlock<DynamicCrop>(
        registry,
        {.type = "roboflow_core/dynamic_crop",
         .title = FM_TR("block", "Dynamic Crop"),
         .help = FM_TR("block", "Cuts each detected object out of the image, for a second model to look at."),
         .aliases = "DynamicCrop|Crop",
         .hasScalarSettings = true});
}

}  // namespace framemill::blocks
