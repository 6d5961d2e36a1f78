#pragma once

#include <memory>
#include <stop_token>
#include <vector>

#include "engine/models/model_outputs.h"

namespace framemill::models {

/// A network in ONNX Runtime that computes on the calling thread alone. Thread-safe.
class OnnxSession {
public:
    /// Host tensors in the order of spec.outputs, and what keeps them alive.
    struct Outputs {
        std::vector<OutputTensor> tensors;
        std::shared_ptr<void> owner;
    };

    /// `spec` must outlive it. Throws UnsupportedModel and OutOfMemory.
    explicit OnnxSession(const ModelSpec& spec);
    ~OnnxSession();

    /// 1, unless the file insists on more.
    int batchSize() const;
    /// `input` is FP32 [batchSize(), channels, height, width]. Throws StepError, OutOfMemory and Stopped.
    Outputs run(std::span<float> input, const std::stop_token& stop) const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

}  // namespace framemill::models
