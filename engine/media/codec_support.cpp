#include "engine/media/codec_support.h"

#include "engine/media/video_decoder.h"

namespace framemill::media {

std::vector<CodecSupport> videoCodecSupport() {
    std::vector<CodecSupport> codecs;
    for (const AVCodecID id : {AV_CODEC_ID_H264, AV_CODEC_ID_HEVC, AV_CODEC_ID_VP9, AV_CODEC_ID_AV1,
                               AV_CODEC_ID_MPEG4, AV_CODEC_ID_MJPEG, AV_CODEC_ID_PRORES})
        codecs.push_back(
            {avcodec_get_name(id), avcodec_find_decoder(id) != nullptr, gpuDecoderFor(id) != nullptr});
    return codecs;
}

std::string ffmpegVersion() {
    return av_version_info();
}

}  // namespace framemill::media
