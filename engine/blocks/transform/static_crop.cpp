#include <fmt/format.h>

#include "engine/blocks/transform/crop_rect.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

struct CropOutput {
    std::optional<Image> crops;
    void fields(Fields& f) {
        f("crops", crops, {.help = FM_TR("block", "The part of the image; null if it is empty.")});
    }
};

CropOutput cutOut(const Image& image, const Rect& rect, std::string id) {
    if (rect.empty()) return {};
    const Image crop = image.cropped(rect, std::move(id));
    if (!image.video().fromVideoFile) return {crop};
    // The same place in every frame is a video of its own, which a tracker can follow.
    VideoMetadata video = image.video();
    video.identifier += fmt::format(" | crop: {},{},{},{}", rect.x, rect.y, rect.width, rect.height);
    return {crop.withVideo(std::move(video))};
}

struct AbsoluteStaticCrop {
    Image image;
    Point center;
    Size size;

    void fields(Fields& f) {
        f("images", image, {.help = FM_TR("block", "The image to cut from."), .alias = "image"});
        f("x_center", center.x,
          {.help = FM_TR("block", "The crop's centre, in pixels from the left."),
           .required = true,
           .min = 1,
           .role = FieldRole::CropCenterX});
        f("y_center", center.y,
          {.help = FM_TR("block", "The crop's centre, in pixels from the top."),
           .required = true,
           .min = 1,
           .role = FieldRole::CropCenterY});
        f("width", size.width,
          {.help = FM_TR("block", "The crop's width in pixels."),
           .required = true,
           .min = 1,
           .role = FieldRole::CropWidth});
        f("height", size.height,
          {.help = FM_TR("block", "The crop's height in pixels."),
           .required = true,
           .min = 1,
           .role = FieldRole::CropHeight});
    }

    using Output = CropOutput;
    Output run(Call& call) const {
        return cutOut(image, absoluteCrop(image.size(), center, size),
                      "absolute_static_crop." + call.newId());
    }
};

struct RelativeStaticCrop {
    Image image;
    PointF center;
    double width = 0;
    double height = 0;

    void fields(Fields& f) {
        const auto share = [](FieldRole role, std::string_view help) {
            return FieldOptions{
                .help = help, .required = true, .min = 0, .max = 1, .role = role, .isShare = true};
        };
        f("images", image, {.help = FM_TR("block", "The image to cut from."), .alias = "image"});
        f("x_center", center.x,
          share(FieldRole::CropCenterX,
                FM_TR("block", "The crop's centre, as a share of the width from the left.")));
        f("y_center", center.y,
          share(FieldRole::CropCenterY,
                FM_TR("block", "The crop's centre, as a share of the height from the top.")));
        f("width", width,
          share(FieldRole::CropWidth, FM_TR("block", "The crop's share of the image's width.")));
        f("height", height,
          share(FieldRole::CropHeight, FM_TR("block", "The crop's share of the image's height.")));
    }

    using Output = CropOutput;
    Output run(Call& call) const {
        return cutOut(image, relativeCrop(image.size(), center, width, height),
                      "relative_static_crop." + call.newId());
    }
};

}  // namespace

void addStaticCrop(BlockRegistry& registry) {
    addBlock<AbsoluteStaticCrop>(
        registry, {.type = "roboflow_core/absolute_static_crop",
                   .title = FM_TR("block", "Absolute Static Crop"),
                   .help = FM_TR("block", "Cuts the same rectangle, given in pixels, out of every image."),
                   .aliases = "AbsoluteStaticCrop",
                   .hasScalarSettings = true});
    addBlock<RelativeStaticCrop>(
        registry, {.type = "roboflow_core/relative_statoic_crop",  // Roboflow's spelling
                   .title = FM_TR("block", "Relative Static Crop"),
                   .help = FM_TR("block", "Cuts the same share out of every image, whatever its size."),
                   .aliases = "RelativeStaticCrop",
                   .hasScalarSettings = true});
}

}  // namespace framemill::blocks
