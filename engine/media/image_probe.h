#pragma once

#include <cstddef>
#include <filesystem>

#include "engine/vision/geometry.h"

namespace framemill::media {

struct ImageInfo {
    /// Upright, as the decoder will give it.
    Size size;
    /// Bytes that the decoded pixels hold: three a pixel, or a bounded cache if `readByWindow`.
    size_t memory = 0;
    /// A huge TIFF, whose pixels stay in the file and are decoded as they are read.
    bool readByWindow = false;
    /// As ImageHeader has it.
    bool isUnusualJpeg = false;
};

/// Reads the header only, going by the contents and not the name. Throws InputError as decoding would.
ImageInfo probeImage(const std::filesystem::path& path);

}  // namespace framemill::media
