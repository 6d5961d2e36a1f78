#include "engine/vision/mask_outline.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "engine/vision/far_corners.h"
#include "engine/vision/mask_pieces.h"
#include "engine/vision/opencv.h"

namespace framemill::inline vision {
namespace {

using Contour = std::vector<cv::Point>;

std::vector<Contour> findContours(const Mask& mask, Outlines which) {
    std::vector<Contour> contours;
    if (mask.bounds().empty()) return contours;
    cv::findContours(mask.toMatrix(mask.bounds()), contours,
                     which == Outlines::OuterOnly ? cv::RETR_EXTERNAL : cv::RETR_TREE,
                     cv::CHAIN_APPROX_SIMPLE, toCv(mask.bounds().origin()));
    return contours;
}

/// Alternating lengths of clear and set pixels, starting with clear ones.
std::vector<int64_t> runLengths(const Mask& mask, Size imageSize) {
    const Rect bounds = mask.bounds().intersected(Rect::covering(imageSize));
    std::vector<int64_t> runs;
    int64_t end = 0;  // of the last run of set pixels
    for (int x = bounds.x; x < bounds.right(); ++x) {
        for (int y = bounds.y; y < bounds.bottom(); ++y) {
            if (!mask.contains({x, y})) continue;
            const int64_t position = int64_t{x} * imageSize.height + y;
            if (position > end || runs.empty()) runs.insert(runs.end(), {position - end, 0});
            ++runs.back();
            end = position + 1;
        }
    }
    if (end < imageSize.area()) runs.push_back(imageSize.area() - end);
    return runs;
}

/// Five bits a character, lowest first, with a sign bit and a continuation bit.
void appendRun(std::string& text, int64_t value) {
    for (bool more = true; more;) {
        const int group = int(value & 31);
        value >>= 5;
        more = value != ((group & 16) != 0 ? -1 : 0);
        text += char('0' + group + (more ? 32 : 0));
    }
}

}  // namespace

std::vector<Polygon> traceOutlines(const Mask& mask, Outlines which) {
    std::vector<Polygon> outlines;
    for (const Contour& contour : findContours(mask, which)) outlines.push_back(toPolygon(contour));
    return outlines;
}

Polygon longestOutline(const Mask& mask, Outlines which) {
    const std::vector<Contour> contours = findContours(mask, which);
    if (contours.empty()) return {};
    return toPolygon(*std::ranges::max_element(contours, {}, &Contour::size));
}

Polygon largestOutline(const Mask& mask) {
    // A hole never encloses more than the outline around it, which also comes first.
    std::vector<MaskPiece> pieces = piecesOf(mask);
    if (pieces.empty()) return {};
    if (pieces.size() == 1) return std::move(pieces.front().outline);
    const auto area = [](const MaskPiece& piece) { return cv::contourArea(toCv(piece.outline)); };
    return std::move(std::ranges::max_element(pieces, {}, area)->outline);
}

Mask fillPolygon(const Polygon& polygon, Size imageSize) {
    const std::vector<Contour> contours{toCv(cutOffFarAbove(polygon))};
    const cv::Rect bounds = cv::boundingRect(contours[0]) & cv::Rect({}, toCv(imageSize));
    if (bounds.empty()) return {};
    cv::Mat matrix = cv::Mat::zeros(bounds.size(), CV_8UC1);
    cv::fillPoly(matrix, contours, 255, cv::LINE_8, 0, -bounds.tl());
    return Mask::fromMatrix(matrix, {bounds.x, bounds.y});
}

std::string encodeRunLengths(const Mask& mask, Size imageSize) {
    const std::vector<int64_t> runs = runLengths(mask, imageSize);
    std::string text;
    // From the fourth on, a run is stored as its difference from the last run of the same value.
    for (size_t i = 0; i < runs.size(); ++i) appendRun(text, i > 2 ? runs[i] - runs[i - 2] : runs[i]);
    return text;
}

}  // namespace framemill::inline vision
