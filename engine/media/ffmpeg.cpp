#include "engine/media/ffmpeg.h"

#include <array>
#include <mutex>

extern "C" {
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

void silenceFfmpeg() {
    static std::once_flag once;
    std::call_once(once, av_log_set_level, AV_LOG_QUIET);
}

}  // namespace framemill::media
