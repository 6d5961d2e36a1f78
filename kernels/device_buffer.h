#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "kernels/cuda_check.h"

namespace framemill {

/// Borrowed device memory, passed to kernels by value.
template <class T>
struct DeviceSpan {
    T* data = nullptr;
    size_t size = 0;

    operator DeviceSpan<const T>() const { return {data, size}; }
};

/// Owns uninitialised device memory, allocated and freed in the order of `stream`, which must outlive it.
/// Move-only. Throws OutOfMemory.
template <class T>
class DeviceBuffer {
public:
    DeviceBuffer() = default;
    DeviceBuffer(size_t size, cudaStream_t stream) : m_data(nullptr, {stream}), m_size(size) {
        void* data = nullptr;
        if (size > 0) checkCuda(cudaMallocAsync(&data, size * sizeof(T), stream));
        m_data.reset(static_cast<T*>(data));
    }
    /// A copy of `values`, which have been read by the time this returns unless they are pinned.
    DeviceBuffer(std::span<const T> values, cudaStream_t stream) : DeviceBuffer(values.size(), stream) {
        if (values.empty()) return;
        checkCuda(
            cudaMemcpyAsync(data(), values.data(), values.size_bytes(), cudaMemcpyHostToDevice, stream));
    }

    T* data() const { return m_data.get(); }
    size_t size() const { return m_data ? m_size : 0; }
    DeviceSpan<T> view() const { return {data(), size()}; }

    /// Waits for the stream and copies the contents to the host.
    std::vector<T> download() const {
        std::vector<T> values(size());
        if (values.empty()) return values;
        cudaStream_t stream = m_data.get_deleter().stream;
        checkCuda(cudaMemcpyAsync(values.data(), data(), size() * sizeof(T), cudaMemcpyDeviceToHost, stream));
        checkCuda(cudaStreamSynchronize(stream));
        return values;
    }

private:
    struct Free {
        cudaStream_t stream;
        void operator()(T* data) const noexcept { cudaFreeAsync(data, stream); }
    };
    std::unique_ptr<T, Free> m_data{nullptr, Free{nullptr}};
    size_t m_size = 0;
};

}  // namespace framemill
