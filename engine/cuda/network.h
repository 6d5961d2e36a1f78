#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <cuda_runtime_api.h>

#include "engine/models/onnx/signature.h"
#include "engine/models/onnx/suppression.h"
#include "engine/vision/geometry.h"

namespace framemill::network {
class Program;
}

namespace framemill::cuda {

/// An ONNX model compiled for the current CUDA device and one input size. It is immutable: any
/// number of threads may share it, each through its own NetworkRunner.
class Network {
public:
    /// The model must take one image, [N,3,H,W] or [N,1,H,W]; a fixed batch will do. Throws
    /// UnsupportedModel, naming the operator, if it has to run on ONNX Runtime instead, or if the
    /// file is damaged; OutOfMemory.
    Network(const std::filesystem::path& path, Size inputSize);
    ~Network();
    Network(const Network&) = delete;
    Network& operator=(const Network&) = delete;

    Size inputSize() const { return m_inputSize; }

    /// If the model suppresses overlaps itself, that is left to the caller, and the first output is the head.
    const std::optional<onnx::Suppression>& suppression() const;

    /// Device memory that a NetworkRunner takes for each image of its capacity.
    size_t bytesPerImage() const;

private:
    friend class NetworkRunner;
    Size m_inputSize;
    std::unique_ptr<const network::Program> m_program;
};

/// Where a runner leaves one of the model's outputs, in device memory. Element (n, i, j, ...) is
/// at `n * strides[0] + i * strides[1] + j * strides[2] + ...`, counted in elements.
struct NetworkOutput {
    std::string name;
    const void* data = nullptr;
    /// Float16 for a feature map such as mask prototypes; all else, integers too, is Float32.
    onnx::ElementType type = onnx::ElementType::Float32;
    std::vector<int64_t> shape;  ///< As in ONNX; shape[0] is the runner's capacity.
    std::vector<int64_t> strides;
};

/// Runs a Network on batches of images, in memory of its own. For one thread at a time. An image
/// gives the same bits alone and at any place in any batch.
class NetworkRunner {
public:
    static constexpr int maxCapacity = 65535;

    /// `network` and `stream` must outlive the runner. Throws OutOfMemory.
    NetworkRunner(const Network& network, int capacity, cudaStream_t stream);
    ~NetworkRunner();
    NetworkRunner(const NetworkRunner&) = delete;
    NetworkRunner& operator=(const NetworkRunner&) = delete;

    int capacity() const;

    /// Device memory for the caller to fill: dense [capacity,H,W,4] FP16, already normalised, with
    /// zero in the channels that the model does not have. A run leaves it unchanged.
    void* input() const;

    /// Runs the first `count` images, 0 to capacity(). Enqueues only: no allocation, no wait.
    /// The outputs of images beyond `count` are left undefined.
    void run(int count);

    /// In the model's order. The addresses never change; the next run overwrites the contents.
    const std::vector<NetworkOutput>& outputs() const;
    const NetworkOutput& output(size_t index) const { return outputs().at(index); }

private:
    struct State;
    std::unique_ptr<State> m_state;
};

}  // namespace framemill::cuda
