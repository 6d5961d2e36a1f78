#include "engine/models/library/model_check.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <opencv2/core/mat.hpp>

#include "engine/base/os/file.h"
#include "engine/media/image_decoder.h"
#include "engine/models/compiler/compile.h"
#include "engine/models/compiler/split.h"
#include "engine/models/gpu.h"
#include "engine/models/heads/adjusted_model.h"
#include "engine/models/heads/placement.h"
#include "engine/models/library/setting_values.h"
#include "engine/models/model_files.h"

namespace fs = std::filesystem;

namespace framemill::models {
namespace {

using network::LayerComparison;
using network::LayerFault;

constexpr double tolerance = 0.03;

std::vector<float> networkInput(const ModelSpec& spec, const fs::path& picture) {
    const Image image = adjustedImage(spec, {media::readImage(picture), "picture"});
    const cv::Mat pixels = image.readBgr();
    const Size size = spec.info.inputSize;
    std::vector<float> input(size.area() * spec.colors.channels);
    fillNetworkInputOnCpu(
        {pixels.data, pixels.step, pixels.cols, pixels.rows, Placement(spec, image.size()).window()},
        spec.colors, size.width, size.height, input.data());
    return input;
}

/// Of the whole network, or of the part before an operator that the GPU lacks.
network::Plan planForGpu(const fs::path& file, const NetworkSpec& spec) try {
    return network::compile(onnx::readGraph(file), spec);
} catch (const UnsupportedModel&) {
    const std::optional<network::Split> split = network::splitForGpu(spec);
    if (!split) throw;
    return network::compile(onnx::readGraph(file), split->front);
}

/// In NumPy's format 1.0.
void saveTensor(const fs::path& file, const network::Shape& shape, std::span<const float> values) {
    constexpr size_t headerBytes = 246;
    const std::string header =
        fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({},)}}", fmt::join(shape, ", "));
    ReplacingFile saved(file);
    saved.write(
        fmt::format("\x93NUMPY\1{0}{1}{0}{2:<{3}}\n", '\0', char(headerBytes), header, headerBytes - 1));
    saved.write({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
    saved.commit();
}

}  // namespace

const LayerComparison* ModelCheck::firstFault() const {
    const auto found = std::ranges::find_if(
        layers, [](const LayerComparison& layer) { return layer.fault != LayerFault::None; });
    return found == layers.end() ? nullptr : &*found;
}

bool ModelCheck::passes() const {
    return std::ranges::all_of(outputs, [](const LayerComparison& output) {
        return output.fault == LayerFault::None && output.difference <= tolerance;
    });
}

ModelCheck checkModel(const fs::path& network, const fs::path& picture, const ModelCheckOptions& options,
                      const std::stop_token& stop) try {
    if (isManifest(network))
        throw Refusal(network.string() +
                      " is a set of networks. Only a detector or a classifier can be checked.");
    const ModelSpec spec =
        readModelSpec(network, suggestedModelId(network), settingsAsJson(options.settings));
    const std::vector<float> input = networkInput(spec, picture);
    const network::Plan plan = planForGpu(network, spec.network);
    network::NetworkComparison comparison = compareLayers(
        plan, input, options.gpu ? options.gpu->stepThrough(plan) : stepThroughTwins(plan), stop);
    if (!options.tensorFolder.empty()) {
        createFolders(options.tensorFolder);
        saveTensor(options.tensorFolder / "input.npy", plan.inputs.front().view.shape, input);
        for (size_t i = 0; i < plan.outputs.size(); ++i)
            saveTensor(options.tensorFolder / fmt::format("output{}.npy", i), plan.outputs[i].view.shape,
                       comparison.values[i]);
    }
    return {std::move(comparison.layers), std::move(comparison.outputs)};
} catch (const UnsupportedModel& error) {
    throw Refusal(fmt::format("{} cannot be checked, since it would not run on a GPU: {}", network.string(),
                              error.what()));
} catch (const InputError& error) {
    throw Refusal(error.what());
}

}  // namespace framemill::models
