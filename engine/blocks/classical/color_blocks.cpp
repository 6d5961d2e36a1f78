// The blocks that measure an image's colours.

#include <algorithm>

#include <opencv2/core.hpp>

#include "engine/blocks/drawing/scalar.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

struct PixelColorCount {
    Image image;
    Color target;
    int tolerance = 10;

    void fields(Fields& f) {
        f("image", image, {.help = FM_TR("block", "The image to count in."), .alias = "images"});
        f("target_color", target,
          {.help = FM_TR("block", "The colour to count, such as #FF0000 or [255, 0, 0]."), .required = true});
        f("tolerance", tolerance,
          {.help = FM_TR("block", "How far red, green and blue may each be off, on a scale of 0 to 255.")});
    }

    struct Output {
        int count = 0;
        void fields(Fields& f) {
            f("matching_pixels_count", count, {.help = FM_TR("block", "How many pixels have the colour.")});
        }
    };

    Output run() const {
        const cv::Scalar margin = cv::Scalar::all(std::clamp(tolerance, -1, 255));
        cv::Mat matching;
        cv::inRange(image.readBgr(), toCv(target) - margin, toCv(target) + margin, matching);
        return {cv::countNonZero(matching)};
    }
};

struct Cluster {
    cv::Vec3d center;
    cv::Vec3d sum;
    int64_t size = 0;
};

void assignToNearest(const std::vector<cv::Vec3d>& samples, std::vector<Cluster>& clusters) {
    for (Cluster& cluster : clusters) cluster = {cluster.center};
    for (const cv::Vec3d& sample : samples) {
        Cluster& nearest = *std::ranges::min_element(clusters, {}, [&](const Cluster& cluster) {
            const cv::Vec3d difference = sample - cluster.center;
            return difference.dot(difference);
        });
        nearest.sum += sample;
        ++nearest.size;
    }
}

struct DominantColor {
    Image image;
    int clusterCount = 4;
    int maxIterations = 100;
    int targetSize = 100;

    void fields(Fields& f) {
        f("image", image, {.help = FM_TR("block", "The image to look at."), .alias = "images"});
        f("color_clusters", clusterCount,
          {.help = FM_TR("block", "Into how many groups the colours are sorted. The largest group wins."),
           .min = 1,
           .max = 10});
        f("max_iterations", maxIterations,
          {.help = FM_TR("block", "How many times at most the groups are improved."), .min = 1, .max = 500});
        f("target_size", targetSize,
          {.help = FM_TR("block", "About how many pixels are looked at along the shorter side."),
           .min = 1,
           .max = 250});
    }

    struct Output {
        Color color;
        void fields(Fields& f) {
            f("rgb_color", color,
              {.help = FM_TR("block", "The colour, as [red, green, blue]."), .kinds = kind::list});
        }
    };

    /// K-means from random pixels, as in Roboflow; here chance is the same in every run.
    Output run(Call& call) const {
        const std::vector<cv::Vec3d> samples = sampledPixels();
        const auto randomSample = [&] { return samples[call.randomBits() % samples.size()]; };
        std::vector<Cluster> clusters(clusterCount);
        for (Cluster& cluster : clusters) cluster.center = randomSample();

        bool hasMoved = true;
        for (int iteration = 0; iteration < maxIterations && hasMoved; ++iteration) {
            assignToNearest(samples, clusters);
            hasMoved = false;
            for (Cluster& cluster : clusters) {
                const cv::Vec3d center =
                    cluster.size > 0 ? cluster.sum / double(cluster.size) : randomSample();
                hasMoved |= center != cluster.center;
                cluster.center = center;
            }
        }
        const cv::Vec3b bgr = std::ranges::max(clusters, {}, &Cluster::size).center;
        return {{bgr[2], bgr[1], bgr[0]}};
    }

    std::vector<cv::Vec3d> sampledPixels() const {
        const cv::Mat3b pixels = image.readBgr();
        const int step = std::max(1, std::min(pixels.cols, pixels.rows) / targetSize);
        std::vector<cv::Vec3d> samples;
        for (int y = 0; y < pixels.rows; y += step)
            for (int x = 0; x < pixels.cols; x += step) samples.emplace_back(pixels(y, x));
        return samples;
    }
};

}  // namespace

void addColorBlocks(BlockRegistry& registry) {
    addBlock<PixelColorCount>(registry, {.type = "roboflow_core/pixel_color_count",
                                         .title = FM_TR("block", "Pixel Color Count"),
                                         .help = FM_TR("block", "Counts the pixels of one colour.")});
    addBlock<DominantColor>(registry,
                            {.type = "roboflow_core/dominant_color",
                             .title = FM_TR("block", "Dominant Color"),
                             .help = FM_TR("block", "Finds the colour that covers most of an image.")});
}

}  // namespace framemill::blocks
