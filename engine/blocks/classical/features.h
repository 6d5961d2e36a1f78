#pragma once

#include <vector>

#include <opencv2/core.hpp>

#include "engine/vision/image.h"

namespace framemill::blocks {

/// An image's distinctive spots, found by SIFT.
struct Features {
    std::vector<cv::KeyPoint> keypoints;
    /// A row of 128 floats for each.
    cv::Mat descriptors;
};

Features findFeatures(const Image& image);

/// Pairs each row of `first` with its nearest in `second`, if the second nearest is clearly further: Lowe's
/// ratio test. The search is exhaustive, so unlike FLANN's it gives the same pairs every time.
std::vector<cv::DMatch> matchFeatures(const Features& first, const Features& second, double ratio);

}  // namespace framemill::blocks
