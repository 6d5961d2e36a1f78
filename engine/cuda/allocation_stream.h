#pragma once

#include "kernels/stream.h"

namespace framemill::cuda {

/// Carries allocations and nothing else, so waiting for it takes no time. It outlives every buffer.
inline const Stream& allocationStream() {
    static const Stream& stream = *new Stream;
    return stream;
}

}  // namespace framemill::cuda
