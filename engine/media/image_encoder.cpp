#include "engine/media/image_encoder.h"

#include <algorithm>

#include <fmt/format.h>
#include <opencv2/imgcodecs.hpp>

#include "engine/base/errors.h"
#include "engine/media/media_hardware.h"
#include "engine/media/png.h"
#include "engine/vision/image.h"

namespace framemill::media {
namespace {

/// A core is done with a small picture before the GPU has begun, and a giant would take too much of its
/// memory.
bool suitsGpuEncoder(const Image& image) {
    return image.channels() == 3 && image.size().area() >= 250'000 && image.size().area() <= 64'000'000;
}

}  // namespace

std::string encodeImage(const Image& image, ImageFormat format, int jpegQuality, MediaHardware* gpu) {
    const bool isJpeg = format == ImageFormat::Jpeg;
    const int longestSide = isJpeg ? 65'500 : 1'000'000;
    const Size size = image.size();
    if (size.area() == 0 || std::max(size.width, size.height) > longestSide)
        throw StepError(
            fmt::format("A {} cannot hold {} x {} pixels: each side must be 1 to {}. Resize the image.",
                        isJpeg ? "JPEG" : "PNG", size.width, size.height, longestSide));
    if (!isJpeg) return encodePng(image.read());
    if (gpu && suitsGpuEncoder(image)) return gpu->encodeJpeg(image.read(), jpegQuality);
    std::vector<uchar> bytes;
    if (!cv::imencode(".jpg", image.read(), bytes, {cv::IMWRITE_JPEG_QUALITY, jpegQuality}))
        throw OutOfMemory("Memory ran out while encoding a JPEG.");
    return {bytes.begin(), bytes.end()};
}

}  // namespace framemill::media
