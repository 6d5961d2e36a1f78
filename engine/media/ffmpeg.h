#pragma once

// Owners for FFmpeg's handles. Private to this library.

#include <memory>
#include <string>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}

struct AVBSFContext;
struct SwsContext;

namespace framemill::media {

struct FfmpegDeleter {
    void operator()(AVFormatContext* input) const;
    /// One that avio_alloc_context() made.
    void operator()(AVIOContext* stream) const;
    void operator()(AVBufferRef* buffer) const;
    void operator()(AVBSFContext* filter) const;
    void operator()(AVCodecContext* codec) const;
    void operator()(AVCodecParameters* parameters) const;
    void operator()(AVPacket* packet) const;
    void operator()(AVFrame* frame) const;
    void operator()(SwsContext* scaler) const;
};

template <class Handle>
using Ffmpeg = std::unique_ptr<Handle, FfmpegDeleter>;

/// Throws OutOfMemory if `status` says so, which is no fault of the file's.
int checkMemory(int status);

std::string describeFfmpegError(int status);

/// Keeps FFmpeg off the terminal: what matters to a user is reported as an error or a warning.
void silenceFfmpeg();

/// The GPU whose context is current on this thread, working on the CUstream `stream`. Null if FFmpeg cannot
/// use it.
Ffmpeg<AVBufferRef> currentCudaDevice(void* stream);

/// Takes over what an FFmpeg allocator returned. Throws OutOfMemory if that is null.
template <class Handle>
Ffmpeg<Handle> adopt(Handle* handle) {
    if (!handle) checkMemory(AVERROR(ENOMEM));
    return Ffmpeg<Handle>(handle);
}

}  // namespace framemill::media
