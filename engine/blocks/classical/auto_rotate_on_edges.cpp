// The constants are those with which the angles equal Roboflow's. Its documentation also says that an image
// without a main direction is left alone, but it turns noise and rings too, and so does this.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <opencv2/imgproc.hpp>

#include "engine/blocks/classical/edge_map.h"
#include "engine/blocks/classical/image_filter.h"
#include "engine/blocks/transform/rotation.h"

namespace framemill::blocks {
namespace {

constexpr int halfTurn = 180;
constexpr double radiansPerDegree = std::numbers::pi / halfTurn;

struct Slope {
    float strength;
    /// From 0 to 180. An upright line has 0.
    float degrees;
};

cv::Mat workingCopy(const Image& image, int longestSide) {
    cv::Mat grey = readIsolated(inGrey(image));
    const double scale = double(longestSide) / std::max(grey.cols, grey.rows);
    if (scale >= 1) return grey;
    const cv::Size size(std::max(roundToInt(grey.cols * scale), 1),
                        std::max(roundToInt(grey.rows * scale), 1));
    cv::Mat small;
    cv::resize(grey, small, size, 0, 0, cv::INTER_AREA);
    return small;
}

bool isFlat(const cv::Mat& grey) {
    cv::Scalar mean, deviation;
    cv::meanStdDev(grey, mean, deviation);
    return deviation[0] < 3;
}

/// The fifth of the pixels where brightness changes most.
std::vector<Slope> steepestSlopes(const cv::Mat& grey) {
    cv::Mat even;
    cv::createCLAHE(3, {8, 8})->apply(grey, even);
    cv::GaussianBlur(even, even, {5, 5}, 0);
    const Gradients gradients(even);

    std::vector<float> ranked(gradients.strength.begin(), gradients.strength.end());
    const auto least = ranked.begin() + (4 * (std::ssize(ranked) - 1) + 4) / 5;
    std::ranges::nth_element(ranked, least);

    std::vector<Slope> slopes;
    for (int i = 0; i < std::ssize(ranked); ++i) {
        const float strength = gradients.strength(i);
        if (strength < *least || strength == 0) continue;
        const float degrees =
            std::atan2(gradients.y(i), gradients.x(i)) * (halfTurn / std::numbers::pi_v<float>);
        slopes.push_back({strength, std::fmod(degrees < 0 ? degrees + halfTurn : degrees, float{halfTurn})});
    }
    return slopes;
}

/// The middle of the five neighbouring whole degrees that hold the most strength.
double commonestDegrees(const std::vector<Slope>& slopes) {
    std::array<double, halfTurn> histogram{}, smoothed{};
    for (const Slope slope : slopes) histogram[int(slope.degrees)] += slope.strength;
    for (int bin = 0; bin < halfTurn; ++bin)
        for (int offset = -2; offset <= 2; ++offset)
            smoothed[bin] += histogram[(bin + offset + halfTurn) % halfTurn];
    return double(std::ranges::max_element(smoothed) - smoothed.begin()) + 0.5;
}

/// The turn that makes the main lines upright. Angles are doubled for the mean, so that 179 lies next to 1.
/// Single precision, as in Roboflow, decides which way exactly level lines are turned.
double degreesToUpright(const std::vector<Slope>& slopes) {
    const double commonest = commonestDegrees(slopes);
    double sines = 0, cosines = 0;
    for (const Slope slope : slopes) {
        if (std::abs(std::remainder(slope.degrees - commonest, halfTurn)) > 3) continue;
        const float doubled = 2 * slope.degrees * float(radiansPerDegree);
        sines += slope.strength * std::sin(doubled);
        cosines += slope.strength * std::cos(doubled);
    }
    return std::atan2(sines, cosines) / radiansPerDegree / 2;
}

/// Above -period / 2, and at most period / 2.
double wrapped(double degrees, double period) {
    return degrees - period * std::ceil(degrees / period - 0.5);
}

struct AutoRotateOnEdges {
    enum class Target { Vertical, Horizontal, Either };

    Image image;
    Target target = Target::Vertical;
    double minDegrees = 0.4;
    double maxDegrees = 90;
    int resolution = 1000;

    void fields(Fields& f) {
        f("image", image, {.help = FM_TR("block", "The image to work on."), .alias = "images"});
        f("target_orientation", target,
          {.help = FM_TR("block", "How the image's main lines should run; `either` takes the smaller turn."),
           .choices = "vertical|horizontal|either"});
        f("skip_below_degrees", minDegrees,
          {.help = FM_TR("block", "An image that needs a smaller turn is left as it is.")});
        f("max_correction_degrees", maxDegrees,
          {.help = FM_TR("block", "An image that needs a larger turn is left as it is.")});
        f("internal_resolution", resolution,
          {.help = FM_TR("block", "The longer side, in pixels, of the copy on which the angle is measured."),
           .min = 1});
    }

    struct Output {
        Image image;
        double angle = 0;

        void fields(Fields& f) {
            f("image", image,
              {.help = FM_TR("block",
                             "The changed image. Later steps report positions in it, not in the original.")});
            f("angle", angle, {.help = FM_TR("block", "The angle, counter-clockwise.")});
        }
    };

    Output run() const {
        const double angle = correction();
        if (angle == 0 || std::abs(angle) < minDegrees || std::abs(angle) > maxDegrees)
            return {image.withVaryingPlace()};
        return {rotated(image, angle).withVaryingPlace(), angle};
    }

    double correction() const {
        const cv::Mat grey = workingCopy(image, resolution);
        if (isFlat(grey)) return 0;
        const std::vector<Slope> slopes = steepestSlopes(grey);
        if (slopes.empty()) return 0;
        const double upright = degreesToUpright(slopes);
        return wrapped(target == Target::Horizontal ? upright - 90 : upright,
                       target == Target::Either ? 90 : halfTurn);
    }
};

}  // namespace

void addAutoRotateOnEdges(BlockRegistry& registry) {
    addBlock<AutoRotateOnEdges>(registry,
                                {.type = "roboflow_core/auto_rotate_on_edges",
                                 .title = FM_TR("block", "Auto Rotate on Edges"),
                                 .help = FM_TR("block", "Straightens a tilted image by its main lines.")});
}

}  // namespace framemill::blocks
