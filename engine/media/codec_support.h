#pragma once

#include <string>
#include <vector>

namespace framemill::media {

struct CodecSupport {
    /// As FFmpeg names it: "h264".
    std::string name;
    bool isDecoded = false;
    /// Whether FFmpeg can hand it to NVDEC. The card may still lack it.
    bool hasGpuPath = false;
};

/// Of the video codecs that cameras write.
std::vector<CodecSupport> videoCodecSupport();
std::string ffmpegVersion();

}  // namespace framemill::media
