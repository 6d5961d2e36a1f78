#include <algorithm>
#include <cmath>

#include "kernels/cuda_check.h"
#include "kernels/network/hopper_convolution.h"

namespace framemill::network::hopper {
namespace {

constexpr int unit = 16;  // bytes, in which descriptors count

int alignedToStage(int bytes) {
    return ceilDiv(bytes, stageAlignment) * stageAlignment;
}

/// A window's axis in terms of strided maps: a tap reads the map of its phase, some pixels on.
struct Phases {
    Slide slide;

    int phase(int tap) const { return (slide.source(0, tap) % slide.stride + slide.stride) % slide.stride; }
    int reach(int tap) const { return (slide.source(0, tap) - phase(tap)) / slide.stride; }
    int shift(int tap) const { return reach(tap) - reach(0); }
    int halo() const { return shift(slide.size - 1); }
};

/// Lists the maps, boxes and steps of a problem, for boxes of at most so many channels.
class StepLister {
public:
    StepLister(const ConvolutionProblem& problem, int widestBox)
        : m_reader(problem), m_y{problem.convolution.window.y}, m_x{problem.convolution.window.x} {
        for (int source = 0; source < problem.convolution.sourceCount(problem.operands); ++source) {
            const int channels = problem.operands.inputs[source].channels();
            int boxChannels = stepDepth;
            while (boxChannels < std::min(channels, widestBox)) boxChannels *= 2;
            for (int phase = 0; phase < m_y.slide.stride * m_x.slide.stride; ++phase)
                addMap({source, phase / m_x.slide.stride, phase % m_x.slide.stride, boxChannels}, channels);
        }
    }

    bool fits() const {
        return !steps.empty() && steps.size() <= maxSteps && boxes.size() <= maxBoxes &&
               maps.size() <= maxMaps;
    }

    std::vector<SourceMap> maps;
    std::vector<Box> boxes;
    std::vector<WeightBlock> steps;

private:
    void addMap(const SourceMap& map, int channels) {
        const size_t boxesBefore = boxes.size();
        for (int channel = 0; channel < channels; channel += map.boxChannels) addBox(map, channel);
        if (boxes.size() > boxesBefore) maps.push_back(map);
    }

    void addBox(const SourceMap& map, int firstChannel) {
        const size_t firstStep = steps.size();
        for (int tapY = 0; tapY < m_y.slide.size; ++tapY) {
            for (int tapX = 0; tapX < m_x.slide.size; ++tapX) {
                if (m_y.phase(tapY) != map.firstY || m_x.phase(tapX) != map.firstX) continue;
                for (int channel = 0; channel < map.boxChannels; channel += stepDepth) {
                    const WeightBlock block{map.source, tapY, tapX, firstChannel + channel};
                    if (!m_reader.isZero(block)) steps.push_back(block);
                }
            }
        }
        if (steps.size() == firstStep) return;
        boxes.push_back({static_cast<uint16_t>(maps.size()), static_cast<uint16_t>(firstChannel),
                         static_cast<uint16_t>(2 * map.boxChannels), static_cast<uint16_t>(firstStep),
                         static_cast<uint16_t>(steps.size())});
    }

    WeightReader m_reader;
    Phases m_y;
    Phases m_x;
};

class Designer {
public:
    explicit Designer(const ConvolutionProblem& problem)
        : m_output(problem.operands.output),
          m_y{problem.convolution.window.y},
          m_x{problem.convolution.window.x} {}

    void consider(const StepLister& list) {
        for (size_t variant = 0; variant < std::size(variants); ++variant) {
            for (const Tile& tile : listTiles(variants[variant].patches)) {
                for (const bool streamsWeights : {false, true}) consider(list, variant, tile, streamsWeights);
            }
        }
    }

    Design best;  ///< Without steps if none fits.

private:
    std::vector<Tile> listTiles(int patches) const {
        constexpr int run = 8;
        constexpr int longestBoxSide = 256;
        std::vector<Tile> tiles;
        for (int across = 1; across <= patches; across *= 2) {
            Tile tile{across * run, patches / across * run};
            tile.runStride = tile.width + m_x.halo();
            for (int patch = 0; patch < patches; ++patch)
                tile.patchStarts[patch] = (patch / across * tile.runStride + patch % across) * run;
            tiles.push_back(tile);
        }
        const int pixels = patches * patchPixels;
        for (int width = 1; width <= std::min(pixels, m_output.width()); ++width) {
            // Narrower than the most, a width is of use only to split the rows of a map evenly.
            const bool splitsEvenly = width == ceilDiv(m_output.width(), ceilDiv(m_output.width(), width));
            const bool isLine = m_output.height() == 1 && m_output.width() > pixels;
            if (width != pixels && (isLine || !splitsEvenly)) continue;
            const int tallest = (pixels - width) / (width + m_x.halo()) + 1;
            Tile tile{width, ceilDiv(m_output.height(), ceilDiv(m_output.height(), tallest))};
            tile.runStride = run;
            for (int patch = 0; patch < patches; ++patch) tile.patchStarts[patch] = patch * patchPixels;
            tiles.push_back(tile);
        }
        for (Tile& tile : tiles) {
            tile.boxWidth = tile.width + m_x.halo();
            tile.boxHeight = tile.height + m_y.halo();
        }
        std::erase_if(
            tiles, [](const Tile& tile) { return std::max(tile.boxWidth, tile.boxHeight) > longestBoxSide; });
        return tiles;
    }

    void consider(const StepLister& list, size_t variant, const Tile& tile, bool streamsWeights) {
        const auto [width, patches] = variants[variant];
        const int stepBytes = width * stepDepth * 2;
        // The last patch may flow past the end of its box.
        const int reached =
            tile.patchStarts[patches - 1] + 7 * tile.runStride + 8 + m_y.halo() * tile.boxWidth + m_x.halo();
        Schedule schedule{.tile = tile,
                          .haloY = -m_y.reach(0),
                          .haloX = -m_x.reach(0),
                          .slices = ceilDiv(m_output.channels(), width),
                          .streamsWeights = streamsWeights};
        int mostSteps = 0;
        for (const Box& box : list.boxes) {
            schedule.boxBytes = std::max(schedule.boxBytes, alignedToStage(reached * box.pixelBytes));
            mostSteps = std::max(mostSteps, box.endStep - box.firstStep);
        }
        schedule.stageBytes =
            alignedToStage(schedule.boxBytes + (streamsWeights ? mostSteps * stepBytes : 0));
        const int fixedBytes =
            stageAlignment + (streamsWeights ? 0 : static_cast<int>(list.steps.size()) * stepBytes);
        schedule.stages = std::min((sharedBytesLimit - fixedBytes) / schedule.stageBytes, maxStages);
        if (schedule.stages < 3) return;

        const double cost = estimateCycles(list, variants[variant], schedule);
        if (cost >= m_lowestCost) return;
        m_lowestCost = cost;
        fillSteps(list, schedule);
        best = Design{variant, schedule, list.maps, list.steps,
                      fixedBytes + schedule.stages * schedule.stageBytes};
    }

    /// Of one multiprocessor, for one image. The rates are an H100's.
    double estimateCycles(const StepLister& list, Variant variant, const Schedule& schedule) const {
        constexpr double cacheBytesPerCycle = 24;
        constexpr double cyclesPerBox = 60;
        constexpr double cyclesPerBoxPixel = 2;
        constexpr double cyclesPerTile = 100;
        const Tile& tile = schedule.tile;
        const auto steps = static_cast<double>(list.steps.size());
        // A step takes the longer of its arithmetic and of reading its factors from shared memory.
        const double multiplying =
            steps * variant.patches * std::max(variant.width / 2, 16 + variant.width / 4) +
            cyclesPerBox * static_cast<double>(list.boxes.size());
        double fetching =
            schedule.streamsWeights ? steps * variant.width * stepDepth * 2 / cacheBytesPerCycle : 0;
        for (const Box& box : list.boxes)
            fetching += tile.boxWidth * tile.boxHeight *
                        std::max(box.pixelBytes / cacheBytesPerCycle, cyclesPerBoxPixel);
        const double finishing = variant.patches * patchPixels * variant.width / 12.0;
        // They overlap, but not perfectly.
        const double perTile = std::hypot(multiplying, fetching, finishing) + cyclesPerTile;
        return perTile * schedule.slices * ceilDiv(m_output.width(), tile.width) *
               ceilDiv(m_output.height(), tile.height);
    }

    void fillSteps(const StepLister& list, Schedule& schedule) const {
        for (const Box& box : list.boxes) {
            schedule.boxes[schedule.boxCount++] = box;
            for (int step = box.firstStep; step < box.endStep; ++step) {
                const WeightBlock& block = list.steps[step];
                const int pixel = m_y.shift(block.tapY) * schedule.tile.boxWidth + m_x.shift(block.tapX);
                schedule.stepStarts[schedule.stepCount++] = static_cast<uint16_t>(
                    (pixel * box.pixelBytes + 2 * (block.firstChannel - box.firstChannel)) / unit);
            }
        }
    }

    const Tensor& m_output;
    Phases m_y;
    Phases m_x;
    double m_lowestCost = INFINITY;
};

}  // namespace

std::optional<Design> chooseDesign(const ConvolutionProblem& problem) {
    const Window& window = problem.convolution.window;
    const Tensor& source = problem.operands.inputs[0];
    const bool everyMapHasPixels = source.height() >= window.y.stride && source.width() >= window.x.stride;
    if (!everyMapHasPixels || source.channels() > UINT16_MAX) return std::nullopt;
    Designer designer(problem);
    for (const int widestBox : {64, 32, 16}) {
        const StepLister list(problem, widestBox);
        if (list.fits()) designer.consider(list);
    }
    if (designer.best.steps.empty()) return std::nullopt;
    return designer.best;
}

}  // namespace framemill::network::hopper
