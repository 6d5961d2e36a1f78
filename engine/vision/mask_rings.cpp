#include "engine/vision/mask_rings.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <opencv2/imgproc.hpp>

#include "engine/vision/opencv.h"

namespace framemill::inline vision {
namespace {

/// Any would do, so of a long outline only some are tried.
size_t cornerNear(const Polygon& outline, Point point) {
    constexpr size_t mostTried = 1024;
    const auto distance = [&](size_t at) {
        return std::abs(double(outline[at].x) - point.x) + std::abs(double(outline[at].y) - point.y);
    };
    size_t nearest = 0;
    for (size_t at = 0; at < outline.size(); at += outline.size() / mostTried + 1)
        if (distance(at) < distance(nearest)) nearest = at;
    return nearest;
}

}  // namespace

std::vector<Rings> traceRings(const Mask& mask) {
    if (mask.bounds().empty()) return {};
    constexpr int next = 0, firstChild = 2, parent = 3;
    std::vector<std::vector<cv::Point>> contours;
    std::vector<cv::Vec4i> links;
    cv::findContours(mask.toMatrix(mask.bounds()), contours, links, cv::RETR_CCOMP, cv::CHAIN_APPROX_SIMPLE,
                     toCv(mask.bounds().origin()));
    std::vector<Rings> pieces;
    std::vector<double> areas;
    for (size_t index = 0; index < contours.size(); ++index) {
        if (links[index][parent] >= 0) continue;
        Rings& rings = pieces.emplace_back(1, toPolygon(contours[index]));
        for (int hole = links[index][firstChild]; hole >= 0; hole = links[hole][next])
            rings.push_back(toPolygon(contours[hole]));
        areas.push_back(cv::contourArea(contours[index]));
    }
    if (pieces.empty()) return {};
    const auto largest = pieces.begin() + (std::ranges::max_element(areas) - areas.begin());
    std::rotate(pieces.begin(), largest, largest + 1);
    return pieces;
}

Polygon bridged(const Rings& rings) {
    const Polygon& outline = rings.front();
    std::multimap<size_t, const Polygon*> holesByCorner;
    for (size_t hole = 1; hole < rings.size(); ++hole)
        holesByCorner.emplace(cornerNear(outline, rings[hole].front()), &rings[hole]);
    Polygon path;
    auto bridge = holesByCorner.begin();
    for (size_t at = 0; at < outline.size(); ++at) {
        path.push_back(outline[at]);
        for (; bridge != holesByCorner.end() && bridge->first == at; ++bridge) {
            const Polygon& hole = *bridge->second;
            path.insert(path.end(), hole.begin(), hole.end());
            path.insert(path.end(), {hole.front(), outline[at]});
        }
    }
    return path;
}

}  // namespace framemill::inline vision
