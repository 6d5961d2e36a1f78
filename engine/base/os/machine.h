#pragma once

#include <cstdint>
#include <filesystem>

namespace framemill::inline base {

/// The cores that this process may use, by its affinity, its cgroups' quotas and its Slurm allocation. `root`
/// is where /proc and /sys are.
int usableCores(const std::filesystem::path& root = "/");

/// The bytes that this process could take without swapping or passing the limit of one of its cgroups.
int64_t availableMemory(const std::filesystem::path& root = "/");

/// In bytes.
struct ProcessMemory {
    int64_t resident = 0;
    int64_t peak = 0;
};

/// Of this process, or of another by its id.
ProcessMemory processMemory(int processId = 0);

/// Makes the allocator give large blocks straight back to the system, at some cost in speed.
void keepHeapSmall();
/// Gives freed memory back to the system now.
void trimHeap();

}  // namespace framemill::inline base
