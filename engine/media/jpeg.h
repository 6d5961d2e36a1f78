#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/media/image_header.h"
#include "engine/media/input_warning.h"
#include "engine/media/media_hardware.h"

namespace cv {
class Mat;
}

// `path` only names the file in messages. The functions for one file throw InputError.

namespace framemill::media {

ImageHeader readJpegHeader(const MediaFile& file);

/// For the bytes of each file its first picture, if that is complete and plain enough to offer to a hardware
/// decoder. Many files at once take far less time than one by one. A bad file never throws.
std::vector<std::optional<JpegPicture>> picturesForHardware(std::span<const std::string_view> files);

/// Upright BGR with the bits that cv::imread gives, also where the file is cut off or damaged.
cv::Mat decodeJpeg(const std::filesystem::path& path, std::string_view bytes,
                   std::vector<InputWarning>& warnings);

}  // namespace framemill::media
