#pragma once

#include <string>

namespace framemill::inline vision {
class Image;
}

namespace framemill::media {

enum class ImageFormat { Png, Jpeg };

/// The bytes of an image file. `jpegQuality` is 1 to 100. Throws StepError if the format cannot hold the
/// image.
std::string encodeImage(const Image& image, ImageFormat format, int jpegQuality = 95);

}  // namespace framemill::media
