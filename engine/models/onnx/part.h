#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "engine/models/onnx/signature.h"

namespace framemill::onnx {

struct Graph;

/// The nodes of a file's graph that lie between some of its values.
struct Part {
    std::vector<Port> inputs;
    /// Their shapes may be left empty.
    std::vector<Port> outputs;
    /// The results of Shape nodes whose inputs lie before the part.
    std::map<std::string, std::vector<int64_t>> shapes = {};
};

/// Makes `graph` that part of itself.
void keepOnly(Graph& graph, const Part& part);

/// The part as the bytes of an ONNX file. External weights stay where they are. Throws UnsupportedModel.
std::string serializedPart(const std::filesystem::path& file, const Part& part);

}  // namespace framemill::onnx
