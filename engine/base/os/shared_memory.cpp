#include "engine/base/os/shared_memory.h"

#include <cerrno>
#include <system_error>

#include <sys/mman.h>
#include <unistd.h>

namespace framemill::inline base {
namespace {

[[noreturn]] void throwNoSharedMemory() {
    throw OutOfMemory("Cannot share memory with another process: " + std::generic_category().message(errno) +
                      ".");
}

}  // namespace

SharedMemory::SharedMemory() : m_descriptor(memfd_create("framemill", MFD_CLOEXEC)) {
    if (!m_descriptor) throwNoSharedMemory();
}

void SharedMemory::write(int64_t offset, std::span<const char> bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = pwrite(m_descriptor.number(), bytes.data(), bytes.size(), offset);
        if (count < 0) throwNoSharedMemory();
        bytes = bytes.subspan(count);
        offset += count;
    }
}

void SharedMemory::read(int64_t offset, std::span<char> bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = pread(m_descriptor.number(), bytes.data(), bytes.size(), offset);
        if (count < 0) throwNoSharedMemory();
        if (count == 0) return;
        bytes = bytes.subspan(count);
        offset += count;
    }
}

}  // namespace framemill::inline base
