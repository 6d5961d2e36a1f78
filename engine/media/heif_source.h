#pragma once

#include <memory>
#include <string>

#include "engine/media/ffmpeg.h"
#include "engine/media/media_file.h"

namespace framemill::media {

/// A HEIF file as FFmpeg takes it. Android phones list the property 0, which the standard allows for "none",
/// but for which FFmpeg refuses the file. This leaves those entries out, and every other byte in its place.
class HeifSource {
public:
    /// Throws InputError.
    explicit HeifSource(const std::filesystem::path& path);
    HeifSource(const HeifSource&) = delete;

    /// Valid as long as this is.
    AVIOContext* stream() const { return m_stream.get(); }

private:
    static int read(void* source, uint8_t* buffer, int count);
    static int64_t seek(void* source, int64_t offset, int whence);

    MediaFile m_file;
    /// The mended table of the items' properties, and where it lies.
    std::string m_table;
    int64_t m_tableStart = 0;
    int64_t m_position = 0;
    Ffmpeg<AVIOContext> m_stream;
};

}  // namespace framemill::media
