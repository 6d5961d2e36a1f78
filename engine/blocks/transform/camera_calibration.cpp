// OpenCV's calib3d does the same, but it would bring two more libraries along for three formulas.

#include <cmath>

#include <opencv2/imgproc.hpp>

#include "engine/vision/opencv.h"
#include "engine/vision/pixels.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

/// Between pixels and rays, which are points on a plane at distance 1 from the lens.
struct Pinhole {
    PointF focalLength;
    PointF center;

    PointF rayOf(PointF pixel) const {
        return {(pixel.x - center.x) / focalLength.x, (pixel.y - center.y) / focalLength.y};
    }
    PointF pixelOf(PointF ray) const {
        return {ray.x * focalLength.x + center.x, ray.y * focalLength.y + center.y};
    }
};

/// Brown and Conrady's model, or for a fisheye the division model, which uses k1 alone.
struct Lens {
    double k1 = 0, k2 = 0, k3 = 0, p1 = 0, p2 = 0;
    bool isFisheye = false;

    double radialFactor(PointF ray) const {
        const double r2 = ray.x * ray.x + ray.y * ray.y;
        if (!isFisheye) return 1 + ((k3 * r2 + k2) * r2 + k1) * r2;
        const double discriminant = 1 - 4 * k1 * r2;
        return discriminant < 0 ? 1 / (2 * k1 * r2) : 2 / (1 + std::sqrt(discriminant));
    }

    PointF tangentialShift(PointF ray) const {
        const auto [x, y] = ray;
        if (isFisheye) return {};
        return {2 * p1 * x * y + p2 * (3 * x * x + y * y), p1 * (x * x + 3 * y * y) + 2 * p2 * x * y};
    }

    PointF distorted(PointF ray) const {
        const double factor = radialFactor(ray);
        const PointF shift = tangentialShift(ray);
        return {ray.x * factor + shift.x, ray.y * factor + shift.y};
    }

    /// Five rounds of refinement, like OpenCV's.
    PointF undistorted(PointF seen) const {
        PointF ray = seen;
        for (int round = 0; round < 5; ++round) {
            const double factor = radialFactor(ray);
            if (factor < 0) return seen;
            const PointF shift = tangentialShift(ray);
            ray = {(seen.x - shift.x) / factor, (seen.y - shift.y) / factor};
        }
        return ray;
    }
};

/// The view that just holds the whole straightened picture, judged by a grid of nine by nine points.
Pinhole viewOfEverything(const Pinhole& camera, const Lens& lens, Size size) {
    const double right = size.width - 1, bottom = size.height - 1;
    Box rays{INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int row = 0; row <= 8; ++row) {
        for (int column = 0; column <= 8; ++column) {
            const PointF ray = lens.undistorted(camera.rayOf({right * column / 8, bottom * row / 8}));
            rays = rays.united({ray.x, ray.y, ray.x, ray.y});
        }
    }
    const PointF focalLength{right / rays.width(), bottom / rays.height()};
    return {focalLength, {-focalLength.x * rays.x1, -focalLength.y * rays.y1}};
}

struct CameraCalibration {
    /// The most that OpenCV can remap.
    static constexpr int maxSide = 32'766;

    Image image;
    Pinhole camera;
    Lens lens;

    void fields(Fields& f) {
        const auto number = [&](const char* name, double& member, std::string_view help) {
            f(name, member, {.help = help, .required = true});
        };
        f("image", image, {.help = FM_TR("block", "The image that the lens has bent."), .alias = "images"});
        number("fx", camera.focalLength.x,
               FM_TR("block", "The focal length across, in pixels, from a calibration."));
        number("fy", camera.focalLength.y, FM_TR("block", "The focal length down, in pixels."));
        number("cx", camera.center.x, FM_TR("block", "The lens's centre, in pixels from the left."));
        number("cy", camera.center.y, FM_TR("block", "The lens's centre, in pixels from the top."));
        number("k1", lens.k1, FM_TR("block", "The calibration's first number for how straight lines bulge."));
        number("k2", lens.k2, FM_TR("block", "Its second number for the bulge."));
        number("k3", lens.k3, FM_TR("block", "Its third number for the bulge, often 0."));
        number("p1", lens.p1, FM_TR("block", "Its first number for the lens's tilt, often 0."));
        number("p2", lens.p2, FM_TR("block", "Its second number for the tilt, often 0."));
        f("use_fisheye_model", lens.isFisheye,
          {.help = FM_TR("block", "The lens is a fisheye, and k1 alone describes it."), .takesNull = true});
    }

    struct Output {
        Image straightened;
        void fields(Fields& f) {
            f("calibrated_image", straightened,
              {.help = FM_TR("block", "The image with straight lines straight.")});
        }
    };

    void check(const Services&) const {
        if (camera.focalLength.x == 0 || camera.focalLength.y == 0)
            throw FieldError(camera.focalLength.x == 0 ? "fx" : "fy", "a focal length cannot be 0.");
    }

    Output run(Call& call) const {
        if (std::max(image.size().width, image.size().height) > maxSide)
            throw StepError("the image is more than 32766 pixels across. Resize it first.");
        return {image.withMovedPixels(
            deferredPixels(image.size(), image.channels(), [*this] { return straightened(); }),
            Transform::unknown("the step '" + call.stepName() + "' bends the picture to undo its lens."))};
    }

    cv::Mat straightened() const {
        const Pinhole view = lens.isFisheye ? camera : viewOfEverything(camera, lens, image.size());
        cv::Mat_<cv::Point2f> sources(toCv(image.size()));
        for (int y = 0; y < sources.rows; ++y) {
            for (int x = 0; x < sources.cols; ++x) {
                const PointF source = camera.pixelOf(lens.distorted(view.rayOf({double(x), double(y)})));
                sources(y, x) = cv::Point2d(source.x, source.y);
            }
        }
        cv::Mat pixels;
        cv::remap(image.read(), pixels, sources, cv::noArray(), cv::INTER_LINEAR);
        return pixels;
    }
};

}  // namespace

void addCameraCalibration(BlockRegistry& registry) {
    addBlock<CameraCalibration>(registry,
                                {.type = "roboflow_core/camera-calibration",
                                 .title = FM_TR("block", "Camera Calibration"),
                                 .help = FM_TR("block", "Undoes the bending of a picture by its lens.")});
}

}  // namespace framemill::blocks
