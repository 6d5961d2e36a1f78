#include "engine/models/heads/class_regions.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/models/heads/model_settings.h"
#include "engine/models/heads/placement.h"
#include "engine/vision/opencv.h"

namespace framemill::models {
namespace {

/// A cell of the output's grid, and its share in a pixel.
struct Tap {
    int cell;
    float weight;
};

/// For each pixel along one axis of the picture, as PyTorch's antialiased bilinear resize weighs them. Cells
/// that a centre crop cut away count as logits of 0.
std::vector<std::vector<Tap>> tapsAlong(int pixels, int inputLength, int windowStart, int windowLength,
                                        int gridLength) {
    const double cellsPerInput = double(gridLength) / inputLength;
    const int start = roundToInt(windowStart * cellsPerInput);
    const int after = roundToInt((inputLength - windowStart - windowLength) * cellsPerInput);
    const int cells = std::max(gridLength - after - start, 1);
    const double step = double(cells) / pixels, reach = std::max(step, 1.0);

    std::vector<std::vector<Tap>> taps(pixels);
    for (int pixel = 0; pixel < pixels; ++pixel) {
        const double center = (pixel + 0.5) * step;
        const int end = std::min(truncateToInt(center + reach + 0.5), cells);
        float total = 0;
        for (int cell = std::max(truncateToInt(center - reach + 0.5), 0); cell < end; ++cell) {
            const auto weight = float(std::max(1 - std::abs(cell + 0.5 - center) / reach, 0.0));
            total += weight;
            if (start + cell >= 0 && start + cell < gridLength) taps[pixel].push_back({start + cell, weight});
        }
        for (Tap& tap : taps[pixel]) tap.weight /= total;
    }
    return taps;
}

/// Sets `mixed` to the weighted sum of some rows of `source`, which are as long as it is.
void mix(const float* source, std::span<const Tap> taps, std::span<float> mixed) {
    std::ranges::fill(mixed, 0.0F);
    for (const Tap tap : taps)
        for (size_t i = 0; i < mixed.size(); ++i)
            mixed[i] += tap.weight * source[tap.cell * mixed.size() + i];
}

/// One image's logits with the class running fastest.
std::vector<float> interleaved(const OutputTensor& logits, int image) {
    const std::vector<int64_t>& strides = logits.strides;
    const MatrixView planes{logits.data, logits.isHalf, int(logits.shape[2]), int(logits.shape[3]),
                            strides[1],  strides[2],    strides[3],           image * strides[0]};
    std::vector<float> values;
    values.reserve(logits.shape[1] * planes.rows * planes.columns);
    for (int y = 0; y < planes.rows; ++y)
        for (int x = 0; x < planes.columns; ++x)
            for (int plane = 0; plane < logits.shape[1]; ++plane) values.push_back(planes.at(plane, y, x));
    return values;
}

struct Winner {
    int classId;
    float confidence;
};

Winner winnerOf(std::span<const float> logits) {
    if (logits.size() == 1) return {1, 1 / (1 + std::exp(-logits[0]))};
    const auto best = std::ranges::max_element(logits);
    if (best == logits.begin()) return {0, 0};  // Nobody reads the background's confidence.
    float sum = 0;
    for (const float logit : logits) sum += std::exp(logit - *best);
    return {int(best - logits.begin()), 1 / sum};
}

/// Which pixels each class has won.
class ClassMap {
public:
    ClassMap(Size picture, int classes) : m_ids(toCv(picture), 0), m_regions(classes) {}

    void add(Point pixel, Winner winner) {
        m_ids(toCv(pixel)) = winner.classId;
        Region& region = m_regions[winner.classId];
        region.bounds = region.bounds.united({pixel.x, pixel.y, 1, 1});
        // Roboflow passes confidences through an 8-bit picture.
        region.levelSum += int(winner.confidence * 255);
    }

    Detections rows(const ModelInfo& info) const {
        Detections rows;
        for (int id = 1; id < std::ssize(m_regions); ++id) {
            const auto& [bounds, levelSum] = m_regions[id];
            if (bounds.empty()) continue;
            const Mask mask = Mask::fromMatrix(m_ids(toCv(bounds)) == id, bounds.origin());
            rows.push_back(
                {.box = {double(bounds.x), double(bounds.y), bounds.right() - 1.0, bounds.bottom() - 1.0},
                 .confidence = float(double(levelSum) / 255 / double(mask.area())),
                 .classId = id,
                 .className = info.className(id),
                 .mask = mask});
        }
        return rows;
    }

private:
    struct Region {
        Rect bounds;
        int64_t levelSum = 0;
    };

    cv::Mat_<int> m_ids;
    std::vector<Region> m_regions;
};

}  // namespace

bool startsWithBackground(std::span<const std::string> classNames) {
    return !classNames.empty() && toLowerAscii(classNames[0]) == "background";
}

void checkSemanticModel(const ModelSpec& spec) {
    // Class 0 is never reported, so any other meaning of it would be lost without a word.
    if (!startsWithBackground(spec.info.classNames))
        throw MissingSetting(
            spec, {.key = "class_names",
                   .problem = "gives a class to every pixel, so its first class must be 'background'",
                   .form = R"(["background", ...])"});
    if (!spec.removedClasses.empty())
        throw UnsupportedModel(
            fmt::format("Model '{}' gives a class to every pixel, so none can be removed. Set "
                        "\"removed_classes\" to [] in {}, "
                        "and use a Detections Filter step.",
                        spec.id, settingsFileOf(spec.info.file).string()));
}

void requireGpuLayout(const ModelSpec& spec) {
    if (spec.layout == Layout::Semantic)
        throw UnsupportedModel("The GPU back end does not run semantic segmentation.");
}

std::optional<Detections> classRegions(const ModelSpec& spec, const OutputTensor& logits, int image,
                                       Size picture, float threshold, const std::stop_token& stop) {
    if (logits.shape.size() != 4 || std::ranges::min(logits.shape) <= 0)
        throw UnsupportedModel(
            fmt::format("The output of model '{}' is not [batch, classes, height, width]. Export it again "
                        "without post-processing.",
                        spec.id));
    const std::vector<float> grid = interleaved(logits, image);
    if (!std::ranges::all_of(grid, [](float logit) { return std::isfinite(logit); })) return std::nullopt;

    const int planes = int(logits.shape[1]), gridHeight = int(logits.shape[2]),
              gridWidth = int(logits.shape[3]);
    const InputWindow window = Placement(spec, picture).window();
    const Size input = spec.info.inputSize;
    const auto across = tapsAlong(picture.width, input.width, window.left, window.width, gridWidth);
    const auto down = tapsAlong(picture.height, input.height, window.top, window.height, gridHeight);

    // Row by row, since all planes at a large picture's size would take gigabytes.
    ClassMap map(picture, std::max(planes, 2));
    std::vector<float> row(size_t(gridWidth) * planes), pixel(planes);
    for (int y = 0; y < picture.height; ++y) {
        if (stop.stop_requested()) throw Stopped();
        mix(grid.data(), down[y], row);
        for (int x = 0; x < picture.width; ++x) {
            mix(row.data(), across[x], pixel);
            const Winner winner = winnerOf(pixel);
            if (winner.classId != 0 && winner.confidence >= threshold) map.add({x, y}, winner);
        }
    }
    return map.rows(spec.info);
}

}  // namespace framemill::models
