#pragma once

// The host's part, which is little more than the copy that an upload needs anyway.

#include <cstddef>
#include <functional>

#include "kernels/jpeg/task.h"

namespace framemill::jpeg {

/// Gives that many bytes, aligned to 16 or more.
using Allocate = std::function<void*(size_t)>;

/// Takes the memory that decoding `picture` needs: from `input` for what packScan() fills, and from
/// `scratch` for the rest. It only notes the addresses, so they may be the GPU's.
void layOut(const Picture& picture, const Allocate& input, const Allocate& scratch, Task& task);

/// Completes a task that is laid out. `words` and `segments` are where the host writes what the task's own
/// will hold. If the scan's markers are not as its header says, the task is refused from the start.
void packScan(const Picture& picture, uint32_t* words, Segment* segments, Task& task);

}  // namespace framemill::jpeg
