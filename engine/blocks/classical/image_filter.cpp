#include "engine/blocks/classical/image_filter.h"

#include <opencv2/imgproc.hpp>

#include "engine/vision/pixels.h"

namespace framemill::blocks {

void ImageFilter::declareImage(Fields& f) {
    f("image", image, {.help = FM_TR("block", "The image to work on."), .alias = "images"});
}

void ImageFilter::Output::fields(Fields& f) {
    f("image", image, {.help = FM_TR("block", "The changed image.")});
}

ImageFilter::Output ImageFilter::filter(int channels, Operation operation) const {
    return {image.withPixels(
        deferredPixels(image.size(), channels, [image = image, operation = std::move(operation)] {
            cv::Mat result;
            operation(readIsolated(image), result);
            return result;
        }))};
}

cv::Mat readIsolated(const Image& image) {
    const cv::Mat pixels = image.read();
    return pixels.isSubmatrix() ? pixels.clone() : pixels;
}

Image inGrey(const Image& image) {
    if (image.channels() == 1) return image;
    return image.withPixels(deferredPixels(image.size(), 1, [image] {
        cv::Mat grey;
        cv::cvtColor(image.read(), grey, cv::COLOR_BGR2GRAY);
        return grey;
    }));
}

}  // namespace framemill::blocks
