#pragma once

#include <opencv2/core/mat.hpp>

namespace framemill::blocks {

/// Sobel's 3 x 3 derivatives of an 8-bit grey picture, and their length.
struct Gradients {
    explicit Gradients(const cv::Mat& grey);

    cv::Mat_<float> x;
    cv::Mat_<float> y;
    cv::Mat_<float> strength;
};

// An edge map has one 8-bit channel: 255 on an edge and 0 elsewhere.

/// Where `strength` is more than `deviations` above its mean in a square of `window` pixels, which is odd.
cv::Mat outstandingEdges(const cv::Mat& strength, int window, double deviations);

/// Closes gaps of up to twice `steps` pixels, then thins the result by one round of Zhang and Suen's method.
void bridgeGaps(cv::Mat& edges, int steps);

/// Clears each connected piece whose outline encloses less than `minArea` square pixels.
void dropSmallPieces(cv::Mat& edges, double minArea);

}  // namespace framemill::blocks
