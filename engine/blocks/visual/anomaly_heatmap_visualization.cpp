#include <algorithm>
#include <array>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "engine/blocks/drawing/annotator.h"

namespace framemill::blocks {
namespace {

/// A colour in BGR order, and then how strongly it shows.
using Tint = cv::Vec4f;

/// From clear yellow at 0, over orange at the threshold, to red at 1.
Tint warningTint(float level) {
    // A quarter apart.
    static const std::array<Tint, 5> stops{Tint(0, 214, 255, 0), Tint(0, 214, 255, 0.55F),
                                           Tint(0, 122, 255, 0.85F), Tint(15, 76, 237.5F, 0.925F),
                                           Tint(30, 30, 220, 1)};
    const int below = std::clamp(int(level * 4), 0, 3);
    Tint tint = stops[below] + (stops[below + 1] - stops[below]) * (level * 4 - float(below));
    for (int channel = 0; channel < 3; ++channel) tint[channel] = std::nearbyint(tint[channel]);
    return tint;
}

/// Without a colour map, in warningTint().
void drawAnomalies(cv::Mat3b pixels, const cv::Mat1f& coarse, std::optional<cv::ColormapTypes> map,
                   float opacity) {
    cv::Mat1f levels;
    cv::resize(coarse, levels, pixels.size());
    cv::Mat3b mapped;
    if (map) {
        cv::Mat1b steps(levels.size());
        std::transform(levels.begin(), levels.end(), steps.begin(),
                       [](float level) { return uint8_t(255 * level); });
        cv::applyColorMap(steps, mapped, *map);
    }
    for (int y = 0; y < pixels.rows; ++y) {
        for (int x = 0; x < pixels.cols; ++x) {
            const Tint tint =
                map ? Tint(mapped(y, x)[0], mapped(y, x)[1], mapped(y, x)[2], 1) : warningTint(levels(y, x));
            const float share = tint[3] * opacity;
            pixels(y, x) =
                cv::Vec3f(pixels(y, x)) * (1 - share) + cv::Vec3f(tint[0], tint[1], tint[2]) * share;
        }
    }
}

struct AnomalyHeatmapAnnotator : Annotator {
    enum class Colors { Roboflow, Jet, Turbo, Inferno, Viridis, Hot };

    std::vector<std::vector<double>> scores;
    double threshold = 0;
    Colors colors = Colors::Roboflow;
    double opacity = 0.75;

    void fields(Fields& f) {
        declareImage(f);
        f("anomaly_map", scores,
          {.help = FM_TR("block", "Rows of scores, which are stretched over the image."), .required = true});
        f("anomaly_threshold", threshold,
          {.help = FM_TR("block", "The score that gets the middle colour."), .required = true});
        f("color_map", colors,
          {.help = FM_TR("block", "The colours. ROBOFLOW leaves the places that score low clear."),
           .choices = "ROBOFLOW|JET|TURBO|INFERNO|VIRIDIS|HOT"});
        declareOpacity(f, opacity);
    }

    Output run() const {
        constexpr std::array<std::optional<cv::ColormapTypes>, 6> maps{
            std::nullopt,         cv::COLORMAP_JET,     cv::COLORMAP_TURBO,
            cv::COLORMAP_INFERNO, cv::COLORMAP_VIRIDIS, cv::COLORMAP_HOT};
        return {drawnOn(inColor(image),
                        [levels = levels(), map = maps.at(size_t(colors)), opacity = float(opacity)](
                            Canvas& canvas) { drawAnomalies(canvas.pixels(), levels, map, opacity); })};
    }

    /// From 0 to 1, with the threshold at a half.
    cv::Mat1f levels() const {
        const size_t width = scores.empty() ? 0 : scores.front().size();
        if (width == 0 || std::ranges::any_of(scores, [&](const auto& row) { return row.size() != width; }))
            throw FieldError("anomaly_map", "expected rows of numbers, all of one length.");
        cv::Mat1f levels(int(scores.size()), int(width));
        for (int y = 0; y < levels.rows; ++y)
            std::ranges::transform(scores[y], levels[y], [&](double score) {
                return score > 0 ? float(score / (score + std::max(threshold, 0.0))) : 0.0F;
            });
        return levels;
    }
};

}  // namespace

void addAnomalyHeatmapVisualization(BlockRegistry& registry) {
    addBlock<AnomalyHeatmapAnnotator>(
        registry, {.type = "roboflow_core/anomaly_heatmap_visualization",
                   .title = FM_TR("block", "Anomaly Heatmap Visualization"),
                   .help = FM_TR("block", "Colours an image by a map of how unusual its places are.")});
}

}  // namespace framemill::blocks
