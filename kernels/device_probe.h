#pragma once

namespace framemill {

/// Whether this build holds kernels for the current device's generation.
bool hasKernelsForDevice();

/// Whether FRAMEMILL_GPU_PATHS=desktop has this card take the paths of an RTX 30 or 40:
/// no Hopper instructions, and 99 KB of shared memory. Throws Refusal for any other value.
bool takesDesktopPaths();

/// The bytes of shared memory that the blocks on one multiprocessor may have among them.
struct SharedMemory {
    int bytes;
    int reservedPerBlock;  ///< Taken from `bytes` by the driver.

    int forEachOf(int blocks) const { return bytes / blocks - reservedPerBlock; }
};

/// Of the current device, or less if it stands in for a smaller one: by desktop paths, or by running
/// code that was compiled for Turing.
SharedMemory sharedMemory();

int multiprocessorCount();

}  // namespace framemill
