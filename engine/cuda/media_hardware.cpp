#include "engine/cuda/media_hardware.h"

#include "engine/cuda/device_pixels.h"
#include "kernels/stream.h"
#include "kernels/upright_bgr.h"

namespace framemill::cuda {
namespace {

BgrSurface surfaceOf(const DevicePixels& pixels) {
    return {pixels.data(), pixels.pitch(), pixels.size().width, pixels.size().height};
}

std::shared_ptr<DevicePixels> uprightPixelsFor(int width, int height, Orientation orientation) {
    return std::make_shared<DevicePixels>(orientation.transpose ? Size{height, width} : Size{width, height});
}

class CudaFrameConverter : public media::FrameConverter {
public:
    void* stream() const override { return m_stream; }

    std::shared_ptr<const Pixels> convert(const YuvFrame& frame, Orientation orientation) override {
        const auto pixels = uprightPixelsFor(frame.width, frame.height, orientation);
        turnUpright(frame, orientation, surfaceOf(*pixels), m_stream);
        m_stream.wait();
        return pixels;
    }

private:
    Stream m_stream;
};

}  // namespace

std::vector<std::shared_ptr<const Pixels>> JpegDecoders::decode(std::span<const jpeg::Picture> pictures) {
    std::vector<std::shared_ptr<const Pixels>> results;
    std::vector<BgrSurface> targets;
    for (const jpeg::Picture& picture : pictures) {
        auto pixels = uprightPixelsFor(picture.width, picture.height, picture.orientation);
        targets.push_back(surfaceOf(*pixels));
        results.push_back(std::move(pixels));
    }
    const std::vector<bool> isDecoded = borrow()->decode(pictures, targets);
    for (size_t i = 0; i < results.size(); ++i)
        if (!isDecoded[i]) results[i].reset();
    return results;
}

std::shared_ptr<jpeg::Decoder> JpegDecoders::borrow() {
    std::unique_lock lock(m_mutex);
    m_returned.wait(lock, [&] { return !m_idle.empty() || m_all.size() < mostDecoders; });
    if (m_idle.empty()) m_idle.push_back(&m_all.emplace_back());
    jpeg::Decoder* const decoder = m_idle.back();
    m_idle.pop_back();
    lock.unlock();
    return {decoder, [this](jpeg::Decoder* used) {
                const std::scoped_lock guard(m_mutex);
                m_idle.push_back(used);
                m_returned.notify_one();
            }};
}

std::unique_ptr<media::FrameConverter> createCudaFrameConverter() {
    checkCuda(cudaSetDevice(0));
    return std::make_unique<CudaFrameConverter>();
}

}  // namespace framemill::cuda
