#pragma once

#include <string>
#include <vector>

#include "engine/models/compiler/view.h"
#include "engine/models/onnx/suppression.h"
#include "kernels/network/operations.h"

namespace framemill::network {

enum class Storage : uint8_t { Input, Activation, Constant };

struct Buffer {
    Storage storage = Storage::Activation;
    int64_t bytes = 0;                ///< For one image, or of the constant; 0 once unused.
    int64_t offset = 0;               ///< In bytes, into one image's arena or into the constants.
    std::vector<std::byte> contents;  ///< Of a constant.
};

struct Operation {
    std::string name;  ///< Of the ONNX node that it comes from.
    Parameters parameters;
    std::vector<View> inputs;
    View output;
    std::vector<float> weights = {};  ///< Of a convolution, as is the bias.
    std::vector<float> bias = {};
};

/// An input or an output, by its name in the file.
struct PlanPort {
    std::string name;
    View view;
};

/// Where a Plan's buffers are, on the host or on the device.
struct Memory {
    /// `capacity` times Plan::arenaBytes. A buffer's images lie together, from `capacity` times
    /// its offset.
    std::byte* arena = nullptr;
    int capacity = 1;
    std::byte* constants = nullptr;  ///< Plan::constantBytes, each constant at its offset.
};

/// A network as a list of operations on one item, which the kernels call an image. A batch repeats each
/// operation for each, so they cannot influence one another, and a model exported for a batch of 1 takes any.
struct Plan {
    std::vector<Buffer> buffers;
    std::vector<Operation> operations;
    /// All but the constant ones, in the file's order. A picture is [1,C,H,W], over dense FP16 pixels of
    /// `inputPixelSize` channels. Any other input is dense FP32, whatever its type in the file.
    std::vector<PlanPort> inputs;
    /// The first extent of each is 1.
    std::vector<PlanPort> outputs;
    /// What the graph did after the first output, and is now left to whoever reads that.
    std::optional<onnx::Suppression> suppression;
    int64_t arenaBytes = 0;
    int64_t constantBytes = 0;

    static constexpr int64_t inputPixelSize = 4;

    /// A new dense tensor whose axes lie in memory in `order`, outermost first; row-major if empty.
    View allocate(Storage storage, DataType type, const Shape& shape, std::vector<size_t> order = {});

    /// A new feature map, [1,C,H,W], that is packed.
    View allocatePacked(const Shape& shape);

    bool isConstant(const View& view) const { return buffers[view.buffer].storage == Storage::Constant; }

    /// The input that is a picture, and that `view` shows all or part of.
    std::optional<View> pictureBehind(const View& view) const;

    /// All the constants, laid out as Memory::constants wants them.
    std::vector<std::byte> packConstants() const;

    Tensor bind(const View& view, const Memory& memory) const;
    Operands bind(const Operation& operation, const Memory& memory) const;
};

/// Gives an operation the fewest axes that mean the same, as the kernels want it.
void mergeAxes(Operation& operation);

/// Roughly what its CPU twin takes, in multiplications.
double workOf(const Operation& operation);

/// One line for people, such as "convolution 3x3/2 16>32 160x160".
std::string describe(const Operation& operation);

}  // namespace framemill::network
