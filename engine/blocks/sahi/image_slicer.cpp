#include <fmt/format.h>

#include "engine/blocks/sahi/overview.h"
#include "engine/vision/mosaic.h"
#include "engine/vision/slice_grid.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

struct ImageSlicer {
    /// A 30,000-pixel mosaic in 64-pixel slices stays below this.
    static constexpr int64_t maxSlices = 1'000'000;

    /// Ours adds the overview, and spares models what is empty in a mosaic.
    bool hasOverview = false;
    Image image;
    SliceSpec spec;

    void fields(Fields& f) {
        f("image", image, {.help = FM_TR("block", "The image to slice."), .alias = "images"});
        f("slice_width", spec.width,
          {.help = FM_TR("block", "A slice's width in pixels."), .min = 1, .role = FieldRole::SliceWidth});
        f("slice_height", spec.height,
          {.help = FM_TR("block", "A slice's height in pixels."), .min = 1, .role = FieldRole::SliceHeight});
        f("overlap_ratio_width", spec.overlapX,
          {.help = FM_TR("block", "The share of a slice's width that its neighbour repeats."),
           .min = 0,
           .below = 1,
           .role = FieldRole::OverlapAcross});
        f("overlap_ratio_height", spec.overlapY,
          {.help = FM_TR("block", "The share of a slice's height that its neighbour repeats."),
           .min = 0,
           .below = 1,
           .role = FieldRole::OverlapDown});
    }

    struct Output {
        Image slices;
        void fields(Fields& f) { f("slices", slices, {.help = FM_TR("block", "The slices, row by row.")}); }
    };

    std::vector<Output> run(Call& call) {
        spec.edges = call.version() == 1 && !hasOverview ? EdgeSlices::Cut : EdgeSlices::Shifted;
        if (const int64_t count = sliceCounts(image.size(), spec).area(); count > maxSlices)
            throw StepError(
                fmt::format("the image would make {} slices, and the limit is {}. Use larger slices or "
                            "less overlap.",
                            count, maxSlices));
        std::vector<Output> slices;
        for (const Rect& rect : sliceGrid(image.size(), spec))
            slices.push_back({image.cropped(rect, "image_slicer." + call.newId())});
        if (!hasOverview) return slices;
        for (Output& slice : slices) slice.slices = withLeeway(slice.slices, Leeway::SkipNodata);
        for (const Rect& rect : overviewGrid(image.size(), spec))
            slices.push_back({withLeeway(image.cropped(rect, std::string(overviewIdPrefix) + call.newId()),
                                         Leeway::TakeSketch)});
        return slices;
    }
};

}  // namespace

void addImageSlicer(BlockRegistry& registry) {
    addBlock<ImageSlicer>(
        registry,
        {.type = "roboflow_core/image_slicer",
         .lastVersion = 2,
         .title = FM_TR("block", "Image Slicer"),
         .help =
             FM_TR("block",
                   "Cuts an image into overlapping slices, so that a model sees small objects at full size."),
         .isSlicer = true});
    addBlock(
        registry,
        {.type = "framemill/slicer",
         .title = FM_TR("block", "Slicer with Overview"),
         .help = FM_TR("block",
                       "Cuts an image into overlapping slices for small objects, and adds the whole image "
                       "for large ones. Join the results with Stitch by Seams."),
         .isSlicer = true},
        ImageSlicer{.hasOverview = true});
}

}  // namespace framemill::blocks
