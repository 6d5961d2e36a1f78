#include <algorithm>
#include <cmath>
#include <numeric>

#include <opencv2/core.hpp>

#include "engine/blocks/classical/image_filter.h"
#include "engine/blocks/classical/levels.h"

namespace framemill::blocks {
namespace {

/// Replaces every level by what `curve` makes of it, without its fraction.
void applyCurve(const cv::Mat& source, cv::Mat& result, const std::function<double(double)>& curve) {
    cv::Mat1b table(1, 256);
    for (int level = 0; level < 256; ++level) table(level) = uint8_t(std::clamp(curve(level), 0.0, 255.0));
    cv::LUT(source, table, result);
}

/// The levels that are to become black and white.
struct Range {
    double low;
    double high;

    Range(const Histogram& histogram, double ignoredPercent)
        : low(percentile(histogram, ignoredPercent)), high(percentile(histogram, 100 - ignoredPercent)) {}

    bool empty() const { return high <= low; }
    double stretch(double level) const { return (level - low) / (high - low) * 255; }
};

struct ContrastEnhancement : ImageFilter {
    struct Settings {
        int ignoredPercent = 0;
        double gain = 1;
        bool brightensMidtones = false;

        void enhance(cv::Mat& channel) const {
            const Range range(histogramOf(channel), ignoredPercent);
            if (range.empty()) return;
            applyCurve(channel, channel, [&](double level) {
                const double stretched = std::clamp(range.stretch(level), 0.0, 255.0);
                const double scaled = std::clamp(128 + (stretched - 128) * gain, 0.0, 255.0);
                return brightensMidtones ? 255 * std::pow(scaled / 255, 1 / 1.3) : scaled;
            });
        }
    };
    Settings settings;

    void fields(Fields& f) {
        declareImage(f);
        f("clip_limit", settings.ignoredPercent,
          {.help =
               FM_TR("block", "The percentage of darkest and of lightest pixels that may lose their detail."),
           .min = 0,
           .max = 50});
        f("contrast_multiplier", settings.gain,
          {.help = FM_TR("block", "Above 1 adds more contrast; below 1 softens it."), .min = 0.1, .max = 5});
        f("normalize_brightness", settings.brightensMidtones,
          {.help = FM_TR("block", "Brighten the middle tones.")});
    }

    Output run() const {
        return filter(image.channels(), [settings = settings](const cv::Mat& source, cv::Mat& result) {
            std::vector<cv::Mat> channels;
            cv::split(source, channels);
            for (cv::Mat& channel : channels) settings.enhance(channel);
            cv::merge(channels, result);
        });
    }
};

void stretchContrast(const cv::Mat& source, cv::Mat& result) {
    const Range range(histogramOf(source), 2);
    applyCurve(source, result,
               [&](double level) { return range.empty() ? range.low : range.stretch(level); });
}

/// As scikit-image does it: 256 bins over the levels that occur, and their running total read between the
/// bins' centres.
void equalizeHistogram(const cv::Mat& source, cv::Mat& result) {
    const Histogram histogram = histogramOf(source);
    const Range range(histogram, 0);
    const auto positionOf = [&](double level) {
        return range.empty() ? 128 : range.stretch(level) / 255 * 256;
    };
    Histogram totals{};
    for (int level = int(range.low); level <= range.high; ++level)
        totals[std::min(int(positionOf(level)), 255)] += histogram[level];
    std::partial_sum(totals.begin(), totals.end(), totals.begin());
    applyCurve(source, result, [&](double level) {
        const double position = std::clamp(positionOf(level) - 0.5, 0.0, 255.0);
        const int bin = std::min(int(position), 254);
        return std::lerp(totals[bin], totals[bin + 1], position - bin) / double(totals.back()) * 255;
    });
}

struct ContrastEqualization : ImageFilter {
    enum class Method { Stretching, Global, Local };

    Method method = Method::Global;

    void fields(Fields& f) {
        declareImage(f);
        f("equalization_type", method,
          {.help = FM_TR(
               "block",
               "Stretching widens the range of brightness, Histogram evens it out, and Adaptive does that "
               "for each part of the image."),
           .choices = "Contrast Stretching|Histogram Equalization|Adaptive Equalization"});
    }

    Output run() const {
        if (method == Method::Stretching) return filter(image.channels(), stretchContrast);
        if (method == Method::Global) return filter(image.channels(), equalizeHistogram);
        return filter(image.channels(),
                      [](const cv::Mat& source, cv::Mat& result) { result = equalizedLocally(source); });
    }
};

}  // namespace

void addContrastFilters(BlockRegistry& registry) {
    addBlock<ContrastEnhancement>(
        registry, {.type = "roboflow_core/contrast_enhancement",
                   .title = FM_TR("block", "Contrast Enhancement"),
                   .help = FM_TR("block", "Stretches each colour of a dull image to its full range.")});
    addBlock<ContrastEqualization>(
        registry,
        {.type = "roboflow_core/contrast_equalization",
         .title = FM_TR("block", "Contrast Equalization"),
         .help = FM_TR("block", "Spreads an image's brightness out, so that details show in poor light.")});
}

}  // namespace framemill::blocks
