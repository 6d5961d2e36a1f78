// The annotators that make objects unrecognisable.

#include <opencv2/imgproc.hpp>

#include "engine/blocks/drawing/annotator.h"
#include "engine/vision/opencv.h"

namespace framemill::blocks {
namespace {

/// Changes the pixels of each box in turn.
Annotator::Output obscure(const DetectionAnnotator& block, std::function<void(cv::Mat& region)> change) {
    std::vector<Rect> regions;
    for (const Detection& row : block.predictions)
        if (const Rect region = truncated(row.box).intersected(Rect::covering(block.image.size()));
            !region.empty())
            regions.push_back(region);
    if (regions.empty()) return {block.image};
    return block.draw([regions = std::move(regions), change = std::move(change)](Canvas& canvas) {
        for (const Rect& region : regions) {
            cv::Mat pixels = canvas.pixels()(toCv(region)).clone();
            change(pixels);
            canvas.paste(pixels, region.origin());
        }
    });
}

struct BlurAnnotator : DetectionAnnotator {
    int kernelSize = 15;

    void fields(Fields& f) {
        declareInputs(f);
        f("kernel_size", kernelSize,
          {.help = FM_TR("block", "The width of the blur in pixels. Larger hides more."),
           .min = 1,
           .max = 2000});
    }

    Output run() const {
        return obscure(*this,
                       [size = kernelSize](cv::Mat& region) { cv::blur(region, region, {size, size}); });
    }
};

struct PixelateAnnotator : DetectionAnnotator {
    int pixelSize = 20;

    void fields(Fields& f) {
        declareInputs(f);
        f("pixel_size", pixelSize,
          {.help = FM_TR("block", "The width of the squares in pixels. Larger hides more."), .min = 1});
    }

    Output run() const {
        return obscure(*this, [factor = 1.0 / pixelSize](cv::Mat& region) {
            if (roundToInt(std::min(region.cols, region.rows) * factor) == 0) {
                region.setTo(cv::mean(region));
                return;
            }
            cv::Mat coarse;
            cv::resize(region, coarse, {}, factor, factor);
            cv::resize(coarse, region, region.size(), 0, 0, cv::INTER_NEAREST);
        });
    }
};

}  // namespace

void addPrivacyAnnotators(BlockRegistry& registry) {
    addBlock<BlurAnnotator>(registry,
                            {.type = "roboflow_core/blur_visualization",
                             .title = FM_TR("block", "Blur Visualization"),
                             .help = FM_TR("block", "Blurs each object's box, for example to hide faces."),
                             .aliases = "BlurVisualization"});
    addBlock<PixelateAnnotator>(
        registry,
        {.type = "roboflow_core/pixelate_visualization",
         .title = FM_TR("block", "Pixelate Visualization"),
         .help = FM_TR("block", "Turns each object's box into coarse squares, for example to hide faces."),
         .aliases = "PixelateVisualization"});
}

}  // namespace framemill::blocks
