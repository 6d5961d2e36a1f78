#include "engine/blocks/classical/levels.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <opencv2/core.hpp>

namespace framemill::blocks {
namespace {

/// Equalisation works on 14 bits, in bins of this many levels.
constexpr int topLevel = 16'383, binWidth = 65;

double levelAtRank(const Histogram& histogram, int64_t rank) {
    int level = 0;
    for (int64_t seen = histogram[0]; seen <= rank && level < 255;) seen += histogram[++level];
    return level;
}

/// Cuts the bins down to `limit`, and deals what was cut off out to the others.
void clipHistogram(Histogram& bins, int64_t limit) {
    int64_t excess = 0;
    for (const int64_t count : bins) excess += std::max<int64_t>(count - limit, 0);
    const int64_t share = excess / std::ssize(bins);
    for (int64_t& count : bins) {
        const int64_t raised = std::min(count + share, limit);
        excess -= std::max<int64_t>(raised - count, 0);
        count = raised;
    }
    for (int64_t before = 0; excess > 0 && excess != before;) {
        before = excess;
        for (size_t first = 0; first < bins.size() && excess > 0; ++first) {
            const int64_t open = std::ranges::count_if(bins, [&](int64_t count) { return count < limit; });
            const size_t step = std::max<int64_t>(open / excess, 1);
            for (size_t i = first; i < bins.size(); i += step) {
                if (bins[i] >= limit) continue;
                ++bins[i];
                --excess;
            }
        }
    }
}

/// Each bin's new level within one tile.
Histogram levelsFor(const cv::Mat1b& tile) {
    const auto area = double(tile.total());
    Histogram levels = histogramOf(tile);
    clipHistogram(levels, int64_t(std::max(0.03 * area, 1.0)));
    std::partial_sum(levels.begin(), levels.end(), levels.begin());
    for (int64_t& level : levels)
        level = std::min<int64_t>(int64_t(double(level) * (topLevel / area)), topLevel);
    return levels;
}

/// The two tiles whose centres a row or a column lies between.
struct Neighbours {
    int first;
    int second;
    double shareOfSecond;

    Neighbours(int position, int tileLength, int tileCount)
        : first(std::max((position + tileLength / 2) / tileLength - 1, 0)),
          second(std::min((position + tileLength / 2) / tileLength, tileCount - 1)),
          shareOfSecond(double((position + tileLength / 2) % tileLength) / tileLength) {}
};

cv::Mat1f equalizedBins(const cv::Mat1b& bins) {
    const cv::Size tile(std::max(bins.cols / 8, 1), std::max(bins.rows / 8, 1));
    const cv::Size tiles((bins.cols - 1) / tile.width + 1, (bins.rows - 1) / tile.height + 1);
    cv::Mat1b padded;
    cv::copyMakeBorder(bins, padded, 0, tile.height, 0, tile.width, cv::BORDER_REFLECT_101);
    std::vector<Histogram> levels(tiles.area());
    for (int i = 0; i < tiles.area(); ++i)
        levels[i] = levelsFor(padded({{i % tiles.width * tile.width, i / tiles.width * tile.height}, tile}));

    cv::Mat1f result(bins.size());
    for (int y = 0; y < bins.rows; ++y) {
        const Neighbours rows(y, tile.height, tiles.height);
        for (int x = 0; x < bins.cols; ++x) {
            const Neighbours columns(x, tile.width, tiles.width);
            const auto along = [&](int row) {
                return std::lerp(levels[row * tiles.width + columns.first][bins(y, x)],
                                 levels[row * tiles.width + columns.second][bins(y, x)],
                                 columns.shareOfSecond);
            };
            result(y, x) = float(int(std::lerp(along(rows.first), along(rows.second), rows.shareOfSecond)));
        }
    }
    return result;
}

/// `values` stretched to 0..top. Values that are all alike are only cut to that range.
cv::Mat1f stretched(const cv::Mat& values, double top) {
    double low = 0, high = 0;
    cv::minMaxLoc(values, &low, &high);
    cv::Mat1f result;
    values.convertTo(result, CV_32F, high > low ? top / (high - low) : top,
                     high > low ? -low * top / (high - low) : 0);
    return cv::min(result, top);
}

}  // namespace

Histogram histogramOf(const cv::Mat& pixels) {
    Histogram histogram{};
    for (int y = 0; y < pixels.rows; ++y)
        std::for_each_n(pixels.ptr(y), pixels.cols * pixels.channels(),
                        [&](uint8_t level) { ++histogram[level]; });
    return histogram;
}

double percentile(const Histogram& histogram, double percent) {
    const int64_t last = std::reduce(histogram.begin(), histogram.end()) - 1;
    const double rank = percent / 100 * double(last);
    const auto below = int64_t(rank);
    return std::lerp(levelAtRank(histogram, below), levelAtRank(histogram, std::min(below + 1, last)),
                     rank - double(below));
}

cv::Mat equalizedLocally(const cv::Mat& pixels) {
    const int channels = pixels.channels();
    cv::Mat1b brightness(pixels.size()), bins(pixels.size());
    for (int y = 0; y < pixels.rows; ++y)
        for (int x = 0; x < pixels.cols; ++x)
            brightness(y, x) = *std::max_element(pixels.ptr(y, x), pixels.ptr(y, x) + channels);
    const cv::Mat1f fine = stretched(brightness, topLevel);
    std::transform(fine.begin(), fine.end(), bins.begin(),
                   [](float level) { return cvRound(level) / binWidth; });
    const cv::Mat1f target = stretched(equalizedBins(bins), 255);

    // Hue and saturation stay, so all channels are scaled alike.
    cv::Mat result = pixels.clone();
    for (int y = 0; y < pixels.rows; ++y) {
        for (int x = 0; x < pixels.cols; ++x) {
            std::for_each_n(result.ptr(y, x), channels, [&](uint8_t& level) {
                level =
                    uint8_t(target(y, x) * (brightness(y, x) == 0 ? 1 : double(level) / brightness(y, x)));
            });
        }
    }
    return result;
}

}  // namespace framemill::blocks
