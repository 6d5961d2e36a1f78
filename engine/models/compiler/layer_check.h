#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/models/compiler/plan.h"

namespace framemill::network {

/// Runs the operation of this index for one image, and leaves its output in `arena`, which is host memory of
/// Plan::arenaBytes. Called for each index in turn; at 0 the arena holds the input.
using LayerStepper = std::function<void(size_t, std::byte* arena)>;

/// By the kernels' CPU twins, which round as the GPU does. `plan` must outlive it.
LayerStepper stepThroughTwins(const Plan& plan);

enum class LayerFault : uint8_t {
    None,
    /// A value is infinite in FP16 and finite in FP32.
    Overflow,
    /// Values too small for FP16 became zero, and make up over a hundredth of the layer's magnitude.
    Underflow,
    /// A value is NaN in FP16 only.
    NotANumber,
    /// A value is NaN in FP32 too, so the weights or the input are at fault.
    NotANumberInFloat,
};

/// One operation's output, beside the same network's in FP32 from the input on.
struct LayerComparison {
    /// Of the ONNX node.
    std::string name;
    std::string description;
    LayerFault fault = LayerFault::None;
    /// The values that have this fault, and all values.
    int64_t faulty = 0;
    int64_t count = 0;
    /// The largest finite magnitude in FP32.
    float largest = 0;
    /// The root of the mean square of the differences, over that of the values; of those that are finite in
    /// both.
    double difference = 0;
};

struct NetworkComparison {
    std::vector<LayerComparison> layers;
    /// One for each of Plan::outputs, and the stepper's values for each, row by row.
    std::vector<LayerComparison> outputs;
    std::vector<std::vector<float>> values;
};

/// Runs `image`, [C,H,W], the plan's only input, through `stepper` and through FP32 on all cores. Where the
/// network picks indices, as TopK does, FP32 follows the stepper's choice: near ties would otherwise make all
/// later layers differ. Throws Stopped.
NetworkComparison compareLayers(const Plan& plan, std::span<const float> image, const LayerStepper& stepper,
                                const std::stop_token& stop = {});

}  // namespace framemill::network
