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

std::vector<std::shared_ptr<const Pixels>> decodeJpegsWith(jpeg::Decoder& decoder,
                                                           std::span<const jpeg::Picture> pictures) {
    std::vector<std::shared_ptr<const Pixels>> results;
    std::vector<BgrSurface> targets;
    for (const jpeg::Picture& picture : pictures) {
        auto pixels = uprightPixelsFor(picture.width, picture.height, picture.orientation);
        targets.push_back(surfaceOf(*pixels));
        results.push_back(std::move(pixels));
    }
    const std::vector<bool> isDecoded = decoder.decode(pictures, targets);
    for (size_t i = 0; i < results.size(); ++i)
        if (!isDecoded[i]) results[i].reset();
    return results;
}

std::unique_ptr<media::FrameConverter> createCudaFrameConverter() {
    checkCuda(cudaSetDevice(0));
    return std::make_unique<CudaFrameConverter>();
}

}  // namespace framemill::cuda
