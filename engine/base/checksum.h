#pragma once

#include <cstdint>

#include "engine/base/ids.h"
#include "engine/base/os/file.h"

namespace framemill::inline base {

/// Of a file's first `bytes`. These can be gigabytes, so threads share the work. Output folders keep such
/// sums, so the method must not change. Throws StorageError.
Seed checksumOfFile(const File& file, int64_t bytes);

}  // namespace framemill::inline base
