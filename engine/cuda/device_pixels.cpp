#include "engine/cuda/device_pixels.h"

#include <opencv2/core/mat.hpp>

#include "engine/cuda/allocation_stream.h"
#include "engine/cuda/page_locked_matrix.h"
#include "kernels/area_resize.h"

namespace framemill::cuda {
namespace {

constexpr size_t rowAlignment = 128;

void copyRows(void* target, size_t targetPitch, const void* source, size_t sourcePitch, Size size) {
    checkCuda(cudaMemcpy2DAsync(target, targetPitch, source, sourcePitch, size_t(size.width) * 3, size.height,
                                cudaMemcpyDefault, cudaStreamPerThread));
    checkCuda(cudaStreamSynchronize(cudaStreamPerThread));
}

}  // namespace

DevicePixels::DevicePixels(Size size)
    : Pixels(size, 3),
      m_pitch(ceilDiv(size_t(size.width) * 3, rowAlignment) * rowAlignment),
      m_buffer(m_pitch * size.height, allocationStream()) {
    allocationStream().wait();
}

std::shared_ptr<DevicePixels> DevicePixels::upload(const cv::Mat& matrix) {
    auto pixels = std::make_shared<DevicePixels>(Size{matrix.cols, matrix.rows});
    copyRows(pixels->data(), pixels->pitch(), matrix.data, matrix.step, pixels->size());
    return pixels;
}

cv::Mat DevicePixels::read(const Rect& region) const {
    cv::Mat matrix = pageLockedMatrix(region.size());
    copyRows(matrix.data, matrix.step, at(region.origin()), m_pitch, region.size());
    return matrix;
}

cv::Mat DevicePixels::copy(const Rect& region) const {
    return read(region);
}

std::shared_ptr<const Pixels> DevicePixels::resized(const Rect& region, Size size) const {
    auto scaled = std::make_shared<DevicePixels>(size);
    resizeByArea({at(region.origin()), m_pitch, region.width, region.height, {0, 0, size.width, size.height}},
                 scaled->data(), scaled->pitch(), cudaStreamPerThread);
    checkCuda(cudaStreamSynchronize(cudaStreamPerThread));
    return scaled;
}

}  // namespace framemill::cuda
