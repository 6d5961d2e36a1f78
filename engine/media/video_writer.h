#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "engine/vision/geometry.h"

struct AVFrame;

// A video is written as segments, each complete by itself, so that several can be encoded at once and a pause
// or a crash loses none. Everything here throws Error (WriteFailed) and OutOfMemory. Syncing the files is the
// caller's job.

namespace framemill::inline vision {
class Image;
}

namespace framemill::media {

class MediaHardware;

/// A frame in the encoder's colours, which take half the memory of BGR. Cheap to copy.
class VideoPicture {
public:
    /// `timestamp` is in seconds since the start of the whole video.
    VideoPicture(const Image& image, double timestamp);

    /// The image's, made even, and shrunk to about 4K if larger.
    Size size() const;
    const AVFrame& frame() const { return *m_frame; }

private:
    std::shared_ptr<const AVFrame> m_frame;
};

/// The same for all segments of a video.
struct VideoFormat {
    /// That of one of its pictures. Others are scaled to it.
    Size size;
    /// The rate that frames come at, which sets the bit rate.
    double fps = 0;
    /// As in VideoInfo.
    double pixelAspect = 1;
};

/// Whether the card has a video encoder (NVENC) that opens.
bool canEncodeVideo(MediaHardware& gpu);

/// Encodes one segment as H.264: on `gpu` if its encoder opens for it, and otherwise on this thread. The same
/// pictures give the same bytes from the same encoder.
void writeVideoSegment(const std::filesystem::path& path, const VideoFormat& format,
                       std::vector<VideoPicture> pictures, MediaHardware* gpu = nullptr);

/// What the encoder aims at for a frame of this size. A calm scene takes less, and a very busy one more.
double videoBytesPerFrame(Size size);

/// Copies segments, each with at least one frame, into one MP4 file without encoding them again. They may
/// come from different encoders.
void joinVideoSegments(std::span<const std::filesystem::path> segments, const std::filesystem::path& output);

}  // namespace framemill::media
