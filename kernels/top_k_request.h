#pragma once

// What the GPU's and the CPU's top-k share.

#include "kernels/top_k.h"

namespace framemill {

/// `request` with its strides filled in. Throws std::invalid_argument.
TopK checkedRequest(TopK request);

[[noreturn]] void failNanInRow(int row);

/// The fill value as an FP16 or BF16 input would hold it.
uint16_t narrowFillValue(const TopK& request);

}  // namespace framemill
