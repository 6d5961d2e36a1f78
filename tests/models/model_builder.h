#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "engine/models/onnx/graph.h"

namespace framemill::models {

/// Puts an ONNX file together for a test. Values are known by the names that the methods return.
class ModelBuilder {
public:
    using Integers = std::vector<int64_t>;
    using Names = std::vector<std::string>;
    using Attributes = std::map<std::string, onnx::Attribute>;

    /// The model takes one input, `image`; -1 makes an extent dynamic.
    explicit ModelBuilder(const Integers& inputShape, int64_t operatorSet = 17,
                          onnx::ElementType type = onnx::ElementType::Float32);

    /// The model has no input yet.
    ModelBuilder() { m_graph.operatorSet = 17; }

    static constexpr const char* image = "image";

    std::string floatInput(const std::string& name, const Integers& shape);
    void integerInput(const std::string& name, const Integers& shape);

    std::string add(const std::string& type, const Names& inputs, const Attributes& attributes = {});
    Names addWithOutputs(size_t count, const std::string& type, const Names& inputs,
                         const Attributes& attributes);

    std::string floats(const std::vector<float>& values, const Integers& shape);
    std::string scalar(float value) { return floats({value}, {}); }
    std::string integers(const Integers& values, const Integers& shape);
    std::string integers(const Integers& values) { return integers(values, {std::ssize(values)}); }
    /// Of Int8 or UInt8.
    std::string bytes(onnx::ElementType type, const Integers& values, const Integers& shape);
    /// Seeded, and uniform between the bounds.
    std::string random(const Integers& shape, float low, float high);
    /// FP32 values that the file only points to.
    std::string external(const Integers& shape, const std::string& location, int offset);

    /// An FP32 output; the rank is declared if it is given.
    void output(const std::string& value, size_t rank = 0);
    /// An output under a name of its own, with its shape declared.
    void namedOutput(const std::string& name, const std::string& value, const Integers& shape,
                     onnx::ElementType type = onnx::ElementType::Float32);
    void setMetadata(const std::string& key, const std::string& value);
    void save(const std::filesystem::path& path) const;

private:
    std::string newName();

    onnx::Graph m_graph;
    std::map<std::string, std::pair<std::string, int>> m_externals;
    unsigned m_nameCount = 0;
};

}  // namespace framemill::models
