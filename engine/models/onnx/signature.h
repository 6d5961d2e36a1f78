#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace framemill::onnx {

/// Numbered as in the file format. A file may hold other numbers too.
enum class ElementType : uint8_t {
    Undefined = 0,
    Float32 = 1,
    UInt8 = 2,
    Int8 = 3,
    UInt16 = 4,
    Int16 = 5,
    Int32 = 6,
    Int64 = 7,
    Bool = 9,
    Float16 = 10,
    Float64 = 11,
    UInt32 = 12,
    UInt64 = 13,
    BFloat16 = 16,
};

/// The operator that last changed an output's values, where it tells their range.
enum class FinalActivation : uint8_t { None, Softmax, Sigmoid };

/// An input or output of a model.
struct Port {
    std::string name;
    ElementType type = ElementType::Undefined;
    std::vector<int64_t> shape;                          ///< -1 where an extent is dynamic.
    FinalActivation activation = FinalActivation::None;  ///< Outputs only.
    std::string producer = {};  ///< Outputs only: the last operator that did more than convert the values.
};

}  // namespace framemill::onnx

namespace framemill::models {

/// A suppression that ends a graph, and that only TensorRT's plug-in EfficientNMS can run.
struct PluginSuppression {
    /// The values that go into it.
    std::string boxes;
    std::string scores;
    /// Else centres and sizes.
    bool takesCorners = false;
};

/// What a model takes and gives, and what its exporter wrote about it.
struct ModelSignature {
    std::vector<onnx::Port> inputs;  ///< Without weights that the file also lists as inputs.
    std::vector<onnx::Port> outputs;
    std::map<std::string, std::string> metadata;  ///< The file's metadata_props.
    std::set<std::string> operators;              ///< The types of the graph's nodes.
    std::set<std::string> weightFiles;            ///< External weights, relative to the model's folder.
    std::optional<PluginSuppression> pluginSuppression;
};

/// Reads any ONNX file, whatever its operators. External weights are checked, but not loaded.
/// Throws UnsupportedModel if the file is missing or damaged, or names weights outside its folder.
ModelSignature readSignature(const std::filesystem::path& path);

/// ModelSignature::weightFiles, whether or not they exist. Throws UnsupportedModel if the file is missing or
/// damaged.
std::set<std::string> readWeightFileNames(const std::filesystem::path& path);

}  // namespace framemill::models
