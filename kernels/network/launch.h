#pragma once

#include <cstddef>
#include <vector>

#include <cuda_runtime_api.h>

namespace framemill::network {

/// One call of a kernel, written down instead of made, so that calls can be put into a CUDA graph
/// without capturing a stream, which other threads' use of CUDA could spoil.
struct Launch {
    const void* kernel = nullptr;
    dim3 grid;
    dim3 block;
    size_t sharedBytes = 0;
    std::vector<std::byte> argument;

    template <class Argument>
    Launch(void (*function)(Argument), const Argument& value, dim3 grid, dim3 block, size_t sharedBytes = 0)
        : kernel(reinterpret_cast<const void*>(function)),
          grid(grid),
          block(block),
          sharedBytes(sharedBytes),
          argument(reinterpret_cast<const std::byte*>(&value),
                   reinterpret_cast<const std::byte*>(&value + 1)) {}

    void enqueue(cudaStream_t stream) const;
};

/// Owns a CUDA graph that makes the launches one after another.
class LaunchGraph {
public:
    explicit LaunchGraph(const std::vector<Launch>& launches);
    LaunchGraph(const LaunchGraph&) = delete;
    LaunchGraph& operator=(const LaunchGraph&) = delete;
    ~LaunchGraph();

    /// No allocation, no wait.
    void enqueue(cudaStream_t stream) const;

private:
    cudaGraphExec_t m_graph = nullptr;
};

}  // namespace framemill::network
