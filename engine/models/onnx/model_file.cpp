#include "engine/models/onnx/model_file.h"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include "engine/base/errors.h"
#include "engine/models/onnx/tensor_reader.h"

namespace framemill::onnx {
namespace {

namespace fs = std::filesystem;

constexpr int mostNodes = 100'000;
constexpr int mostPorts = 10'000;
constexpr int mostAxes = 16;
constexpr size_t longestMetadata = 16 << 20;
constexpr double mostExternalBytes = 0x1p34;

/// Two bytes of a file can make a message of a hundred. This stops reading once the messages have outgrown
/// what lists of weights can account for.
class WatchedFile : public google::protobuf::io::CopyingInputStream {
public:
    WatchedFile(std::ifstream& stream, const google::protobuf::Arena& arena)
        : m_stream(stream), m_arena(arena) {}

    bool hasOutgrown() const { return m_arena.SpaceAllocated() > (256 << 20) + 16 * m_bytesRead; }

    int Read(void* buffer, int size) override {
        if (hasOutgrown()) return -1;
        m_bytesRead += uint64_t(m_stream.read(static_cast<char*>(buffer), size).gcount());
        return m_stream.bad() ? -1 : int(m_stream.gcount());
    }

private:
    std::ifstream& m_stream;
    const google::protobuf::Arena& m_arena;
    uint64_t m_bytesRead = 0;
};

}  // namespace

ModelFile::ModelFile(fs::path path) : m_path(std::move(path)) {
    parse();
    const wire::Graph& graph = m_model->graph();
    // Old exporters list the weights as inputs too.
    require(graph.input_size() - graph.initializer_size() + graph.output_size() <= mostPorts,
            "has more than 10,000 inputs and outputs");
    checkEach(graph.input());
    checkEach(graph.output());
    check(graph);
    for (const wire::Function& function : m_model->functions()) {
        checkEach(function.node());
        checkEach(function.attribute_proto());
    }
    for (const wire::Entry& entry : m_model->metadata_props())
        require(entry.value().size() <= longestMetadata, "has an entry of more than 16 MiB in its metadata");
}

void ModelFile::parse() {
    std::error_code error;
    std::ifstream stream;
    if (fs::is_regular_file(m_path, error)) stream.open(m_path, std::ios::binary);
    if (!stream.is_open()) {
        throw UnsupportedModel(
            fmt::format("The model {} cannot be opened. Check that the file exists and that you may read it.",
                        m_path.string()));
    }
    require(fs::file_size(m_path, error) <= INT32_MAX,
            "takes 2 GiB or more, which needs its weights as external data");
    WatchedFile file(stream, m_arena);
    google::protobuf::io::CopyingInputStreamAdaptor input(&file, 1 << 16);
    const bool isParsed = m_model->ParseFromZeroCopyStream(&input);
    require(!file.hasOutgrown(), "has millions of parts");
    if (!isParsed || stream.bad() || m_model->graph().output().empty() || m_model->opset_import().empty()) {
        throw UnsupportedModel(
            fmt::format("{} is not an ONNX model, or is damaged or cut short. Export or download it again.",
                        m_path.string()));
    }
}

void ModelFile::require(bool isWithinLimit, std::string_view excess) const {
    if (isWithinLimit) return;
    throw UnsupportedModel(fmt::format(
        "The model {} {}. Check that it is the right file, or export it again.", m_path.string(), excess));
}

void ModelFile::check(const wire::ValueInfo& port) const {
    const wire::Shape& shape = port.type().tensor_type().shape();
    double elements = 1;
    for (const wire::Dimension& dimension : shape.dim())
        elements *= std::max(double(dimension.dim_value()), 1.0);
    require(shape.dim_size() <= mostAxes && elements <= INT32_MAX,
            "declares an input or output of more than 16 axes or 2 billion values");
}

void ModelFile::check(const wire::Graph& graph) {
    checkEach(graph.node());
    checkEach(graph.initializer());
    checkEach(graph.sparse_initializer());
}

void ModelFile::check(const wire::Node& node) {
    require(++m_nodes <= mostNodes, "has more than 100,000 nodes");
    checkEach(node.attribute());
}

void ModelFile::check(const wire::Attribute& attribute) {
    check(attribute.t());
    check(attribute.sparse_tensor());
    check(attribute.g());
    checkEach(attribute.tensors());
    checkEach(attribute.sparse_tensors());
    checkEach(attribute.graphs());
}

void ModelFile::check(const wire::SparseTensor& tensor) {
    check(tensor.values());
    check(tensor.indices());
}

void ModelFile::check(const wire::Tensor& tensor) {
    if (isExternal(tensor)) m_externalTensors.push_back(&tensor);
}

std::set<std::string> ModelFile::weightFiles() const {
    std::set<std::string> files;
    for (const wire::Tensor* tensor : m_externalTensors)
        for (const wire::Entry& entry : tensor->external_data())
            if (entry.key() == "location") files.insert(entry.value());
    return files;
}

void ModelFile::requireWeights() const {
    double total = 0;  // Many tensors may name the same bytes, so the files' sizes are no bound.
    for (const wire::Tensor* stored : m_externalTensors) {
        const Tensor tensor = readTensor(*stored, m_path, Weights::CheckOnly);
        auto bytes = double(elementSize(tensor.type));
        for (const int64_t extent : tensor.shape) bytes *= double(extent);
        require((total += bytes) <= mostExternalBytes, "has more than 16 GiB of weights");
    }
}

std::vector<std::string> capturesOf(const wire::Node& node) {
    std::vector<std::string> names;
    for (const wire::Attribute& attribute : node.attribute()) {
        for (const wire::ValueInfo& output : attribute.g().output()) names.push_back(output.name());
        for (const wire::Node& inner : attribute.g().node()) {
            names.insert(names.end(), inner.input().begin(), inner.input().end());
            std::ranges::move(capturesOf(inner), std::back_inserter(names));
        }
    }
    return names;
}

}  // namespace framemill::onnx
