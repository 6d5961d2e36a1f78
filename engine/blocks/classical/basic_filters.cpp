// The blocks that are one filter of OpenCV's.

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "engine/blocks/classical/image_filter.h"

namespace framemill::blocks {
namespace {

struct ConvertGrayscale : ImageFilter {
    void fields(Fields& f) { declareImage(f); }

    Output run() const {
        if (image.channels() == 1) throw StepError("the image is grey already. Remove this step.");
        return {inGrey(image)};
    }
};

struct ImageBlur : ImageFilter {
    enum class Method { Average, Gaussian, Median, Bilateral };

    Method method = Method::Gaussian;
    int kernelSize = 5;

    void fields(Fields& f) {
        declareImage(f);
        f("blur_type", method,
          {.help = FM_TR("block", "How to blur. Median removes specks, and bilateral keeps edges sharp."),
           .choices = "average|gaussian|median|bilateral"});
        f("kernel_size", kernelSize,
          {.help = FM_TR("block", "The width of the blur in pixels. Larger is blurrier."),
           .max = maxKernelSize});
    }

    void check(const Services&) const {
        if (method == Method::Average && kernelSize < 1)
            throw FieldError("kernel_size", "an average blur must be at least 1 pixel wide.");
        // OpenCV counts a median's window in 16 bits, and a bilateral blur's time grows with the window's
        // area.
        if ((method == Method::Median || method == Method::Bilateral) && kernelSize > 255)
            throw FieldError("kernel_size", "this type of blur can be at most 255 pixels wide.");
    }

    Output run() const {
        return filter(image.channels(),
                      [method = method, size = kernelSize](const cv::Mat& source, cv::Mat& result) {
                          const int odd = std::max(size, 1) | 1;
                          switch (method) {
                          case Method::Average: return cv::blur(source, result, {size, size});
                          case Method::Gaussian: return cv::GaussianBlur(source, result, {odd, odd}, 0);
                          case Method::Median: return cv::medianBlur(source, result, odd);
                          case Method::Bilateral: return cv::bilateralFilter(source, result, size, 75, 75);
                          }
                      });
    }
};

struct Threshold : ImageFilter {
    /// The first five are numbered as in OpenCV.
    enum class Method {
        Binary,
        BinaryInverse,
        Truncate,
        ToZero,
        ToZeroInverse,
        LocalMean,
        LocalGaussian,
        Otsu
    };

    Method method = Method::Binary;
    int level = 0;
    int maxValue = 255;

    void fields(Fields& f) {
        declareImage(f);
        f("threshold_type", method,
          {.help =
               FM_TR("block",
                     "What becomes of pixels above and below the threshold. The adaptive types and otsu find "
                     "the threshold themselves, and need a grey image."),
           .choices = "binary|binary_inv|trunc|tozero|tozero_inv|adaptive_mean|adaptive_gaussian|otsu"});
        f("thresh_value", level,
          {.help = FM_TR("block", "The brightness, 0 to 255, that divides dark from light."),
           .required = true});
        f("max_value", maxValue,
          {.help = FM_TR("block", "The brightness, 0 to 255, that passing pixels get.")});
    }

    Output run() const {
        if (method >= Method::LocalMean && image.channels() != 1)
            throw FieldError("threshold_type",
                             "this type needs a grey image. Put Convert Grayscale before it.");
        return filter(image.channels(), [method = method, level = level, maxValue = maxValue](
                                            const cv::Mat& source, cv::Mat& result) {
            if (method == Method::LocalMean || method == Method::LocalGaussian) {
                const int weights =
                    method == Method::LocalMean ? cv::ADAPTIVE_THRESH_MEAN_C : cv::ADAPTIVE_THRESH_GAUSSIAN_C;
                cv::adaptiveThreshold(source, result, maxValue, weights, cv::THRESH_BINARY, 11, 2);
            } else {
                cv::threshold(source, result, level, maxValue,
                              method == Method::Otsu ? cv::THRESH_OTSU : int(method));
            }
        });
    }
};

}  // namespace

void addBasicFilters(BlockRegistry& registry) {
    addBlock<ConvertGrayscale>(registry, {.type = "roboflow_core/convert_grayscale",
                                          .title = FM_TR("block", "Convert Grayscale"),
                                          .help = FM_TR("block", "Turns a colour image grey.")});
    addBlock<ImageBlur>(registry, {.type = "roboflow_core/image_blur",
                                   .title = FM_TR("block", "Image Blur"),
                                   .help = FM_TR("block", "Blurs the whole image.")});
    addBlock<Threshold>(registry,
                        {.type = "roboflow_core/threshold",
                         .title = FM_TR("block", "Image Threshold"),
                         .help = FM_TR("block", "Separates the light parts of an image from the dark.")});
}

}  // namespace framemill::blocks
