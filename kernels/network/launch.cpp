#include "kernels/network/launch.h"

#include <memory>

#include "kernels/cuda_check.h"
#include "kernels/device_probe.h"

namespace framemill::network {
namespace {

/// From Hopper on, our kernels wait for their predecessor themselves (see awaitPreviousKernel).
bool mayStartEarly(const Launch& launch) {
    cudaFuncAttributes attributes{};
    checkCuda(cudaFuncGetAttributes(&attributes, launch.kernel));
    return attributes.ptxVersion >= 90 && !takesDesktopPaths();
}

cudaGraphNode_t append(cudaGraph_t graph, cudaGraphNode_t previous, const Launch& launch) {
    void* argument = const_cast<std::byte*>(launch.argument.data());
    const cudaKernelNodeParams parameters{
        const_cast<void*>(launch.kernel),          launch.grid, launch.block,
        static_cast<unsigned>(launch.sharedBytes), &argument,   nullptr};
    cudaGraphNode_t node = nullptr;
    checkCuda(cudaGraphAddKernelNode(&node, graph, nullptr, 0, &parameters));
    if (previous == nullptr) return node;

    cudaGraphEdgeData edge{};
    if (mayStartEarly(launch)) {
        edge.from_port = cudaGraphKernelNodePortProgrammatic;
        edge.type = cudaGraphDependencyTypeProgrammatic;
    }
    checkCuda(cudaGraphAddDependencies(graph, &previous, &node, &edge, 1));
    return node;
}

}  // namespace

void Launch::enqueue(cudaStream_t stream) const {
    void* pointer = const_cast<std::byte*>(argument.data());
    checkCuda(cudaLaunchKernel(kernel, grid, block, &pointer, sharedBytes, stream));
}

LaunchGraph::LaunchGraph(const std::vector<Launch>& launches) {
    cudaGraph_t graph = nullptr;
    checkCuda(cudaGraphCreate(&graph, 0));
    const std::unique_ptr<CUgraph_st, decltype(&cudaGraphDestroy)> owner(graph, cudaGraphDestroy);
    cudaGraphNode_t previous = nullptr;
    for (const Launch& launch : launches) previous = append(graph, previous, launch);
    checkCuda(cudaGraphInstantiate(&m_graph, graph, 0));
}

LaunchGraph::~LaunchGraph() {
    cudaGraphExecDestroy(m_graph);
}

void LaunchGraph::enqueue(cudaStream_t stream) const {
    checkCuda(cudaGraphLaunch(m_graph, stream));
}

}  // namespace framemill::network
