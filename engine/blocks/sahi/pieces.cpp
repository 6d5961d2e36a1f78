#include "engine/blocks/sahi/pieces.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include <opencv2/imgproc.hpp>

#include "engine/vision/opencv.h"

namespace framemill::blocks {
namespace {

/// Left, top, right and bottom, signed so that a greater number lies further out.
std::array<double, 4> outwardSides(const Box& box) {
    return {-box.x1, -box.y1, box.x2, box.y2};
}

/// In halves, so that an object of many pieces is not copied once for each.
Mask unitedMasks(std::span<const Mask> masks) {
    if (masks.size() == 1) return masks.front();
    const size_t half = masks.size() / 2;
    return unitedMasks(masks.first(half)).united(unitedMasks(masks.subspan(half)));
}

void extendMask(Detection& row, const std::vector<const Piece*>& parts) {
    std::vector<Mask> masks{*row.mask};
    for (const Piece* part : parts)
        if (part->row.mask) masks.push_back(*part->row.mask);
    row.mask = unitedMasks(masks);
}

void extendKeypoints(Detection& row, const std::vector<const Piece*>& parts) {
    std::map<int, Keypoint> surest;
    const auto offer = [&](const std::vector<Keypoint>& points) {
        for (const Keypoint& point : points)
            if (Keypoint& kept = surest.try_emplace(point.classId, point).first->second;
                point.confidence > kept.confidence)
                kept = point;
    };
    offer(*row.keypoints);
    for (const Piece* part : parts)
        if (part->row.keypoints) offer(*part->row.keypoints);
    row.keypoints->clear();
    for (auto& [number, point] : surest) row.keypoints->push_back(std::move(point));
}

void extendOrientedBox(Detection& row, const std::vector<const Piece*>& parts) {
    Polygon corners = *row.orientedBox();
    for (const Piece* part : parts)
        if (const Polygon* more = part->row.orientedBox())
            corners.insert(corners.end(), more->begin(), more->end());
    std::array<cv::Point2f, 4> around;
    cv::minAreaRect(toCv(corners)).points(around.data());
    corners.clear();
    for (const cv::Point2f corner : around) corners.push_back({roundToInt(corner.x), roundToInt(corner.y)});
    row.attach("polygon", std::move(corners));
}

}  // namespace

Piece::Piece(Detection found, const Rect& slice, int number, Size picture)
    : row(std::move(found)), view(Box::around(slice)), viewNumber(number) {
    const std::array sides = outwardSides(row.box), seams = outwardSides(view),
                     edges = outwardSides(Box::around(Rect::covering(picture)));
    for (size_t side = 0; side < isCut.size(); ++side)
        isCut[side] = seams[side] < edges[side] && sides[side] >= seams[side] - tolerance();
}

double Piece::tolerance() const {
    return std::max(2.0, 0.01 * std::max(view.width(), view.height()));
}

Box Piece::reach() const {
    return {isCut[0] ? -INFINITY : row.box.x1, isCut[1] ? -INFINITY : row.box.y1,
            isCut[2] ? INFINITY : row.box.x2, isCut[3] ? INFINITY : row.box.y2};
}

void Assembly::add(const Assembly& other) {
    m_pieces.insert(m_pieces.end(), other.m_pieces.begin(), other.m_pieces.end());
    m_box = m_box.united(other.m_box);
}

const Piece* Assembly::wholePiece() const {
    const Piece* best = nullptr;
    for (const Piece* piece : m_pieces) {
        // A box that ends short of a seam looks whole, until another slice shows the object going on.
        const bool holdsAll = m_box.shareWithin(piece->view.grown(piece->tolerance())) >= 1;
        if (piece->isWhole() && holdsAll && (!best || piece->row.confidence > best->row.confidence))
            best = piece;
    }
    return best;
}

bool Assembly::hasLooseEnd() const {
    if (wholePiece()) return false;
    const std::array outline = outwardSides(m_box);
    for (size_t side = 0; side < outline.size(); ++side) {
        const auto showsTheEnd = [&](const Piece* piece) {
            return !piece->isCut[side] && outwardSides(piece->view)[side] >= outline[side] &&
                   outwardSides(piece->row.box)[side] >= outline[side] - 2 * piece->tolerance();
        };
        if (std::ranges::none_of(m_pieces, showsTheEnd)) return true;
    }
    return false;
}

const Piece& Assembly::leadingPiece() const {
    const auto weightOf = [](const Piece* piece) { return piece->row.confidence * piece->row.box.area(); };
    std::map<int64_t, double> votes;
    for (const Piece* piece : m_pieces) votes[piece->row.classId] += weightOf(piece);
    return **std::ranges::max_element(m_pieces, {}, [&](const Piece* piece) {
        return std::pair(votes[piece->row.classId], piece->row.confidence);
    });
}

Detection Assembly::detection() const {
    if (const Piece* whole = wholePiece()) return whole->row;
    Detection row = leadingPiece().row;
    if (m_pieces.size() > 1) extendBy(row, m_pieces);
    return row;
}

void extendBy(Detection& row, const std::vector<const Piece*>& parts) {
    for (const Piece* part : parts) row.box = row.box.united(part->row.box);
    if (row.mask) extendMask(row, parts);
    if (row.keypoints) extendKeypoints(row, parts);
    if (row.orientedBox()) extendOrientedBox(row, parts);
}

}  // namespace framemill::blocks
