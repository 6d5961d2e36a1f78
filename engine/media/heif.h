#pragma once

#include <filesystem>
#include <string>

#include "engine/media/image_header.h"

namespace cv {
class Mat;
}

// HEIC and AVIF stills are frames of video codecs, so FFmpeg reads them. All functions throw InputError.

namespace framemill::media {

ImageHeader readHeifHeader(const std::filesystem::path& path);

/// The EXIF block of the primary picture; empty if it has none.
std::string readHeifExif(const std::filesystem::path& path);

/// Whether the primary picture is tone-mapped.
bool isHdrHeif(const std::filesystem::path& path);

/// The primary picture, upright, as 8-bit BGR.
cv::Mat decodeHeif(const std::filesystem::path& path);

}  // namespace framemill::media
