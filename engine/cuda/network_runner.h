#pragma once

#include <map>

#include "engine/cuda/network_program.h"

namespace framemill::cuda {

/// Runs a Program on batches of items, in memory of its own. For one thread at a time. An item gives the same
/// bits alone and at any place in any batch.
class NetworkRunner {
public:
    static constexpr int maxCapacity = 65535;

    /// `program` and `stream` must outlive the runner. Throws OutOfMemory.
    NetworkRunner(const network::Program& program, int capacity, cudaStream_t stream);

    int capacity() const { return m_memory.capacity; }
    const network::Plan& plan() const { return m_plan; }

    /// Where one of the plan's inputs or outputs is in device memory. The addresses never change. A run
    /// leaves the inputs unchanged, and overwrites the outputs.
    network::Tensor bind(const network::PlanPort& port) const { return m_plan.bind(port.view, m_memory); }

    /// Runs the first `count` items, 0 to capacity(). Enqueues only: no allocation, no wait.
    /// The outputs of items beyond `count` are left undefined.
    void run(int count);

private:
    const network::Plan& m_plan;
    cudaStream_t m_stream;
    DeviceBuffer<std::byte> m_arena;
    network::Memory m_memory;
    std::map<int, network::LaunchGraph> m_graphs;  ///< By batch size.
};

}  // namespace framemill::cuda
