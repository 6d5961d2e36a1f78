// The annotators that lay a see-through colour over objects, or over all but them.

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "engine/blocks/drawing/annotator.h"
#include "engine/blocks/drawing/scalar.h"
#include "engine/vision/opencv.h"

namespace framemill::blocks {
namespace {

/// Those with a mask, largest first, so that small objects are painted over large ones.
std::vector<Mark> masksBySize(const std::vector<Mark>& marks) {
    std::vector<std::pair<int64_t, const Mark*>> ranking;
    for (const Mark& mark : marks)
        if (mark.mask) ranking.emplace_back(mark.mask->area(), &mark);
    std::ranges::sort(ranking, std::greater());
    std::vector<Mark> sorted;
    sorted.reserve(ranking.size());
    for (const auto& [area, mark] : ranking) sorted.push_back(*mark);
    return sorted;
}

/// One byte a pixel: 255 on the rows' masks, or on their boxes where they have none.
cv::Mat areaCovered(const Detections& rows, Size size) {
    cv::Mat covered(toCv(size), CV_8UC1, cv::Scalar());
    Canvas canvas(covered);
    for (const Detection& row : rows) {
        if (row.mask)
            canvas.fill(*row.mask, white);
        else
            canvas.fill(truncated(row.box), white);
    }
    return covered;
}

struct MaskAnnotator : PaletteAnnotator {
    double opacity = 0.5;

    void fields(Fields& f) {
        declareInputsAndPalette(f, kind::masks | kind::runLengthMasks);
        declareOpacity(f, opacity);
    }

    Output run() const {
        return {drawnOn(inColor(image), [marks = marks(), opacity = opacity](Canvas& canvas) {
            canvas.blend(opacity, [&](Canvas& layer) {
                for (const Mark& mark : masksBySize(marks)) layer.fill(*mark.mask, mark.color);
            });
        })};
    }
};

struct ColorAnnotator : PaletteAnnotator {
    double opacity = 0.5;

    void fields(Fields& f) {
        declareInputsAndPalette(f);
        declareOpacity(f, opacity);
    }

    Output run() const {
        return draw([marks = marks(), opacity = opacity](Canvas& canvas) {
            canvas.blend(opacity, [&](Canvas& layer) {
                for (const Mark& mark : marks) layer.rectangle(mark.box, mark.color, filled);
            });
        });
    }
};

struct BackgroundAnnotator : DetectionAnnotator {
    Color color = black;
    double opacity = 0.5;

    void fields(Fields& f) {
        declareInputs(f);
        declareColor(f, color);
        declareOpacity(f, opacity);
    }

    Output run() {
        return {drawnOn(inColor(image),
                        [rows = std::move(predictions), color = color, opacity = opacity](Canvas& canvas) {
                            canvas.blend(opacity, [&](Canvas& layer) {
                                layer.pixels().setTo(toCv(color), ~areaCovered(rows, layer.size()));
                            });
                        })};
    }
};

struct ModelComparisonAnnotator : Annotator {
    Detections first;
    Detections second;
    Color firstColor = Color::fromHex(0x00FF00);
    Color secondColor = Color::fromHex(0xFF0000);
    Color background = black;
    double opacity = 0.7;

    void fields(Fields& f) {
        declareImage(f);
        f("predictions_a", first, {.help = FM_TR("block", "What the first model found.")});
        f("color_a", firstColor, {.help = FM_TR("block", "The colour of what only the first model found.")});
        f("predictions_b", second, {.help = FM_TR("block", "What the second model found.")});
        f("color_b", secondColor,
          {.help = FM_TR("block", "The colour of what only the second model found.")});
        f("background_color", background,
          {.help = FM_TR("block", "The colour of what neither model found.")});
        declareOpacity(f, opacity);
    }

    Output run() const {
        return {drawnOn(inColor(image), [*this](Canvas& canvas) {
            const cv::Mat inFirst = areaCovered(first, canvas.size()),
                          inSecond = areaCovered(second, canvas.size());
            canvas.blend(opacity, [&](Canvas& layer) {
                layer.pixels().setTo(toCv(background), ~(inFirst | inSecond));
                layer.pixels().setTo(toCv(firstColor), inFirst & ~inSecond);
                layer.pixels().setTo(toCv(secondColor), inSecond & ~inFirst);
            });
        })};
    }
};

/// The masks' colours, blurred, where they spill over the masks' edges.
cv::Mat3b glowAround(const std::vector<Mark>& marks, Size size, int kernelSize) {
    cv::Mat glow(toCv(size), CV_8UC3, cv::Scalar());
    Canvas canvas(glow);
    for (const Mark& mark : marks) canvas.fill(*mark.mask, mark.color);
    cv::blur(glow, glow, {kernelSize, kernelSize});
    for (const Mark& mark : marks) canvas.fill(*mark.mask, black);
    return glow;
}

/// The picture fades where the glow is bright. From version 2, the glow also fades where it is dim.
void addGlow(cv::Mat3b pixels, const cv::Mat3b& glow, double opacity, int version) {
    cv::Mat1b brightness;
    cv::cvtColor(glow, brightness, cv::COLOR_BGR2GRAY);
    const double brightest = std::max(cv::norm(brightness, cv::NORM_INF), 1.0);
    for (int y = 0; y < pixels.rows; ++y) {
        for (int x = 0; x < pixels.cols; ++x) {
            const double share = opacity * brightness(y, x) / brightest;
            const double kept = 1 - share, added = version >= 2 ? share : opacity;
            for (int channel = 0; channel < 3; ++channel)
                pixels(y, x)[channel] =
                    uint8_t(std::min(pixels(y, x)[channel] * kept + glow(y, x)[channel] * added, 255.0));
        }
    }
}

struct HaloAnnotator : PaletteAnnotator {
    double opacity = 0.8;
    int kernelSize = 40;

    void fields(Fields& f) {
        declareInputsAndPalette(f, kind::masks | kind::runLengthMasks);
        declareOpacity(f, opacity);
        if (f.version() == 1) return f.ignore("kernel_size");  // as Roboflow does
        f("kernel_size", kernelSize,
          {.help = FM_TR("block", "Twice the distance that the glow reaches, in pixels."),
           .min = 1,
           .max = 1000});
    }

    Output run(Call& call) const {
        std::vector<Mark> shapes = marks();
        for (Mark& shape : shapes)
            if (!shape.mask && call.version() == 1) shape.mask = maskOf(shape.box);
        return {drawnOn(inColor(image), [shapes = std::move(shapes), opacity = opacity, size = kernelSize,
                                         version = call.version()](Canvas& canvas) {
            addGlow(canvas.pixels(), glowAround(masksBySize(shapes), canvas.size(), size), opacity, version);
        })};
    }

    Mask maskOf(const Rect& box) const {
        const Rect visible = box.intersected(Rect::covering(image.size()));
        return Mask::fromMatrix(cv::Mat1b(toCv(visible.size()), 255), visible.origin());
    }
};

}  // namespace

void addTintAnnotators(BlockRegistry& registry) {
    addBlock<MaskAnnotator>(registry,
                            {.type = "roboflow_core/mask_visualization",
                             .title = FM_TR("block", "Mask Visualization"),
                             .help = FM_TR("block", "Tints the exact shape of each segmented object."),
                             .aliases = "MaskVisualization"});
    addBlock<ColorAnnotator>(registry, {.type = "roboflow_core/color_visualization",
                                        .title = FM_TR("block", "Color Visualization"),
                                        .help = FM_TR("block", "Tints each object's box."),
                                        .aliases = "ColorVisualization"});
    addBlock<BackgroundAnnotator>(
        registry, {.type = "roboflow_core/background_color_visualization",
                   .title = FM_TR("block", "Background Color Visualization"),
                   .help = FM_TR("block", "Tints everything but the objects, so that they stand out."),
                   .aliases = "BackgroundColorVisualization"});
    addBlock<ModelComparisonAnnotator>(
        registry,
        {.type = "roboflow_core/model_comparison_visualization",
         .title = FM_TR("block", "Model Comparison Visualization"),
         .help = FM_TR("block",
                       "Colours the places where two models disagree, and leaves clear what both found.")});
    addBlock<HaloAnnotator>(registry, {.type = "roboflow_core/halo_visualization",
                                       .lastVersion = 2,
                                       .title = FM_TR("block", "Halo Visualization"),
                                       .help = FM_TR("block", "Draws a glow around each segmented object."),
                                       .aliases = "HaloVisualization"});
}

}  // namespace framemill::blocks
