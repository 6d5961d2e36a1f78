#include "engine/blocks/classical/edge_map.h"

#include <array>
#include <cmath>

#include <opencv2/imgproc.hpp>

namespace framemill::blocks {
namespace {

bool isThinnedAway(const cv::Mat_<uint8_t>& edges, int x, int y, bool isFirstPass) {
    const auto at = [&](int dx, int dy) { return edges(y + dy, x + dx) != 0; };
    const bool north = at(0, -1), east = at(1, 0), south = at(0, 1), west = at(-1, 0);
    const std::array ring{north, at(1, -1), east, at(1, 1), south, at(-1, 1), west, at(-1, -1)};
    int neighbours = 0, runs = 0;
    for (size_t i = 0; i < ring.size(); ++i) {
        neighbours += int(ring[i]);
        runs += int(!ring[i] && ring[(i + 1) % ring.size()]);
    }
    const bool isCovered = isFirstPass ? east && south && (north || west) : north && west && (east || south);
    return neighbours >= 2 && neighbours <= 6 && runs == 1 && !isCovered;
}

}  // namespace

Gradients::Gradients(const cv::Mat& grey) : strength(grey.size()) {
    cv::Sobel(grey, x, CV_32F, 1, 0);
    cv::Sobel(grey, y, CV_32F, 0, 1);
    // cv::magnitude's last bit depends on the processor, and ties between edges depend on that bit.
    for (int i = 0; i < int(grey.total()); ++i) strength(i) = std::sqrt(x(i) * x(i) + y(i) * y(i));
}

cv::Mat outstandingEdges(const cv::Mat& strength, int window, double deviations) {
    cv::Mat_<float> mean, meanSquare;
    cv::blur(strength, mean, {window, window});
    cv::blur(strength.mul(strength), meanSquare, {window, window});
    cv::Mat_<uint8_t> edges(strength.size());
    for (int i = 0; i < int(edges.total()); ++i) {
        const float deviation = std::sqrt(std::max(meanSquare(i) - mean(i) * mean(i), 0.0F));
        edges(i) = strength.at<float>(i) > mean(i) + float(deviations) * deviation ? 255 : 0;
    }
    return edges;
}

void bridgeGaps(cv::Mat& edges, int steps) {
    cv::morphologyEx(edges, edges, cv::MORPH_CLOSE, cv::Mat(), {-1, -1}, steps);
    for (const bool isFirstPass : {true, false}) {
        const cv::Mat_<uint8_t> before = edges.clone();
        for (int y = 1; y < edges.rows - 1; ++y)
            for (int x = 1; x < edges.cols - 1; ++x)
                if (before(y, x) != 0 && isThinnedAway(before, x, y, isFirstPass))
                    edges.at<uint8_t>(y, x) = 0;
    }
}

void dropSmallPieces(cv::Mat& edges, double minArea) {
    cv::Mat_<int> pieces;
    std::vector<bool> isKept(cv::connectedComponents(edges, pieces, 8, CV_32S));
    // A piece's holes enclose less than its outline does, so they need not be told apart.
    std::vector<std::vector<cv::Point>> outlines;
    cv::findContours(edges, outlines, cv::RETR_LIST, cv::CHAIN_APPROX_SIMPLE);
    for (const std::vector<cv::Point>& outline : outlines)
        if (cv::contourArea(outline) >= minArea) isKept[pieces(outline.front())] = true;
    for (int i = 0; i < int(edges.total()); ++i)
        if (!isKept[pieces(i)]) edges.at<uint8_t>(i) = 0;
}

}  // namespace framemill::blocks
