// The annotators that make objects unrecognisable.

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "engine/blocks/drawing/annotator.h"
#include "engine/vision/opencv.h"

namespace framemill::blocks {
namespace {

/// What hides one object.
struct Cover {
    Rect region;
    /// Without one, the whole region is changed.
    std::optional<Mask> mask;
};

/// As cv::dilate() with an ellipse gives it, whose time would grow with the square of the radius.
cv::Mat1b dilated(const cv::Mat1b& mask, int radius) {
    cv::Mat1i gaps(mask.size());  // to the row's nearest pixel of the mask
    for (int y = 0; y < mask.rows; ++y) {
        for (int x = 0, gap = radius; x < mask.cols; ++x) gaps(y, x) = gap = mask(y, x) != 0 ? 0 : gap + 1;
        for (int x = mask.cols - 2; x >= 0; --x) gaps(y, x) = std::min(gaps(y, x), gaps(y, x + 1) + 1);
    }
    cv::Mat1b grown(mask.size(), 0);
    const int reach = std::min(radius, mask.rows - 1);
    for (int shift = -reach; shift <= reach; ++shift) {
        const cv::Range rows(std::max(shift, 0), mask.rows + std::min(shift, 0));
        cv::Mat target = grown.rowRange(rows - shift);
        target |= gaps.rowRange(rows) <= roundToInt(std::sqrt(radius * radius - shift * shift));
    }
    return grown;
}

/// Changes the pixels of each cover in turn, so that one works on the result of those before it.
Annotator::Output obscure(const Annotator& block, std::vector<Cover> covers, int maskPadding,
                          std::function<void(cv::Mat& region)> change) {
    std::erase_if(covers, [](const Cover& cover) { return cover.region.empty(); });
    if (covers.empty()) return {block.image};
    return block.draw([covers = std::move(covers), maskPadding, change = std::move(change)](Canvas& canvas) {
        for (const auto& [region, mask] : covers) {
            cv::Mat pixels = canvas.pixels()(toCv(region)).clone();
            change(pixels);
            if (mask)
                canvas.pixels()(toCv(region))
                    .copyTo(pixels, dilated(mask->toMatrix(region), maskPadding) == 0);
            canvas.paste(pixels, region.origin());
        }
    });
}

struct BlurAnnotator : DetectionAnnotator {
    int kernelSize = 15;
    int padding = 0;

    void fields(Fields& f) {
        declareInputs(f, kind::detections | kind::runLengthMasks);
        f("kernel_size", kernelSize,
          {.help = FM_TR("block", "The width of the blur in pixels. Larger hides more."),
           .min = 1,
           .max = 2000});
        f("padding", padding,
          {.help = FM_TR("block", "How many pixels around each object are blurred too."),
           .min = 0,
           .max = maxDrawnLength});
    }

    Output run() const {
        std::vector<Cover> covers;
        covers.reserve(predictions.size());
        for (const Detection& row : predictions) covers.push_back({regionOf(row), row.mask});
        return obscure(*this, std::move(covers), padding,
                       [size = kernelSize](cv::Mat& region) { cv::blur(region, region, {size, size}); });
    }

    Rect regionOf(const Detection& row) const {
        const Rect whole = Rect::covering(image.size());
        if (!row.mask) return truncated(row.box.grown(padding)).intersected(whole);
        const Rect shape = row.mask->tightBounds();
        if (shape.empty()) return {};
        const Rect both = truncated(row.box).intersected(whole).united(shape);
        return truncated(Box::around(both).grown(padding)).intersected(whole);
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
        std::vector<Cover> covers;
        covers.reserve(predictions.size());
        for (const Detection& row : predictions)
            covers.push_back({.region = truncated(row.box).intersected(Rect::covering(image.size()))});
        return obscure(*this, std::move(covers), 0, [size = pixelSize](cv::Mat& region) {
            if (std::min(region.cols, region.rows) < size) {
                cv::Scalar mean = cv::sum(region);
                for (double& level : mean.val) level = std::trunc(level / double(region.total()));
                region.setTo(mean);
                return;
            }
            cv::Mat coarse;
            cv::resize(region, coarse, {}, 1.0 / size, 1.0 / size);
            cv::resize(coarse, region, region.size(), 0, 0, cv::INTER_NEAREST);
        });
    }
};

}  // namespace

void addPrivacyAnnotators(BlockRegistry& registry) {
    addBlock<BlurAnnotator>(
        registry,
        {.type = "roboflow_core/blur_visualization",
         .title = FM_TR("block", "Blur Visualization"),
         .help = FM_TR("block", "Blurs each object's mask, or else its box, for example to hide faces."),
         .aliases = "BlurVisualization"});
    addBlock<PixelateAnnotator>(
        registry,
        {.type = "roboflow_core/pixelate_visualization",
         .title = FM_TR("block", "Pixelate Visualization"),
         .help = FM_TR("block", "Turns each object's box into coarse squares, for example to hide faces."),
         .aliases = "PixelateVisualization"});
}

}  // namespace framemill::blocks
