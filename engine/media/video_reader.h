#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "engine/media/input_warning.h"
#include "engine/media/video_index.h"
#include "engine/media/video_probe.h"

namespace framemill::inline vision {
class Pixels;
}

namespace framemill::media {

class MediaHardware;
class VideoDecoderPool;

struct VideoFrame {
    /// From 0, in the source: frames that sub-sampling skips are counted.
    int64_t index = 0;
    /// Seconds since the video's first frame, by presentation time. Never decreases.
    double timestamp = 0;
    /// Upright BGR. Independent of the reader, so any number may be held.
    std::shared_ptr<const Pixels> pixels;
};

struct VideoReadOptions {
    /// With a GPU, pixels arrive in its memory, and its decoder is used for every stream that it supports.
    MediaHardware* gpu = nullptr;
    /// Where to take that decoder from and leave it, if anywhere. It must outlive the reader.
    VideoDecoderPool* decoders = nullptr;
    /// Sub-samples to this rate; 0 takes every frame.
    double maxFps = 0;
    /// The rate of a raw stream that states none, neither in itself nor in its name; 0 if it is unknown.
    double rawFps = 0;
    /// Gives exactly those frames of a read from the start that lie in this range.
    FrameRange range;
    /// The file's index, if the caller has it. The reader makes its own when it needs one.
    std::shared_ptr<const VideoIndex> index;
    /// Threads for software decoding. They do not change the pixels of an undamaged file.
    int threads = 1;
    /// Looked at for every packet, so a long skip ends promptly.
    std::stop_token stop;
};

/// How many readers at once keep the decoders busy.
int preferredVideoReaders(const MediaHardware* gpu);

/// Decodes a video's frames in order. For one thread at a time.
class VideoReader {
public:
    /// Throws InputError as probeVideo() does, Stopped, OutOfMemory and GpuError.
    explicit VideoReader(const std::filesystem::path& path, VideoReadOptions options = {});
    ~VideoReader();

    const VideoInfo& info() const;

    /// Nothing at the end of the range or file. Where the file breaks off or cannot be decoded further,
    /// throws InputError (Undecodable) after the last good frame. Also throws Stopped, OutOfMemory and
    /// GpuError. After a throw, go on with a new reader.
    std::optional<VideoFrame> next();

    /// The warnings since the last call; at most one of each cause in a reader's life.
    std::vector<InputWarning> takeWarnings();

private:
    class Implementation;
    std::unique_ptr<Implementation> m_implementation;
};

}  // namespace framemill::media
