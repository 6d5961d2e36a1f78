#include "engine/media/ffmpeg.h"

#include <array>
#include <mutex>

// FFmpeg's CUDA header wants cuda.h for these two names, unless CUDA_VERSION is defined.
#define CUDA_VERSION 13000
using CUcontext = struct CUctx_st*;
using CUstream = struct CUstream_st*;

extern "C" {
#include <libavcodec/bsf.h>
#include <libavutil/hwcontext.h>
#include <libavutil/hwcontext_cuda.h>
#include <libswscale/swscale.h>
}

#include "engine/base/errors.h"

namespace framemill::media {

void FfmpegDeleter::operator()(AVFormatContext* input) const {
    avformat_close_input(&input);
}

void FfmpegDeleter::operator()(AVIOContext* stream) const {
    av_free(stream->buffer);
    avio_context_free(&stream);
}

void FfmpegDeleter::operator()(AVBufferRef* buffer) const {
    av_buffer_unref(&buffer);
}

void FfmpegDeleter::operator()(AVBSFContext* filter) const {
    av_bsf_free(&filter);
}

void FfmpegDeleter::operator()(AVCodecContext* codec) const {
    avcodec_free_context(&codec);
}

void FfmpegDeleter::operator()(AVCodecParameters* parameters) const {
    avcodec_parameters_free(&parameters);
}

void FfmpegDeleter::operator()(AVPacket* packet) const {
    av_packet_free(&packet);
}

void FfmpegDeleter::operator()(AVFrame* frame) const {
    av_frame_free(&frame);
}

void FfmpegDeleter::operator()(SwsContext* scaler) const {
    sws_freeContext(scaler);
}

int checkMemory(int status) {
    if (status == AVERROR(ENOMEM)) throw OutOfMemory("Memory ran out while working on a video.");
    return status;
}

std::string describeFfmpegError(int status) {
    std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
    av_strerror(status, text.data(), text.size());
    return text.data();
}

Ffmpeg<AVBufferRef> currentCudaDevice(void* stream) {
    AVBufferRef* device = nullptr;
    if (av_hwdevice_ctx_create(&device, AV_HWDEVICE_TYPE_CUDA, nullptr, nullptr,
                               AV_CUDA_USE_CURRENT_CONTEXT) < 0)
        return nullptr;
    auto* cuda = static_cast<AVCUDADeviceContext*>(reinterpret_cast<AVHWDeviceContext*>(device->data)->hwctx);
    cuda->stream = static_cast<CUstream>(stream);
    return adopt(device);
}

void silenceFfmpeg() {
    static std::once_flag once;
    std::call_once(once, av_log_set_level, AV_LOG_QUIET);
}

}  // namespace framemill::media
