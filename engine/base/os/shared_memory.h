#pragma once

#include <cstdint>
#include <span>

#include "engine/base/os/file.h"

namespace framemill::inline base {

/// Memory that a ChildProcess can be given. It has no name, so it is freed with the last process that holds
/// it, however that ends. It grows as it is written to. Throws OutOfMemory.
class SharedMemory {
public:
    SharedMemory();

    const Descriptor& descriptor() const { return m_descriptor; }
    void write(int64_t offset, std::span<const char> bytes) const;
    /// Leaves alone what lies beyond the end.
    void read(int64_t offset, std::span<char> bytes) const;

private:
    Descriptor m_descriptor;
};

}  // namespace framemill::inline base
