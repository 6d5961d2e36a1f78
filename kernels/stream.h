#pragma once

#include "kernels/cuda_check.h"

namespace framemill {

/// Owns a CUDA stream that does not synchronise with the default one.
class Stream {
public:
    Stream() { checkCuda(cudaStreamCreateWithFlags(&m_stream, cudaStreamNonBlocking)); }
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    ~Stream() { cudaStreamDestroy(m_stream); }

    operator cudaStream_t() const { return m_stream; }
    void wait() const { checkCuda(cudaStreamSynchronize(m_stream)); }

private:
    cudaStream_t m_stream = nullptr;
};

}  // namespace framemill
