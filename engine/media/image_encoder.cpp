#include "engine/media/image_encoder.h"

#include <algorithm>

#include <fmt/format.h>
#include <opencv2/imgcodecs.hpp>

#include "engine/base/errors.h"
#include "engine/vision/image.h"

namespace framemill::media {

std::string encodeImage(const Image& image, ImageFormat format, int jpegQuality) {
    const bool isJpeg = format == ImageFormat::Jpeg;
    const int longestSide = isJpeg ? 65'500 : 1'000'000;
    const Size size = image.size();
    std::vector<uchar> bytes;
    const bool isEncoded =
        size.area() > 0 && std::max(size.width, size.height) <= longestSide &&
        (isJpeg ? cv::imencode(".jpg", image.read(), bytes, {cv::IMWRITE_JPEG_QUALITY, jpegQuality})
                : cv::imencode(".png", image.read(), bytes));
    if (!isEncoded)
        throw StepError(
            fmt::format("A {} cannot hold {} x {} pixels: each side must be 1 to {}. Resize the image.",
                        isJpeg ? "JPEG" : "PNG", size.width, size.height, longestSide));
    return {bytes.begin(), bytes.end()};
}

}  // namespace framemill::media
