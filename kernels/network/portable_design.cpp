#include <algorithm>
#include <cmath>
#include <numeric>

#include "kernels/cuda_check.h"
#include "kernels/network/portable_convolution.h"

namespace framemill::network::portable {
namespace {

/// Which taps along one axis read the same box: every `period`th, each `shift` pixels further on.
struct Sharing {
    int size;
    int period;
    int shift;

    static Sharing of(const Slide& slide, bool sharesHalo) {
        const int common = std::gcd(slide.stride, slide.dilation);
        return {slide.size, sharesHalo ? std::min(slide.stride / common, slide.size) : slide.size,
                slide.dilation / common};
    }

    int offset(int tap) const { return tap / period * shift; }
    int halo() const { return offset(size - 1); }
};

struct Box {
    WeightBlock origin;
    BoxAction action;
    std::vector<WeightBlock> steps;
};

/// A problem's boxes, of so many channels each. Steps whose weights are all zero are left out.
class BoxList {
public:
    BoxList(const ConvolutionProblem& problem, int channels, bool sharesHalo)
        : channels(channels),
          y(Sharing::of(problem.convolution.window.y, sharesHalo)),
          x(Sharing::of(problem.convolution.window.x, sharesHalo)) {
        const WeightReader reader(problem);
        for (int source = 0; source < problem.convolution.sourceCount(problem.operands); ++source) {
            for (int phase = 0; phase < y.period * x.period; ++phase) {
                for (int channel = 0; channel < problem.operands.inputs[source].channels();
                     channel += channels)
                    add(reader, {source, phase / x.period, phase % x.period, channel});
            }
        }
        if (boxes.empty()) boxes.push_back({{}, BoxAction::Move, {WeightBlock{}}});
        for (const Box& box : boxes) {
            const auto count = static_cast<int>(box.steps.size());
            steps += count;
            mostSteps = std::max(mostSteps, count);
        }
    }

    int channels;
    Sharing y;
    Sharing x;
    std::vector<Box> boxes;
    int steps = 0;
    int mostSteps = 0;

private:
    void add(const WeightReader& reader, const WeightBlock& origin) {
        WeightBlock before = origin;
        before.firstChannel -= channels;
        const bool follows = !boxes.empty() && boxes.back().origin == before;
        Box box{origin, follows ? BoxAction::NextChannels : BoxAction::Move, {}};
        for (int tapY = origin.tapY; tapY < y.size; tapY += y.period) {
            for (int tapX = origin.tapX; tapX < x.size; tapX += x.period) {
                for (int channel = 0; channel < channels; channel += stepDepth) {
                    const WeightBlock step{origin.source, tapY, tapX, origin.firstChannel + channel};
                    if (!reader.isZero(step)) box.steps.push_back(step);
                }
            }
        }
        if (!box.steps.empty()) boxes.push_back(std::move(box));
    }
};

/// A Design without its lists.
struct Candidate {
    const BoxList* list = nullptr;
    size_t variant = 0;
    Schedule schedule;
    int blocks = 0;  ///< On a multiprocessor.
    int chunkSteps = 0;

    int pixels() const { return warps / schedule.warpsAcross * variants[variant].fragments * fragmentPixels; }
    int width() const { return schedule.warpsAcross * variants[variant].width; }
    int64_t sharedBytes() const {
        return 2 * schedule.boxBytes + (schedule.keepsWeights() ? int64_t{list->steps} * schedule.stepBytes
                                                                : 2 * schedule.chunkBytes);
    }
};

class Designer {
public:
    Designer(const ConvolutionProblem& problem, SharedMemory memory)
        : m_output(problem.operands.output),
          m_rows(rowsPerImage(problem.convolution.window, problem.operands)),
          m_memory(memory) {
        for (int source = 0; source < problem.convolution.sourceCount(problem.operands); ++source)
            m_splitsGroups |= problem.operands.inputs[source].channels() % channelGroup != 0;
    }

    void consider(const BoxList& list) {
        if (m_splitsGroups && list.channels > stepDepth) return;
        for (size_t variant = 0; variant < std::size(variants); ++variant) {
            for (int across = 1; across <= warps; across *= 2) {
                Candidate candidate{&list, variant, {.warpsAcross = across, .splitsGroups = m_splitsGroups}};
                candidate.schedule.stepBytes = candidate.width() * stepDepth * 2;
                if (shapeTile(candidate)) considerCrowding(candidate);
            }
        }
    }

    Candidate best;

private:
    /// Picks the tile that wastes the fewest pixels, in the map and in its halo. False if its box is too
    /// large.
    bool shapeTile(Candidate& candidate) const {
        constexpr double costOfBoxPixel = 0.15;
        constexpr double costOfConflicts = 0.1;
        const BoxList& list = *candidate.list;
        const int pixels = candidate.pixels();
        Schedule& schedule = candidate.schedule;
        double lowest = INFINITY;
        for (int width = std::min(pixels, m_output.width()); width > 0; --width) {
            const int height = pixels / width;
            const double box = double(width + list.x.halo()) * (height + list.y.halo());
            if (box > boxPixelsPerThread * threads) continue;
            // Eight pixels that run over the end of a row meet in the banks.
            const double conflicts = list.x.halo() % 8 == 0 ? 0 : (8.0 - std::gcd(width, 8)) / width;
            const double cost = (pixels * (1 + costOfConflicts * conflicts) + costOfBoxPixel * box) *
                                ceilDiv(m_output.width(), width) / height;
            if (cost >= lowest * 0.999) continue;
            lowest = cost;
            schedule.tileWidth = width;
            schedule.tileHeight = height;
        }
        if (schedule.tileWidth == 0) return false;
        schedule.boxWidth = schedule.tileWidth + list.x.halo();
        schedule.boxHeight = schedule.tileHeight + list.y.halo();
        schedule.pixelBytes = 2 * list.channels;
        schedule.boxBytes =
            ceilDiv(schedule.boxWidth * schedule.boxHeight * schedule.pixelBytes, lineBytes) * lineBytes;
        return true;
    }

    /// A block is never alone on its multiprocessor, since another must multiply while it copies or finishes.
    void considerCrowding(Candidate candidate) {
        for (candidate.blocks = 2; candidate.blocks <= variants[candidate.variant].blocks;
             ++candidate.blocks) {
            if (!fitWeights(candidate)) continue;
            const double cost = estimateCycles(candidate);
            if (cost >= m_lowestCost) continue;
            m_lowestCost = cost;
            best = candidate;
        }
    }

    /// Keeps all weights in shared memory if they fit, or else makes the chunks as long as can be.
    bool fitWeights(Candidate& candidate) const {
        const BoxList& list = *candidate.list;
        Schedule& schedule = candidate.schedule;
        const auto fits = [&](int chunkSteps, bool keepsWeights) {
            candidate.chunkSteps = chunkSteps;
            schedule.chunkBytes = keepsWeights ? 0 : chunkSteps * schedule.stepBytes;
            return candidate.sharedBytes() <= m_memory.forEachOf(candidate.blocks);
        };
        const int longest = std::min(list.mostSteps, maxChunkSteps);
        if (fits(longest, true)) return true;
        for (int steps = longest; steps > 0; --steps) {
            if (fits(steps, false))
                return fits(ceilDiv(list.mostSteps, ceilDiv(list.mostSteps, steps)), false);
        }
        return false;
    }

    /// Of one multiprocessor. The rates are fitted to Hopper's times for the layers of eight networks, with
    /// a penalty on wasted products, since those are what a GeForce waits for.
    double estimateCycles(const Candidate& candidate) const {
        constexpr double productsPerCycle = 90 * stepDepth;
        constexpr double cacheBytesPerCycle = 35;
        constexpr double cyclesPerBoxPixel = 1.75;
        constexpr double imagesPerMultiprocessor = 0.85;
        const Schedule& schedule = candidate.schedule;
        const BoxList& list = *candidate.list;
        const double steps = list.steps;
        const double multiplying =
            steps * stepDepth * candidate.pixels() * candidate.width() / productsPerCycle;
        const double fetching =
            static_cast<double>(list.boxes.size()) * schedule.boxWidth * schedule.boxHeight *
                (cyclesPerBoxPixel + schedule.pixelBytes / cacheBytesPerCycle) +
            (schedule.keepsWeights() ? 0 : steps * schedule.stepBytes / cacheBytesPerCycle);
        // They overlap, but not perfectly.
        const double perItem = std::hypot(multiplying, fetching, estimateWarpCycles(candidate));
        const double itemsPerImage = static_cast<double>(m_rows) / schedule.tileHeight *
                                     ceilDiv(m_output.width(), schedule.tileWidth) *
                                     ceilDiv(m_output.channels(), candidate.width());
        // The last item leaves others idle, which speaks for small ones where the map is small.
        return perItem * (itemsPerImage * imagesPerMultiprocessor + 1);
    }

    /// What a warp's own instructions for an item take, less what other blocks hide of that.
    static double estimateWarpCycles(const Candidate& candidate) {
        constexpr double cyclesPerProduct = 6;
        constexpr double cyclesPerLoad = 25;
        constexpr double cyclesPerChunk = 280;
        constexpr double cyclesPerSum = 48;
        constexpr double cyclesPerItem = 700;
        constexpr double busyShare = 0.625;
        const Variant& variant = variants[candidate.variant];
        const int products = variant.fragments * variant.width / 8;
        const int loads = variant.fragments + variant.width / 16;
        const int sums = variant.fragments * variant.width / 2;
        int chunks = 0;
        for (const Box& box : candidate.list->boxes)
            chunks += ceilDiv(static_cast<int>(box.steps.size()), candidate.chunkSteps);
        const double cycles = candidate.list->steps * (products * cyclesPerProduct + loads * cyclesPerLoad) +
                              chunks * cyclesPerChunk + sums * cyclesPerSum + cyclesPerItem;
        return cycles * std::hypot(busyShare, 1.0 / candidate.blocks);
    }

    const Tensor& m_output;
    int m_rows;
    SharedMemory m_memory;
    bool m_splitsGroups = false;
    double m_lowestCost = INFINITY;
};

void addBox(Design& design, const Box& box, const Candidate& candidate, const Window& window) {
    const BoxList& list = *candidate.list;
    const auto count = static_cast<int>(box.steps.size());
    const int parts = ceilDiv(count, candidate.chunkSteps);
    auto step = box.steps.begin();
    for (int part = 0; part < parts; ++part) {
        Chunk chunk{.weightStart = static_cast<int>(design.steps.size()) * design.schedule.stepBytes,
                    .stepCount = (count + part) / parts,
                    .action = part == 0 ? box.action : BoxAction::Keep,
                    .source = box.origin.source,
                    .firstChannel = box.origin.firstChannel,
                    .y = window.y.source(0, box.origin.tapY),
                    .x = window.x.source(0, box.origin.tapX)};
        for (int& start : std::span(chunk.stepStarts, chunk.stepCount)) {
            const int pixel =
                list.y.offset(step->tapY) * design.schedule.boxWidth + list.x.offset(step->tapX);
            start = pixel * design.schedule.pixelBytes + 2 * (step->firstChannel - chunk.firstChannel);
            design.steps.push_back(*step++);
        }
        design.chunks.push_back(chunk);
    }
}

Design complete(const Candidate& candidate, const Window& window) {
    Design design{candidate.variant, candidate.schedule, candidate.blocks,
                  static_cast<int>(candidate.sharedBytes())};
    for (const Box& box : candidate.list->boxes) addBox(design, box, candidate, window);
    return design;
}

}  // namespace

int rowsPerImage(const Window& window, const Operands& operands) {
    const Slide& slide = window.y;
    const int rows = operands.output.height();
    const int reached =
        std::max(slide.padding + operands.inputs[0].height(), slide.source(rows - 1, slide.size - 1) + 1);
    return std::max(rows, ceilDiv(reached, slide.stride));
}

Design chooseDesign(const ConvolutionProblem& problem, SharedMemory memory) {
    Designer designer(problem, memory);
    std::vector<BoxList> lists;
    // A box for each tap always fits, however far apart the taps are.
    for (const bool sharesHalo : {true, false}) {
        for (const int channels : {16, 32, 64}) lists.emplace_back(problem, channels, sharesHalo);
        if (problem.convolution.window.taps() == 1) break;
    }
    for (const BoxList& list : lists) designer.consider(list);
    return complete(designer.best, problem.convolution.window);
}

}  // namespace framemill::network::portable
