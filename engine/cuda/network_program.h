#pragma once

#include <memory>
#include <vector>

#include "engine/models/compiler/plan.h"
#include "kernels/device_buffer.h"
#include "kernels/network/kernels.h"
#include "kernels/stream.h"

namespace framemill::network {

/// A Plan with its weights and constants on the current device. Immutable, so threads may share it.
class Program {
public:
    using ConvolutionMaker = decltype(&makeConvolution);

    /// Returns once the uploads are done. Throws OutOfMemory.
    explicit Program(Plan plan, ConvolutionMaker makeKernel = makeConvolution);

    /// Without the convolutions' weights.
    const Plan& plan() const { return m_plan; }

    Memory memory(std::byte* arena, int capacity) const { return {arena, capacity, m_constants.data()}; }

    /// One for each operation, in order, for the first `images` images.
    std::vector<Launch> prepareLaunches(const Memory& memory, int images) const;

private:
    Plan m_plan;
    Stream m_stream;
    DeviceBuffer<std::byte> m_constants;
    std::vector<std::unique_ptr<ConvolutionKernel>> m_convolutions;
};

}  // namespace framemill::network
