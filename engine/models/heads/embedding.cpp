#include "engine/models/heads/embedding.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <utility>

#include <fmt/ranges.h>

#include "engine/base/errors.h"
#include "engine/models/heads/adjusted_model.h"
#include "engine/models/heads/placement.h"
#include "engine/models/networks/network.h"
#include "engine/models/networks/network_batch.h"
#include "engine/models/onnx/graph.h"

namespace framemill::models {
namespace {

struct LinearLayer {
    std::string input;
    std::string output;
    onnx::ElementType type;
};

/// The types of the constants, and of what is only a converted or transposed one.
std::map<std::string, onnx::ElementType> weightsOf(const onnx::Graph& graph) {
    std::map<std::string, onnx::ElementType> types;
    for (const auto& [name, tensor] : graph.constants) types[name] = tensor.type;
    for (const onnx::Node& node : graph.nodes) {
        const bool copies = node.type == "Cast" || node.type == "Identity" || node.type == "Transpose";
        if (copies && !node.inputs.empty() && !node.outputs.empty() && types.contains(node.inputs[0]))
            types[node.outputs[0]] = onnx::ElementType(node.attribute("to", int64_t(types[node.inputs[0]])));
    }
    return types;
}

/// Goes back from `value` over the activation and the bias.
std::optional<LinearLayer> lastLinearLayer(const onnx::Graph& graph, std::string value) {
    const std::map<std::string, onnx::ElementType> weights = weightsOf(graph);
    std::optional<std::string> logits;
    for (const onnx::Node& node : std::views::reverse(graph.nodes)) {
        if (node.outputs.empty() || node.outputs.front() != value) continue;
        const auto isConstant = [&](size_t input) {
            return input < node.inputs.size() && weights.contains(node.inputs[input]);
        };
        if ((node.type == "Gemm" || node.type == "MatMul") && isConstant(1))
            return LinearLayer{node.inputs[0], logits.value_or(value), weights.at(node.inputs[1])};
        if (logits || node.inputs.empty()) break;
        if (node.type == "Add" && node.inputs.size() == 2 && isConstant(0) != isConstant(1))
            logits = std::exchange(value, node.inputs[isConstant(0) ? 1 : 0]);
        else if (node.type == "Identity" || node.type == "Softmax" || node.type == "Sigmoid" ||
                 node.type == "Cast")
            value = node.inputs.front();
        else
            break;
    }
    return std::nullopt;
}

std::string describePreprocessing(const ModelSpec& spec) {
    const InputColors& colors = spec.colors;
    const Box crop = spec.adjustments.staticCrop.value_or(Box());
    return fmt::format(
        "{}", std::tuple(spec.info.inputSize.width, spec.info.inputSize.height, int(spec.resizeMode),
                         spec.cropFraction, colors.isRgb, int(colors.padding), colors.divisor, colors.mean,
                         colors.deviation, crop.x1, crop.y1, crop.x2, crop.y2, spec.adjustments.grayscale,
                         int(spec.adjustments.contrast)));
}

}  // namespace

NetworkSpec cutShort(const ModelSpec& classifier, Cut cut) {
    NetworkSpec spec = classifier.network;
    const onnx::Graph graph = onnx::readGraph(spec.file);
    const std::optional<LinearLayer> layer = lastLinearLayer(graph, spec.outputs.front());
    if (!layer)
        throw UnsupportedModel(fmt::format(
            "Model '{}' does not end in a linear layer (Gemm or MatMul), so it gives no embeddings. "
            "Use a classifier such as a ResNet or a ViT.",
            classifier.id));
    spec.outputs = {cut == Cut::Features ? layer->input : layer->output};
    spec.part =
        onnx::Part{graph.signature.inputs, {onnx::Port{.name = spec.outputs.front(), .type = layer->type}}};
    return spec;
}

Embeddings embeddingsOf(const ModelSpec& classifier, const Network& network, std::span<const Image> images,
                        const std::stop_token& stop) {
    std::vector<Image> adjusted;
    std::vector<NetworkInputs> items;
    adjusted.reserve(images.size());  // the items point into it
    for (const Image& image : images) {
        const Image& picture = adjusted.emplace_back(adjustedImage(classifier, image));
        items.emplace_back().emplace(network.spec().inputs.front().name,
                                     PlacedPicture{&picture, Placement(classifier, picture.size()).window()});
    }
    return {vectorsFrom(network, items, stop), describePreprocessing(classifier)};
}

Vectors vectorsFrom(const Network& network, std::span<const NetworkInputs> items,
                    const std::stop_token& stop) {
    Vectors vectors(items.size());
    const auto read = [&](NetworkBatch& batch, size_t first) {
        const std::vector<Tensor> outputs = batch.copyOutput(0);
        for (int slot = 0; slot < batch.items; ++slot) {
            const std::vector<float>& vector = vectors[first + slot] = outputs[slot].values();
            if (!std::ranges::all_of(vector, [](float number) { return std::isfinite(number); }))
                batch.reject(slot, "embedding");
        }
    };
    network.forEachBatch(items, read, stop);
    return vectors;
}

}  // namespace framemill::models
