#include "engine/cuda/network_runner.h"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace framemill::cuda {
namespace {

/// The next batch size that has a graph: at most an eighth more, or four items.
int nextBucket(int size) {
    if (size < 8) return size + 1;
    return size + std::max(4, static_cast<int>(std::bit_floor(static_cast<unsigned>(size)) / 8));
}

}  // namespace

NetworkRunner::NetworkRunner(const network::Program& program, int capacity, cudaStream_t stream)
    : m_plan(program.plan()), m_stream(stream) {
    if (capacity < 1 || capacity > maxCapacity)
        throw std::invalid_argument("A runner's capacity is out of range.");
    m_arena = DeviceBuffer<std::byte>(size_t(m_plan.arenaBytes) * capacity, stream);
    // A batch is rounded up to its graph's size, and the items beyond it should be defined too.
    checkCuda(cudaMemsetAsync(m_arena.data(), 0, m_arena.size(), stream));
    m_memory = program.memory(m_arena.data(), capacity);
    for (int size = 0; size < capacity;) {
        size = std::min(nextBucket(size), capacity);
        m_graphs.try_emplace(size, program.prepareLaunches(m_memory, size));
    }
}

void NetworkRunner::run(int count) {
    if (count < 0 || count > capacity())
        throw std::invalid_argument("A batch exceeds its runner's capacity.");
    if (count > 0) m_graphs.lower_bound(count)->second.enqueue(m_stream);
}

}  // namespace framemill::cuda
