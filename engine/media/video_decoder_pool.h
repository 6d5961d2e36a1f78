#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <vector>

struct AVStream;

namespace framemill::media {

class VideoDecoder;

/// Keeps a GPU's video decoders from one reader to the next. Making one takes longer than decoding a short
/// clip, and the driver makes them one at a time. It never holds more than were in use at once. Thread-safe.
class VideoDecoderPool {
public:
    VideoDecoderPool();
    ~VideoDecoderPool();

    /// Frees the memory of the idle ones.
    void clear();

    // What follows serves VideoReader.

    /// An idle one that was made for just such a stream, ready for its first packet; null if there is none.
    std::unique_ptr<VideoDecoder> take(const std::filesystem::path& path, const AVStream& stream);
    void giveBack(std::unique_ptr<VideoDecoder> decoder);

private:
    std::mutex m_mutex;
    /// The longest idle first.
    std::vector<std::unique_ptr<VideoDecoder>> m_idle;
};

}  // namespace framemill::media
