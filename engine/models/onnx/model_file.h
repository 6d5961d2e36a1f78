#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "engine/models/onnx/wire.pb.h"

namespace framemill::onnx {

/// An ONNX file's messages, within the limits of docs/reference/limits.md. Throws UnsupportedModel.
class ModelFile {
public:
    explicit ModelFile(std::filesystem::path path);

    const wire::Model& model() const { return *m_model; }
    /// Relative to the model's folder. With those of subgraphs and functions, which only ONNX Runtime reads.
    std::set<std::string> weightFiles() const;
    /// Throws unless they are all in that folder, and long enough.
    void requireWeights() const;

private:
    void parse();
    void require(bool isWithinLimit, std::string_view excess) const;
    void check(const wire::ValueInfo& port) const;
    void check(const wire::Graph& graph);
    void check(const wire::Node& node);
    void check(const wire::Attribute& attribute);
    void check(const wire::SparseTensor& tensor);
    void check(const wire::Tensor& tensor);
    void checkEach(const auto& messages) {
        for (const auto& message : messages) check(message);
    }

    std::filesystem::path m_path;
    google::protobuf::Arena m_arena;
    wire::Model* m_model = google::protobuf::Arena::Create<wire::Model>(&m_arena);
    std::vector<const wire::Tensor*> m_externalTensors;
    int m_nodes = 0;
};

/// Node::captures.
std::vector<std::string> capturesOf(const wire::Node& node);

}  // namespace framemill::onnx
