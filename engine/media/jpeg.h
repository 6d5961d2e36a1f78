#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/gpu/media_hardware.h"
#include "engine/media/image_header.h"
#include "engine/media/input_warning.h"

namespace cv {
class Mat;
}

// `path` only names the file in messages. Everything here throws InputError.

namespace framemill {

ImageHeader readJpegHeader(const MediaFile& file);

/// The file's first picture, if it is complete and plain enough to offer to a hardware decoder.
std::optional<JpegPicture> pictureForHardware(const std::filesystem::path& path, std::string_view bytes);

/// Upright BGR with the bits that cv::imread gives, also where the file is cut off or damaged.
cv::Mat decodeJpeg(const std::filesystem::path& path, std::string_view bytes,
                   std::vector<InputWarning>& warnings);

}  // namespace framemill
