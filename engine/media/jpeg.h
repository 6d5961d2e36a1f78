#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/media/image_header.h"
#include "engine/media/input_warning.h"
#include "kernels/jpeg/picture.h"

namespace cv {
class Mat;
}

// `path` only names the file in messages. Both functions that take a file throw InputError.

namespace framemill::media {

ImageHeader readJpegHeader(const MediaFile& file);

/// The first picture in `bytes`, which it borrows, if its header is sound and of a kind that the GPU decodes.
std::optional<jpeg::Picture> plainJpegIn(std::string_view bytes);

/// BGR with the bits that cv::imread gives, also where the file is cut off or damaged. It is turned by
/// `orientation`, or else by its own.
cv::Mat decodeJpeg(const std::filesystem::path& path, std::string_view bytes,
                   std::vector<InputWarning>& warnings, std::optional<Orientation> orientation = {});

}  // namespace framemill::media
