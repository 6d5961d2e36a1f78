#pragma once

#include <filesystem>

#include "engine/models/compiler/compile.h"
#include "engine/models/heads/model_spec.h"

namespace framemill::models {

/// Compiles a file as a detector's would be, whatever its outputs are.
inline network::Plan compileForPictures(const std::filesystem::path& file, int width, int height,
                                        const network::CompileLimits& limits = {}) {
    onnx::Graph graph = onnx::readGraph(file);
    const std::vector<onnx::Port>& ports = graph.signature.inputs;
    const bool isGrey = !ports.empty() && ports[0].shape.size() > 1 && ports[0].shape[1] == 1;
    const NetworkSpec spec =
        completeSpec({.id = "model",
                      .file = file,
                      .inputs = pictureInputs(graph.signature, {width, height}, {.channels = isGrey ? 1 : 3}),
                      .mayLeaveSuppression = true},
                     graph.signature);
    return network::compile(std::move(graph), spec, limits);
}

}  // namespace framemill::models
