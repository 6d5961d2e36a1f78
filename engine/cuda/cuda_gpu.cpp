#include <cstdint>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/cuda/cuda_network.h"
#include "engine/cuda/device_pixels.h"
#include "engine/cuda/jpeg_encoder.h"
#include "engine/cuda/layer_stepper.h"
#include "engine/cuda/lender.h"
#include "engine/cuda/media_hardware.h"
#include "engine/models/gpu.h"
#include "kernels/cuda_check.h"
#include "kernels/device_probe.h"

namespace framemill::cuda {
namespace {

cudaDeviceProp usableDevice() {
    cudaDeviceProp device{};
    const cudaError_t status = cudaGetDeviceProperties(&device, 0);
    if (status == cudaErrorInsufficientDriver)
        throw models::NoGpu(
            "No usable GPU: the NVIDIA driver is too old for CUDA 13. Install version 580 or later.");
    if (status != cudaSuccess)
        throw models::NoGpu(fmt::format("No usable GPU: {}.", cudaGetErrorString(status)));
    if (device.major * 10 + device.minor < 75)
        throw models::NoGpu(
            fmt::format("No usable GPU: the {} (compute capability {}.{}) is too old. CUDA 13 needs Turing "
                        "(7.5) or later.",
                        device.name, device.major, device.minor));
    if (const cudaError_t started = cudaSetDevice(0); started != cudaSuccess)
        throw models::NoGpu(
            fmt::format("No usable GPU: {} did not start: {}.", device.name, cudaGetErrorString(started)));
    if (!hasKernelsForDevice())
        throw models::NoGpu(fmt::format(
            "No usable GPU: this build has no code for the {} (compute capability {}.{}). "
            "Install the newest `framemill` package, or delete the build folder and build on this machine.",
            device.name, device.major, device.minor));
    takesDesktopPaths();  // refuses an unknown value before any work
    return device;
}

class CudaGpu : public models::Gpu {
public:
    CudaGpu() : m_name(usableDevice().name) {
        // Frames are allocated and freed thousands of times a second: keep freed memory in the pool.
        uint64_t keepAll = UINT64_MAX;
        checkCuda(cudaDeviceGetDefaultMemPool(&m_pool, 0));
        checkCuda(cudaMemPoolSetAttribute(m_pool, cudaMemPoolAttrReleaseThreshold, &keepAll));
    }

    std::string name() const override { return m_name; }

    models::GpuMemory memory() const override {
        models::GpuMemory memory;
        uint64_t reserved = 0, used = 0;
        checkCuda(cudaMemGetInfo(&memory.free, &memory.total));
        checkCuda(cudaMemPoolGetAttribute(m_pool, cudaMemPoolAttrReservedMemCurrent, &reserved));
        checkCuda(cudaMemPoolGetAttribute(m_pool, cudaMemPoolAttrUsedMemCurrent, &used));
        memory.free += reserved > used ? reserved - used : 0;
        return memory;
    }

    std::unique_ptr<models::Network> loadNetwork(const models::NetworkSpec& spec,
                                                 std::function<int()> maxBatch) override {
        return loadCudaNetwork(spec, std::move(maxBatch));
    }

    network::LayerStepper stepThrough(const network::Plan& plan) override { return stepThroughKernels(plan); }

    std::shared_ptr<const Pixels> upload(const cv::Mat& matrix) override {
        return DevicePixels::upload(matrix);
    }
    std::vector<std::shared_ptr<const Pixels>> decodeJpegs(std::span<const jpeg::Picture> pictures) override {
        return decodeJpegsWith(*m_jpegDecoders.borrow(), pictures);
    }
    std::string encodeJpeg(const cv::Mat& matrix, int quality) override {
        const std::shared_ptr<DevicePixels> pixels = DevicePixels::upload(matrix);
        return m_jpegEncoders.borrow()->encode(*pixels, quality);
    }
    std::unique_ptr<media::FrameConverter> createFrameConverter() override {
        return createCudaFrameConverter();
    }

private:
    std::string m_name;
    cudaMemPool_t m_pool = nullptr;
    Lender<jpeg::Decoder> m_jpegDecoders{8};
    Lender<JpegEncoder> m_jpegEncoders{3};
};

}  // namespace
}  // namespace framemill::cuda

// Never deleted: CUDA shuts down in an order of its own when the process ends.
framemill::models::Gpu* framemillCreateGpu() {
    return new framemill::cuda::CudaGpu;
}
