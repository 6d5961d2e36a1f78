#include "engine/cuda/jpeg_encoder.h"

#include "engine/base/errors.h"
#include "engine/cuda/device_pixels.h"

namespace framemill::cuda {
namespace {

void checkNvjpeg(nvjpegStatus_t status) {
    if (status == NVJPEG_STATUS_SUCCESS) return;
    checkCuda(cudaGetLastError());
    if (status == NVJPEG_STATUS_ALLOCATOR_FAILURE) checkCuda(cudaErrorMemoryAllocation);
    throw GpuError("The GPU could not encode a JPEG: nvJPEG's status is " + std::to_string(status) + ".");
}

/// Gives `owner` what `create` makes.
template <class Owner>
void create(Owner& owner, const auto& create) {
    typename Owner::pointer handle = nullptr;
    checkNvjpeg(create(&handle));
    owner.reset(handle);
}

}  // namespace

JpegEncoder::JpegEncoder() {
    create(m_library, nvjpegCreateSimple);
    create(m_state, [&](auto* state) { return nvjpegEncoderStateCreate(m_library.get(), state, m_stream); });
    create(m_settings,
           [&](auto* settings) { return nvjpegEncoderParamsCreate(m_library.get(), settings, m_stream); });
    checkNvjpeg(nvjpegEncoderParamsSetSamplingFactors(m_settings.get(), NVJPEG_CSS_420, m_stream));
}

std::string JpegEncoder::encode(const DevicePixels& pixels, int quality) {
    checkNvjpeg(nvjpegEncoderParamsSetQuality(m_settings.get(), quality, m_stream));
    const nvjpegImage_t image{.channel = {pixels.data()}, .pitch = {pixels.pitch()}};
    checkNvjpeg(nvjpegEncodeImage(m_library.get(), m_state.get(), m_settings.get(), &image, NVJPEG_INPUT_BGRI,
                                  pixels.size().width, pixels.size().height, m_stream));
    size_t length = 0;
    checkNvjpeg(nvjpegEncodeRetrieveBitstream(m_library.get(), m_state.get(), nullptr, &length, m_stream));
    m_stream.wait();
    std::string bytes(length, '\0');
    checkNvjpeg(nvjpegEncodeRetrieveBitstream(
        m_library.get(), m_state.get(), reinterpret_cast<unsigned char*>(bytes.data()), &length, m_stream));
    m_stream.wait();
    bytes.resize(length);
    return bytes;
}

}  // namespace framemill::cuda
