#include "engine/blocks/classical/features.h"

#include <opencv2/features2d.hpp>

#include "engine/base/errors.h"
#include "engine/blocks/classical/image_filter.h"

namespace framemill::blocks {

Features findFeatures(const Image& image) {
    Features features;
    cv::SIFT::create()->detectAndCompute(readIsolated(inGrey(image)), cv::noArray(), features.keypoints,
                                         features.descriptors);
    return features;
}

std::vector<cv::DMatch> matchFeatures(const Features& first, const Features& second, double ratio) {
    if (first.descriptors.rows < 2 || second.descriptors.rows < 2) return {};
    // OpenCV's matcher keeps a row's number in 18 bits.
    if (second.descriptors.rows >= 1 << 18)
        throw StepError("the second image has too many features to compare. Resize it first.");
    std::vector<std::vector<cv::DMatch>> nearest;
    cv::BFMatcher().knnMatch(first.descriptors, second.descriptors, nearest, 2);
    std::vector<cv::DMatch> matches;
    for (const std::vector<cv::DMatch>& two : nearest)
        if (two.size() == 2 && two[0].distance < ratio * two[1].distance) matches.push_back(two[0]);
    return matches;
}

}  // namespace framemill::blocks
