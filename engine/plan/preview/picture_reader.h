#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "engine/media/image_decoder.h"
#include "engine/media/video_reader.h"
#include "engine/vision/pixels.h"

namespace framemill::plan {

/// Gives images and frames in any order. The same picture again costs nothing, and the next frame little.
class PictureReader {
public:
    /// `frame` counts from 0 in the source, and is 0 for an image. Throws InputError.
    const media::DecodedImage& read(const std::filesystem::path& file, int64_t frame,
                                    const media::Bands& bands);
    /// media::stampOf() the file that was read last.
    int64_t stamp() const { return m_stamp; }
    /// Frees the pixels and closes the file. A video's index stays, since it is small and slow to make.
    void rest();

private:
    std::shared_ptr<const Pixels> readFrame(int64_t frame);

    std::filesystem::path m_file;
    int64_t m_stamp = 0;
    int64_t m_frame = 0;
    media::Bands m_bands;
    media::DecodedImage m_picture;
    std::shared_ptr<const media::VideoIndex> m_index;
    /// Its next frame is the one after `m_frame`.
    std::unique_ptr<media::VideoReader> m_video;
};

}  // namespace framemill::plan
