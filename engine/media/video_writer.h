#pragma once

#include <filesystem>
#include <memory>
#include <span>

#include "engine/vision/geometry.h"

// A video is written as segments, each complete once closed, so that a pause or a crash loses none of them.
// Everything here throws Error (WriteFailed) and OutOfMemory. Syncing the files is the caller's job.

namespace framemill::inline vision {
class Image;
}

namespace framemill::media {

/// Encodes one segment as H.264. The same frames give the same bytes. For one thread at a time.
class VideoSegmentWriter {
public:
    /// All segments of a video take the same `size` and `fps`. The size is made even, and shrunk to about 4K
    /// if larger; `fps` is the rate that frames come at, which sets the bit rate.
    VideoSegmentWriter(const std::filesystem::path& path, Size size, double fps);
    ~VideoSegmentWriter();

    /// `timestamp` is in seconds since the start of the whole video. An image of another size is scaled.
    void write(const Image& image, double timestamp);
    /// Without it the segment is unusable.
    void close();

private:
    class Implementation;
    std::unique_ptr<Implementation> m_implementation;
};

/// What the encoder aims at for a frame of this size. A calm scene takes less, and a very busy one more.
double videoBytesPerFrame(Size size);

/// Copies closed segments, each with at least one frame, into one MP4 file without encoding them again.
void joinVideoSegments(std::span<const std::filesystem::path> segments, const std::filesystem::path& output);

}  // namespace framemill::media
