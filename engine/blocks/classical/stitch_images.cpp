#include <opencv2/calib3d.hpp>
#include <opencv2/imgproc.hpp>

#include "engine/blocks/classical/features.h"
#include "engine/blocks/drawing/canvas.h"
#include "engine/vision/opencv.h"
#include "engine/vision/pixels.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

/// An image, and where it shows the features that it shares with the other.
struct View {
    Image image;
    std::vector<cv::Point2f> points;
};

Rect warpedBounds(Size size, const cv::Mat& homography) {
    const auto width = float(size.width), height = float(size.height);
    std::vector<cv::Point2f> corners{{0, 0}, {0, height}, {width, height}, {width, 0}};
    cv::perspectiveTransform(corners, corners, homography);
    Box bounds{corners[0].x, corners[0].y, corners[0].x, corners[0].y};
    for (const cv::Point2f corner : corners) bounds = bounds.united({corner.x, corner.y, corner.x, corner.y});
    return truncated(bounds);
}

struct StitchImages {
    /// Only a wrong match stretches a picture this far.
    static constexpr int maxSide = 32'000;
    static constexpr int64_t maxArea = int64_t{1} << 28;

    Image first;
    Image second;
    std::optional<double> maxError = 3;
    std::optional<int> candidates = 2;

    void fields(Fields& f) {
        f("image1", first, {.help = FM_TR("block", "One of two images that overlap.")});
        f("image2", second, {.help = FM_TR("block", "The other one.")});
        f("max_allowed_reprojection_error", maxError,
          {.help = FM_TR("block", "How many pixels a shared feature may be out of place."),
           .takesNull = true});
        f("count_of_best_matches_per_query_descriptor", candidates,
          {.help = FM_TR("block",
                         "How many partners are tried for each feature. With fewer than 2, none is found."),
           .takesNull = true});
    }

    struct Output {
        std::optional<Image> image;
        void fields(Fields& f) {
            f("stitched_image", image,
              {.help = FM_TR("block", "The panorama; empty if the images share too little.")});
        }
    };

    Output run(Call& call) const {
        const auto [fixed, warped] = matchedViews();
        if (fixed.points.size() < 4 || candidates.value_or(2) < 2) return {};
        const cv::Mat homography =
            cv::findHomography(warped.points, fixed.points, cv::RANSAC, maxError.value_or(3));
        if (homography.empty()) return {};

        // As in Roboflow, the canvas grows to the left and upward only: what reaches out elsewhere may be cut
        // off.
        const Rect bounds = warpedBounds(warped.image.size(), homography);
        const Point shift{std::max(-bounds.x, 0), std::max(-bounds.y, 0)};
        const Size size{std::max(bounds.width, shift.x + fixed.image.size().width),
                        std::max(bounds.height, shift.y + fixed.image.size().height)};
        if (std::max(size.width, size.height) > maxSide || size.area() > maxArea) return {};

        const cv::Matx33d placement =
            cv::Matx33d(1, 0, shift.x, 0, 1, shift.y, 0, 0, 1) * cv::Matx33d(homography);
        auto pixels = deferredPixels(size, 3, [=, above = fixed.image, below = warped.image] {
            cv::Mat panorama;
            cv::warpPerspective(below.readBgr(), panorama, placement, toCv(size));
            Canvas(panorama).paste(above.readBgr(), shift);
            return panorama;
        });

        // The panorama is a view of the input if both halves lead back to the same place in it.
        const Transform byFixed = Transform::shift(-shift).then(fixed.image.toInput());
        const Transform byWarped =
            Transform::ofPixelCenters(std::to_array(placement.val)).inverse().then(warped.image.toInput());
        const bool isView = byFixed.agreesWith(byWarped, {0, 0, double(size.width), double(size.height)}, 3);
        const Transform move = isView ? first.toInput().then(byFixed.inverse()) : call.newPicture();
        return {first.withMovedPixels(std::move(pixels), move).withVaryingPlace()};
    }

    /// First the image that continues the scene to the right.
    std::pair<View, View> matchedViews() const {
        const Features ours = findFeatures(first), theirs = findFeatures(second);
        std::pair<View, View> views{{first}, {second}};
        double rightward = 0;
        for (const cv::DMatch& match : matchFeatures(ours, theirs, 0.75)) {
            views.first.points.push_back(ours.keypoints[match.queryIdx].pt);
            views.second.points.push_back(theirs.keypoints[match.trainIdx].pt);
            rightward += views.second.points.back().x - views.first.points.back().x;
        }
        if (rightward <= 0) std::swap(views.first, views.second);
        return views;
    }
};

}  // namespace

void addStitchImages(BlockRegistry& registry) {
    addBlock<StitchImages>(registry,
                           {.type = "roboflow_core/stitch_images",
                            .title = FM_TR("block", "Stitch Images"),
                            .help = FM_TR("block", "Joins two overlapping images into one panorama.")});
}

}  // namespace framemill::blocks
