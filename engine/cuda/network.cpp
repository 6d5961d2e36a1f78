#include "engine/cuda/network.h"

#include <algorithm>
#include <bit>
#include <map>
#include <stdexcept>

#include "engine/cuda/network_program.h"
#include "engine/models/compiler/compile.h"

namespace framemill::cuda {
namespace {

/// The next batch size that has a graph: at most an eighth more, or four images.
int nextBucket(int size) {
    if (size < 8) return size + 1;
    return size + std::max(4, static_cast<int>(std::bit_floor(static_cast<unsigned>(size)) / 8));
}

NetworkOutput describeOutput(const std::string& name, const network::Tensor& tensor, int capacity) {
    NetworkOutput output{
        name,
        tensor.data,
        tensor.type == network::DataType::Float16 ? onnx::ElementType::Float16 : onnx::ElementType::Float32,
        {tensor.shape, tensor.shape + tensor.rank},
        {tensor.strides, tensor.strides + tensor.rank}};
    output.shape.front() = capacity;
    output.strides.front() = tensor.imageBytes / network::byteSize(tensor.type);
    return output;
}

}  // namespace

Network::Network(const std::filesystem::path& path, Size inputSize)
    : m_inputSize(inputSize),
      m_program(std::make_unique<network::Program>(
          network::compile(onnx::readGraph(path), inputSize.width, inputSize.height))) {}

Network::~Network() = default;

const std::optional<onnx::Suppression>& Network::suppression() const {
    return m_program->plan().suppression;
}

size_t Network::bytesPerImage() const {
    return static_cast<size_t>(m_program->plan().arenaBytes);
}

struct NetworkRunner::State {
    int capacity;
    cudaStream_t stream;
    DeviceBuffer<std::byte> arena;
    void* input = nullptr;
    std::vector<NetworkOutput> outputs;
    std::map<int, network::LaunchGraph> graphs;  ///< By batch size.
};

NetworkRunner::NetworkRunner(const Network& network, int capacity, cudaStream_t stream) {
    if (capacity < 1 || capacity > maxCapacity)
        throw std::invalid_argument("A runner's capacity is out of range.");
    m_state = std::make_unique<State>(capacity, stream,
                                      DeviceBuffer<std::byte>(network.bytesPerImage() * capacity, stream));
    // A batch is rounded up to its graph's size, and the images beyond it should be defined too.
    checkCuda(cudaMemsetAsync(m_state->arena.data(), 0, m_state->arena.size(), stream));

    const network::Program& program = *network.m_program;
    const network::Plan& plan = program.plan();
    const network::Memory memory = program.memory(m_state->arena.data(), capacity);
    m_state->input = plan.bind(plan.input, memory).data;
    for (const network::PlanOutput& output : plan.outputs)
        m_state->outputs.push_back(describeOutput(output.name, plan.bind(output.view, memory), capacity));
    for (int size = 0; size < capacity;) {
        size = std::min(nextBucket(size), capacity);
        m_state->graphs.try_emplace(size, program.prepareLaunches(memory, size));
    }
}

NetworkRunner::~NetworkRunner() = default;

int NetworkRunner::capacity() const {
    return m_state->capacity;
}

void* NetworkRunner::input() const {
    return m_state->input;
}

void NetworkRunner::run(int count) {
    if (count < 0 || count > capacity())
        throw std::invalid_argument("A batch exceeds its runner's capacity.");
    if (count > 0) m_state->graphs.lower_bound(count)->second.enqueue(m_state->stream);
}

const std::vector<NetworkOutput>& NetworkRunner::outputs() const {
    return m_state->outputs;
}

}  // namespace framemill::cuda
