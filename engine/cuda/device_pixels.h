#pragma once

#include <cstdint>
#include <memory>

#include "engine/vision/pixels.h"
#include "kernels/device_buffer.h"

namespace framemill::cuda {

/// Interleaved BGR pixels in GPU memory. Whoever fills them waits for that work before sharing them, and
/// whoever reads them keeps a reference until the reading kernels have finished.
class DevicePixels : public Pixels {
public:
    /// Uninitialised, and usable at once on any stream. Throws OutOfMemory.
    explicit DevicePixels(Size size);
    /// A copy of a BGR matrix.
    static std::shared_ptr<DevicePixels> upload(const cv::Mat& matrix);

    uint8_t* data() const { return m_buffer.data(); }
    /// Bytes from one row to the next.
    size_t pitch() const { return m_pitch; }
    const uint8_t* at(Point pixel) const { return data() + pixel.y * m_pitch + size_t(pixel.x) * 3; }

    cv::Mat read(const Rect& region) const override;
    cv::Mat copy(const Rect& region) const override;
    std::shared_ptr<const Pixels> resized(const Rect& region, Size size) const override;

private:
    size_t m_pitch;
    DeviceBuffer<uint8_t> m_buffer;
};

}  // namespace framemill::cuda
