// CLIP: vectors for pictures and for texts, in one space.

#include <cmath>

#include "engine/models/heads/embedding.h"
#include "engine/models/heads/text_encoder.h"
#include "engine/models/networks/lazy.h"
#include "engine/vision/mosaic.h"

namespace framemill::models {
namespace {

SpecsByName clipSpecs(const NetworkSet& set) {
    const InputColors colors{.mean = {0.48145466F, 0.4578275F, 0.40821073F},
                             .deviation = {0.26862954F, 0.26130258F, 0.27577711F},
                             .filter = ResizeFilter::Bicubic};
    return {{"image", set.specOf("image", {{.name = "image", .picture = colors}}, {"embedding"})},
            {"text", TextEncoder::specIn(set)}};
}

/// The shorter side fills the input, and the middle is cut out. The rounding is torchvision's.
InputWindow middleSquare(Size picture, int side) {
    const int shorter = std::max(std::min(picture.width, picture.height), 1);
    const auto scaled = [&](int length) { return truncateToInt(double(side) * length / shorter); };
    const auto start = [&](int length) { return -roundToInt((scaled(length) - side) / 2.0); };
    return {start(picture.width), start(picture.height), scaled(picture.width), scaled(picture.height)};
}

class ClipModel : public Model {
public:
    ClipModel(const NetworkSet& set, const SetLoader& loader)
        : m_set(set), m_loader(loader), m_network(loader.load(clipSpecs(set).at("image"))) {}

    Vectors embedImages(std::span<const Image> images, const std::stop_token& stop) const override {
        const int side = pictureSizeOf(m_network->spec()).width;
        std::vector<NetworkInputs> items;
        for (const Image& image : images)
            items.push_back(
                {{"image", PlacedPicture{&sketchOrSelf(image), middleSquare(image.size(), side)}}});
        return vectorsFrom(*m_network, items, stop);
    }

    Vectors embedTexts(const Texts& texts, const std::stop_token& stop) const override {
        return m_texts.get([this] { return std::make_unique<TextEncoder>(m_set, m_loader); })
            .embed(texts, stop);
    }

private:
    const NetworkSet& m_set;
    SetLoader m_loader;
    std::unique_ptr<Network> m_network;
    mutable Lazy<TextEncoder> m_texts;
};

std::unique_ptr<Model> loadClip(const NetworkSet& set, const SetLoader& loader) {
    return std::make_unique<ClipModel>(set, loader);
}

}  // namespace

const Architecture clipArchitecture{"openai-clip", Task::Embedding, "embed", "image", clipSpecs, loadClip};

}  // namespace framemill::models
