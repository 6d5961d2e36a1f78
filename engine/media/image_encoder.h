#pragma once

#include <string>

namespace framemill::inline vision {
class Image;
}

namespace framemill::media {

class MediaHardware;

enum class ImageFormat { Png, Jpeg };

constexpr int usualJpegQuality = 95;

/// The bytes of an image file. `jpegQuality` is 1 to 100. A `gpu` takes the JPEGs that are worth its while,
/// chosen by their size alone; its bytes are not libjpeg's. Throws StepError if the format cannot hold the
/// image, OutOfMemory and GpuError.
std::string encodeImage(const Image& image, ImageFormat format, int jpegQuality = usualJpegQuality,
                        MediaHardware* gpu = nullptr);

}  // namespace framemill::media
