#pragma once

#include <filesystem>
#include <stop_token>
#include <string>

#include "engine/media/ffmpeg.h"
#include "engine/media/video_index.h"
#include "engine/media/video_probe.h"
#include "kernels/orientation.h"

namespace framemill::media {

/// Opens a local file, by its literal name, as one of the comma-separated container `formats`. Playlists
/// and the like, which name other files, are never among them. The bytes come from `source` if there is one.
/// Returns FFmpeg's status.
int openContainer(const std::filesystem::path& path, const char* formats, Ffmpeg<AVFormatContext>& container,
                  AVIOContext* source = nullptr);

/// The default video stream, or else the largest, leaving out cover art. Null if there is none.
AVStream* mainVideoStream(const AVFormatContext& container);

/// By the display matrix among a stream's side data.
Orientation displayOrientation(const AVPacketSideData* sideData, int count);

/// The packets of a file's main video stream, in decoding order. For one thread at a time.
class VideoFile {
public:
    /// Throws InputError as probeVideo() does. `rawFps` is as in VideoReadOptions.
    explicit VideoFile(std::filesystem::path path, std::stop_token stop = {}, double rawFps = 0);

    const std::filesystem::path& path() const { return m_path; }
    const VideoInfo& info() const { return m_info; }
    const AVStream& stream() const { return *m_stream; }
    Orientation orientation() const { return m_orientation; }
    /// H.264 or HEVC without a container. Its frames have no times but those that FFmpeg makes up.
    bool isRaw() const;

    /// Null at the end; otherwise valid until the next call. Throws Stopped, and InputError if the disk
    /// fails.
    const AVPacket* readPacket();
    /// Whether the packet decodes to a frame that is shown. Others only serve as references.
    bool holdsFrame(const AVPacket& packet) const;
    /// Why the packets ended early; empty if they did not.
    const std::string& breakReason() const { return m_breakReason; }

    /// Makes the first packet, or that of a key frame from this file's index, the next to be read.
    void rewind();
    void seek(const VideoIndex::KeyFrame& keyFrame);

private:
    void open();
    void describe(double rawFps);
    void findRate(double rawFps);
    bool skipTo(const VideoIndex::KeyFrame& keyFrame);

    std::filesystem::path m_path;
    std::stop_token m_stop;
    Ffmpeg<AVFormatContext> m_container;
    AVStream* m_stream = nullptr;
    VideoInfo m_info;
    Orientation m_orientation;
    Ffmpeg<AVPacket> m_packet = adopt(av_packet_alloc());
    bool m_repeatsPacket = false;
    std::string m_breakReason;
};

}  // namespace framemill::media
