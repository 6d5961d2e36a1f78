#include "engine/media/codec_support.h"

#include "engine/media/video_decoder.h"

namespace framemill::media {
namespace {

bool hasGpuPath(AVCodecID id) {
    if (!isDecodedOnGpu(id)) return false;
    void* position = nullptr;
    while (const AVCodec* codec = av_codec_iterate(&position))
        for (int index = 0; const AVCodecHWConfig* config = avcodec_get_hw_config(codec, index); ++index)
            if (codec->id == id && av_codec_is_decoder(codec) && config->device_type == AV_HWDEVICE_TYPE_CUDA)
                return true;
    return false;
}

}  // namespace

std::vector<CodecSupport> videoCodecSupport() {
    std::vector<CodecSupport> codecs;
    for (const AVCodecID id : {AV_CODEC_ID_H264, AV_CODEC_ID_HEVC, AV_CODEC_ID_VP9, AV_CODEC_ID_AV1,
                               AV_CODEC_ID_MPEG4, AV_CODEC_ID_MJPEG, AV_CODEC_ID_PRORES})
        codecs.push_back({avcodec_get_name(id), avcodec_find_decoder(id) != nullptr, hasGpuPath(id)});
    return codecs;
}

std::string ffmpegVersion() {
    return av_version_info();
}

}  // namespace framemill::media
