// SAM 2: an encoder that runs once for each picture, and a decoder that runs once for each of its prompts.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/models/heads/architectures.h"
#include "engine/models/heads/placement.h"
#include "engine/models/networks/lazy.h"
#include "engine/models/networks/network.h"
#include "engine/models/networks/network_batch.h"
#include "engine/vision/mosaic.h"

namespace framemill::models {
namespace {

/// Each one's features take 16 MB until its prompts are done.
constexpr int mostEncodedPictures = 8;

/// A box is its two corners. Every prompt ends in a point that stands for none.
constexpr float firstCornerLabel = 2, secondCornerLabel = 3, noPointLabel = 4;
constexpr int pointsOfBox = 3, pointsOfNoPrompt = 2;

enum DecoderOutput : size_t { MaskLogits, MaskQualities, MaskPeaks, RowAreas };

NetworkSpec decoderSpec(const NetworkSet& set, int points) {
    return set.specOf("decoder",
                      {{.name = "points", .shape = {1, points, 2}}, {.name = "labels", .shape = {1, points}}},
                      {"masks", "quality", "peaks", "row_areas"});
}

SpecsByName sam2Specs(const NetworkSet& set) {
    const InputColors colors{.mean = {0.485F, 0.456F, 0.406F},
                             .deviation = {0.229F, 0.224F, 0.225F},
                             .filter = ResizeFilter::Antialiased};
    return {{"encoder", set.specOf("encoder", {{.name = "image", .picture = colors}})},
            {"decoder", decoderSpec(set, pointsOfBox)}};
}

/// The first mask is the single proposal. It counts only if its area hardly depends on the threshold:
/// `rowAreas` has its rows' areas above a slightly higher one, and then above a slightly lower one.
int chosenProposal(const std::vector<float>& qualities, const std::vector<float>& rowAreas) {
    constexpr float leastStability = 0.98F;
    const auto middle = rowAreas.begin() + std::ssize(rowAreas) / 2;
    const float certain = std::accumulate(rowAreas.begin(), middle, 0.F);
    if (!rowAreas.empty() && certain >= leastStability * std::accumulate(middle, rowAreas.end(), 0.F))
        return 0;
    return int(std::max_element(qualities.begin() + 1, qualities.end()) - qualities.begin());
}

/// The cells from the first to the last whose peak is above 0, and all that a pixel mixes with those.
MaskAxis axisAroundPeaks(std::span<const float> peaks, int pictureLength) {
    const auto isInside = [](float peak) { return peak > 0; };
    const int length = int(peaks.size()), margin = 2 + 2 * length / pictureLength;
    const int first = int(std::ranges::find_if(peaks, isInside) - peaks.begin());
    if (first == length) return {};
    const int last = int(peaks.rend() - std::find_if(peaks.rbegin(), peaks.rend(), isInside));
    const int start = std::max(first - margin, 0), end = std::min(last + margin, length);
    const auto pixelStart = int(int64_t{start} * pictureLength / length);
    const auto pixelEnd = int((int64_t{end} * pictureLength + length - 1) / length);
    return {0, length, pictureLength, start, end - start, pixelStart, pixelEnd - pixelStart};
}

/// Prompts of one length, and where their masks go.
struct Prompts {
    std::vector<NetworkInputs> items;
    std::vector<Size> pictures;
    std::vector<PromptedMask*> results;

    void add(const NetworkOutputs& features, std::vector<float> points, std::vector<float> labels,
             Size picture, PromptedMask& result) {
        const int64_t count = std::ssize(labels);
        NetworkInputs& item = items.emplace_back(features.begin(), features.end());
        item.emplace("points", Tensor({1, count, 2}, std::move(points)));
        item.emplace("labels", Tensor({1, count}, std::move(labels)));
        pictures.push_back(picture);
        results.push_back(&result);
    }
};

MaskHead proposalsIn(const NetworkBatch& batch, const NetworkSpec& decoder) {
    const OutputTensor& masks = batch.outputs[MaskLogits];
    requireFit(masks.shape.size() == 4 && masks.shape[1] > 1 &&
                   masks.strides[2] == masks.shape[3] * masks.strides[3],
               decoder);
    const int64_t items = masks.shape[0], count = masks.shape[1], height = masks.shape[2],
                  width = masks.shape[3];
    requireFit(batch.outputs[MaskQualities].shape == Shape{items, count} &&
                   batch.outputs[MaskPeaks].shape == Shape{items, count, width + height},
               decoder);
    return {.prototypes = {masks.data, masks.isHalf, int(height * width), int(count), masks.strides[0],
                           masks.strides[3], masks.strides[1]},
            .gridWidth = int(width),
            .gridHeight = int(height)};
}

void decodePrompts(const Network& decoder, const Prompts& prompts, Proposal proposal,
                   const std::stop_token& stop) {
    const auto read = [&](NetworkBatch& batch, size_t first) {
        const MaskHead head = proposalsIn(batch, decoder.spec());
        const std::vector<Tensor> allQualities = batch.copyOutput(MaskQualities),
                                  allPeaks = batch.copyOutput(MaskPeaks);
        const std::vector<Tensor> areas =
            proposal == Proposal::Single ? batch.copyOutput(RowAreas) : std::vector<Tensor>();
        std::vector<MaskPlan> plans;
        for (int slot = 0; slot < batch.items; ++slot) {
            const std::vector<float> qualities = allQualities[slot].values(), peaks = allPeaks[slot].values();
            const auto isNumber = [](float value) { return std::isfinite(value); };
            if (!std::ranges::all_of(qualities, isNumber) || !std::ranges::all_of(peaks, isNumber))
                batch.reject(slot, "masks");
            const int row =
                chosenProposal(qualities, areas.empty() ? std::vector<float>() : areas[slot].values());
            const auto own = std::span(peaks).subspan(size_t(row) * (head.gridWidth + head.gridHeight));
            const Size picture = prompts.pictures[first + slot];
            MaskPlan& plan = plans.emplace_back(
                MaskPlan{.image = slot,
                         .row = row,
                         .x = axisAroundPeaks(own.first(head.gridWidth), picture.width),
                         .y = axisAroundPeaks(own.subspan(head.gridWidth, head.gridHeight), picture.height)});
            if (plan.cellCount() == 0) plan.x = plan.y = {};
            prompts.results[first + slot]->quality = qualities[row];
        }
        std::vector<std::vector<uint32_t>> words = batch.makeMasks(head, plans);
        for (int slot = 0; slot < batch.items; ++slot)
            prompts.results[first + slot]->mask = toMask(plans[slot], std::move(words[slot]));
    };
    decoder.forEachBatch(prompts.items, read, stop);
}

class Sam2Model : public Model {
public:
    Sam2Model(const NetworkSet& set, const SetLoader& loader)
        : m_set(set),
          m_loader(loader),
          m_encoder(loader.load(sam2Specs(set).at("encoder"))),
          m_boxDecoder(loader.load(decoderSpec(set, pointsOfBox))),
          m_input(pictureSizeOf(m_encoder->spec())) {}

    std::vector<std::vector<PromptedMask>> outline(std::span<const Image> images,
                                                   std::span<const std::vector<Box>> boxes, Proposal proposal,
                                                   const std::stop_token& stop) const override {
        std::vector<std::vector<PromptedMask>> results(images.size());
        for (size_t next = 0; next < images.size();) {
            const size_t count =
                std::min<size_t>(images.size() - next, std::min(m_loader.maxBatch(), mostEncodedPictures));
            Prompts boxed, bare;
            for (const NetworkOutputs& features : encode(images.subspan(next, count), stop)) {
                const Size size = images[next].size();
                results[next].resize(std::max<size_t>(boxes[next].size(), 1));
                auto result = results[next].begin();
                if (boxes[next].empty())
                    bare.add(features, {0, 0, 0, 0}, {noPointLabel, noPointLabel}, size, *result);
                for (const Box& box : boxes[next])
                    boxed.add(features, pointsOf(box, size),
                              {firstCornerLabel, secondCornerLabel, noPointLabel}, size, *result++);
                ++next;
            }
            decodePrompts(*m_boxDecoder, boxed, proposal, stop);
            const auto loadBare = [this] { return m_loader.load(decoderSpec(m_set, pointsOfNoPrompt)); };
            if (!bare.items.empty()) decodePrompts(m_bareDecoder.get(loadBare), bare, proposal, stop);
        }
        return results;
    }

private:
    std::vector<NetworkOutputs> encode(std::span<const Image> images, const std::stop_token& stop) const {
        std::vector<NetworkInputs> items;
        for (const Image& image : images)
            items.push_back(
                {{"image", PlacedPicture{&sketchOrSelf(image), {0, 0, m_input.width, m_input.height}}}});
        return m_encoder->run(items, stop);
    }

    /// As shares of the sides, in the middle of the input's pixels.
    std::vector<float> pointsOf(const Box& box, Size picture) const {
        const auto across = [&](double x) { return float(x / picture.width + 0.5 / m_input.width); };
        const auto down = [&](double y) { return float(y / picture.height + 0.5 / m_input.height); };
        return {across(box.x1), down(box.y1), across(box.x2), down(box.y2), 0, 0};
    }

    const NetworkSet& m_set;
    SetLoader m_loader;
    std::unique_ptr<Network> m_encoder;
    std::unique_ptr<Network> m_boxDecoder;
    mutable Lazy<Network> m_bareDecoder;
    Size m_input;
};

std::unique_ptr<Model> loadSam2(const NetworkSet& set, const SetLoader& loader) {
    return std::make_unique<Sam2Model>(set, loader);
}

}  // namespace

const Architecture sam2Architecture{"sam2", Task::Outlining, "outline", "encoder", sam2Specs, loadSam2};

}  // namespace framemill::models
