#pragma once

#include <cstddef>
#include <memory>

#include "kernels/cuda_check.h"

namespace framemill {

/// Owns uninitialised page-locked host memory, which kernels can write to through the same pointer.
/// Freeing it waits for the whole GPU, so keep it. Move-only. Throws OutOfMemory.
template <class T>
class PinnedBuffer {
public:
    PinnedBuffer() = default;
    explicit PinnedBuffer(size_t size) : m_size(size) {
        void* data = nullptr;
        if (size > 0) checkCuda(cudaHostAlloc(&data, size * sizeof(T), cudaHostAllocMapped));
        m_data.reset(static_cast<T*>(data));
    }

    T* data() const { return m_data.get(); }
    size_t size() const { return m_data ? m_size : 0; }

private:
    struct Free {
        void operator()(T* data) const noexcept { cudaFreeHost(data); }
    };
    std::unique_ptr<T, Free> m_data;
    size_t m_size = 0;
};

}  // namespace framemill
