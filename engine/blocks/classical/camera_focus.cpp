#include <algorithm>

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

#include "engine/blocks/classical/image_filter.h"
#include "engine/blocks/classical/viewfinder.h"
#include "engine/blocks/drawing/canvas.h"
#include "engine/vision/opencv.h"

namespace framemill::blocks {
namespace {

struct FocusOutput {
    Image image;
    double focus = 0;
    std::vector<std::optional<double>> objectFocus;

    void fields(Fields& f) {
        f("image", image, {.help = FM_TR("block", "A picture that shows which parts are sharp.")});
        f("focus_measure", focus,
          {.help = FM_TR("block", "Higher is sharper. Compare it only between pictures of the same scene.")});
        if (f.version() >= 2)
            f("bbox_focus_measures", objectFocus,
              {.help = FM_TR("block", "The same for each object's box.")});
    }
};

/// Brenner's measure: the square of the larger rise in brightness over two pixels, rightward or downward.
cv::Mat1i brennerSharpness(const cv::Mat1b& grey) {
    cv::Mat1i sharpness(grey.size());
    for (int y = 0; y < grey.rows; ++y) {
        for (int x = 0; x < grey.cols; ++x) {
            const int rise = std::max({0, x + 2 < grey.cols ? grey(y, x + 2) - grey(y, x) : 0,
                                       y + 2 < grey.rows ? grey(y + 2, x) - grey(y, x) : 0});
            sharpness(y, x) = rise * rise;
        }
    }
    return sharpness;
}

/// The Tenengrad measure: the squared length of Sobel's gradient.
cv::Mat1f tenengradSharpness(const cv::Mat& grey) {
    cv::Mat1f across, down;
    cv::Sobel(grey, across, CV_32F, 1, 0);
    cv::Sobel(grey, down, CV_32F, 0, 1);
    return across.mul(across) + down.mul(down);
}

// The pictures below work the sharpness out again when they are read, rather than hold four bytes a pixel.

struct BrennerFocus : ImageFilter {
    using Output = FocusOutput;

    void fields(Fields& f) { declareImage(f); }

    Output run() {
        image = inGrey(image);
        const double focus = cv::mean(brennerSharpness(image.read()))[0];
        const auto drawSharpness = [focus](const cv::Mat& grey, cv::Mat& result) {
            const cv::Mat1i sharpness = brennerSharpness(grey);
            const double sharpest = std::max(cv::norm(sharpness, cv::NORM_INF), 1.0);
            result.create(grey.size(), CV_8UC1);
            std::transform(sharpness.begin(), sharpness.end(), result.data,
                           [&](int value) { return uint8_t(value / sharpest * 255); });
            cv::putText(result, fmt::format("Focus value: {:.2f}", focus), {10, 30}, cv::FONT_HERSHEY_SIMPLEX,
                        1, 255, 2);
        };
        return {filter(1, drawSharpness).image, focus};
    }
};

struct TenengradFocus : ImageFilter {
    using Output = FocusOutput;

    Viewfinder viewfinder;
    std::optional<Detections> detections;

    void fields(Fields& f) {
        declareImage(f);
        viewfinder.fields(f);
        f("detections", detections, {.help = FM_TR("block", "Objects whose boxes are measured one by one.")});
    }

    Output run() const {
        const Image grey = inGrey(image);
        const cv::Mat1f sharpness = tenengradSharpness(readIsolated(grey));
        Output output{image, cv::mean(sharpness)[0]};
        for (const Detection& row : detections.value_or(Detections())) {
            const Rect box = truncated(row.box).intersected(Rect::covering(image.size()));
            output.objectFocus.push_back(box.empty() ? std::nullopt
                                                     : std::optional(cv::mean(sharpness(toCv(box)))[0]));
        }
        if (viewfinder.showsAnything())
            output.image = drawnOn(inColor(image),
                                   [grey, viewfinder = viewfinder, focus = output.focus](Canvas& canvas) {
                                       const cv::Mat levels = readIsolated(grey);
                                       viewfinder.draw(canvas, levels, tenengradSharpness(levels), focus);
                                   });
        return output;
    }
};

}  // namespace

void addCameraFocus(BlockRegistry& registry) {
    BlockInfo info{.type = "roboflow_core/camera_focus",
                   .title = FM_TR("block", "Camera Focus"),
                   .help = FM_TR("block", "Measures how sharp an image is.")};
    addBlock<BrennerFocus>(registry, info);
    info.firstVersion = info.lastVersion = 2;
    addBlock<TenengradFocus>(registry, info);
}

}  // namespace framemill::blocks
