#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "engine/models/onnx/signature.h"

namespace framemill::onnx {

/// Bytes in one element; 0 for a type that is not in ElementType.
size_t elementSize(ElementType type);

/// A constant. Where the type is known, `bytes` holds exactly its elements, row by row.
struct Tensor {
    ElementType type = ElementType::Undefined;
    std::vector<int64_t> shape;
    std::string bytes;
};

/// Subgraphs and lists of strings or tensors are read as std::monostate.
using Attribute = std::variant<std::monostate, int64_t, float, std::string, Tensor, std::vector<int64_t>,
                               std::vector<float>>;

struct Node {
    std::string name;
    std::string type;                 ///< "Conv"; outside the standard domain, "domain.Name".
    std::vector<std::string> inputs;  ///< An empty name is an optional input left out.
    std::vector<std::string> outputs;
    std::map<std::string, Attribute> attributes;
    /// All that its subgraphs read, and so also what they take from the graph around them.
    std::vector<std::string> captures = {};

    /// The attribute, or `fallback` if the node has none of that name and type.
    template <class T>
    T attribute(const std::string& key, const T& fallback) const {
        const auto found = attributes.find(key);
        const T* value = found == attributes.end() ? nullptr : std::get_if<T>(&found->second);
        return value != nullptr ? *value : fallback;
    }
};

struct Graph {
    models::ModelSignature signature;
    int64_t operatorSet = 0;  ///< Version of the standard operators.
    std::vector<Node> nodes;  ///< In the file's order, in which a value is made before its use.
    std::map<std::string, Tensor> constants;  ///< Initialisers, and the values of Constant nodes.
};

/// Reads a model and its weights. Throws UnsupportedModel if the file is missing or damaged, or if its
/// external weights are missing, too short or outside its folder.
Graph readGraph(const std::filesystem::path& path);

}  // namespace framemill::onnx
