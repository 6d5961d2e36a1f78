#include "engine/models/networks/network_spec.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/errors.h"

namespace framemill::models {
namespace {

[[noreturn]] void refuseSpec(const NetworkSpec& spec, const std::string& fault) {
    throw UnsupportedModel(fmt::format("Model '{}' {}. Check that {} is the right file, or export it again.",
                                       spec.id, fault, spec.file.string()));
}

/// A file need not state a shape at all.
bool allows(const onnx::Port& port, const Shape& shape) {
    const auto fits = [](int64_t stated, int64_t extent) { return stated < 0 || stated == extent; };
    return port.shape.empty() || std::ranges::equal(port.shape, shape, fits);
}

bool suitsPictures(const InputSpec& input, const InputColors& colors) {
    using enum onnx::ElementType;
    const bool holdsLevels = input.type == Float32 || input.type == Float16 || input.type == UInt8;
    return holdsLevels && input.shape.size() == 4 && input.shape[1] == colors.channels;
}

InputSpec completeInput(const NetworkSpec& spec, const onnx::Port& port) {
    const auto given = std::ranges::find(spec.inputs, port.name, &InputSpec::name);
    InputSpec input = given == spec.inputs.end() ? InputSpec{.name = port.name} : *given;
    input.type = port.type;
    if (input.picture) input.axes = PictureAxes::of(port.shape);
    if (input.shape.empty() && !port.shape.empty()) {
        input.shape = input.axes.toOurs(port.shape);
        input.shape[0] = std::max<int64_t>(input.shape[0], 1);
    }
    if (std::ranges::any_of(input.shape, [](int64_t extent) { return extent <= 0; }))
        refuseSpec(spec,
                   fmt::format("leaves the shape of its input '{}' open, as {}", port.name, port.shape));
    if (!allows(port, input.fileShape()))
        refuseSpec(spec, fmt::format("takes its input '{}' as {}, not {}", port.name, port.shape,
                                     input.fileShape()));
    if (input.picture && !suitsPictures(input, *input.picture))
        refuseSpec(spec,
                   fmt::format("does not take its input '{}' as a picture of floats or bytes", port.name));
    return input;
}

}  // namespace

PictureAxes PictureAxes::of(const Shape& stated) {
    if (stated.size() != 3 && stated.size() != 4) return {};
    const auto holdsChannels = [](int64_t extent) { return extent == 1 || extent == 3; };
    return {.hasBatch = stated.size() == 4,
            .isChannelsLast = !holdsChannels(stated[stated.size() - 3]) && holdsChannels(stated.back())};
}

Shape PictureAxes::toOurs(Shape stated) const {
    if (!hasBatch) stated.insert(stated.begin(), 1);
    if (isChannelsLast) std::rotate(stated.begin() + 1, stated.end() - 1, stated.end());
    return stated;
}

Shape PictureAxes::toFile(Shape ours) const {
    if (ours.size() != 4) return ours;
    if (isChannelsLast) std::rotate(ours.begin() + 1, ours.begin() + 2, ours.end());
    if (!hasBatch) ours.erase(ours.begin());
    return ours;
}

int NetworkSpec::fileBatch() const {
    int64_t batch = 1;
    for (const InputSpec& input : inputs)
        if (input.picture) batch = std::max(batch, input.shape[0]);
    return int(batch);
}

NetworkSpec completeSpec(NetworkSpec spec, const ModelSignature& signature) {
    for (const InputSpec& input : spec.inputs)
        if (std::ranges::count(signature.inputs, input.name, &onnx::Port::name) == 0)
            refuseSpec(spec, fmt::format("has no input '{}'", input.name));
    for (const std::string& name : spec.outputs)
        if (std::ranges::count(signature.outputs, name, &onnx::Port::name) == 0)
            refuseSpec(spec, fmt::format("has no output '{}'", name));

    std::vector<InputSpec> inputs;
    inputs.reserve(signature.inputs.size());
    for (const onnx::Port& port : signature.inputs) inputs.push_back(completeInput(spec, port));
    spec.inputs = std::move(inputs);
    if (spec.outputs.empty())
        for (const onnx::Port& port : signature.outputs) spec.outputs.push_back(port.name);

    const auto isFromItems = [](const InputSpec& input) { return input.constant.empty(); };
    if (spec.fileBatch() > 1 && std::ranges::count_if(spec.inputs, isFromItems) > 1)
        refuseSpec(spec, "has several inputs, and so needs a batch of 1 or a dynamic one");
    if (spec.fileBatch() > 1 && spec.lacksBatchAxis)
        refuseSpec(spec,
                   "lists the objects of all pictures together, and so needs a batch of 1 or a dynamic one");
    return spec;
}

}  // namespace framemill::models
