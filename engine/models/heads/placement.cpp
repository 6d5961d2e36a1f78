#include "engine/models/heads/placement.h"

#include <cmath>

#include "engine/base/errors.h"

namespace framemill::models {
namespace {

/// One axis of a placement, and of an object in it, in the input's pixels.
struct InputAxis {
    int inputLength;
    int windowStart;
    int windowLength;
    float objectStart;
    float objectEnd;
};

MaskAxis planAxis(const InputAxis& input, int gridLength, int pictureLength, int marginCells) {
    const double cellsPerPixel = double(gridLength) / input.inputLength;
    const int paddingAfter = input.inputLength - input.windowStart - input.windowLength;
    MaskAxis axis{.windowStart = roundToInt(input.windowStart * cellsPerPixel),
                  .pictureLength = pictureLength};
    axis.windowLength = std::max(gridLength - roundToInt(paddingAfter * cellsPerPixel) - axis.windowStart, 1);

    axis.cellStart =
        std::max({roundToInt(input.objectStart * cellsPerPixel) - marginCells, axis.windowStart, 0});
    const int cellEnd = std::min({roundToInt(input.objectEnd * cellsPerPixel) + marginCells,
                                  axis.windowStart + axis.windowLength, gridLength});
    if (cellEnd <= axis.cellStart) return axis;
    axis.cells = cellEnd - axis.cellStart;

    // Further out than a pixel, the cleared cells outweigh the object's.
    const double pixelsPerCell = double(pictureLength) / axis.windowLength;
    axis.pixelStart = std::max(int((axis.cellStart - axis.windowStart) * pixelsPerCell) - 1, 0);
    const int pixelEnd = int(std::ceil((cellEnd - axis.windowStart) * pixelsPerCell)) + 1;
    axis.pixels = std::min(pixelEnd, pictureLength) - axis.pixelStart;
    return axis;
}

double wholePixel(double value, int limit) {
    return roundToInt(std::clamp(value, 0.0, double(limit)));
}

}  // namespace

Placement::Placement(const ModelSpec& spec, Size picture) : m_spec(&spec), m_picture(picture) {
    if (picture.width <= 0 || picture.height <= 0)
        throw StepError("The image has no pixels, so no model can run on it. Check the step that made it.");
    const Size input = spec.info.inputSize;
    Size resized = picture;
    switch (spec.resizeMode) {
    case ResizeMode::CenterCrop: break;
    case ResizeMode::Stretch:
        resized = {roundToInt(input.width / spec.cropFraction), roundToInt(input.height / spec.cropFraction)};
        m_scaleX = float(double(resized.width) / picture.width);
        m_scaleY = float(double(resized.height) / picture.height);
        break;
    case ResizeMode::Letterbox:
    case ResizeMode::LetterboxTopLeft: {
        const Size frame = spec.letterboxSize.value_or(input);
        const double scale =
            std::min(double(frame.width) / picture.width, double(frame.height) / picture.height);
        const double scaleX = scale * (double(input.width) / frame.width);
        const double scaleY = scale * (double(input.height) / frame.height);
        resized = {std::max(int(picture.width * scaleX), 1), std::max(int(picture.height * scaleY), 1)};
        m_scaleX = float(scaleX);
        m_scaleY = float(scaleY);
        break;
    }
    case ResizeMode::ShorterSideCrop: {
        const double fitX = double(input.width) / picture.width, fitY = double(input.height) / picture.height;
        const double scale = std::max(fitX, fitY) / spec.cropFraction;
        // The allowance keeps 224 / 0.875 from becoming 255.
        resized = {truncateToInt(picture.width * scale + 1e-6), truncateToInt(picture.height * scale + 1e-6)};
        m_scaleX = m_scaleY = float(scale);
        break;
    }
    }
    m_window = {(input.width - resized.width) / 2, (input.height - resized.height) / 2, resized.width,
                resized.height};
    if (spec.resizeMode == ResizeMode::LetterboxTopLeft) m_window.left = m_window.top = 0;
}

PointF Placement::toPicture(float x, float y) const {
    return {(x - float(m_window.left)) / m_scaleX, (y - float(m_window.top)) / m_scaleY};
}

Detection Placement::toDetection(const Candidate& object, std::span<const float> keypoints) const {
    Detection detection{.confidence = object.score,
                        .classId = object.classId,
                        .className = m_spec->info.className(object.classId)};
    PointF from = toPicture(object.x1, object.y1), to = toPicture(object.x2, object.y2);
    if (m_spec->isOriented) {
        Polygon corners = orientedCorners(object);
        const auto [left, right] = std::ranges::minmax(corners, {}, &Point::x);
        const auto [top, bottom] = std::ranges::minmax(corners, {}, &Point::y);
        from = {double(left.x), double(top.y)};
        to = {double(right.x), double(bottom.y)};
        detection.attach("polygon", std::move(corners));
    }
    detection.box = {wholePixel(from.x, m_picture.width), wholePixel(from.y, m_picture.height),
                     wholePixel(to.x, m_picture.width), wholePixel(to.y, m_picture.height)};
    if (m_spec->info.task == Task::Keypoints) detection.keypoints = toKeypoints(object.classId, keypoints);
    return detection;
}

Polygon Placement::orientedCorners(const Candidate& object) const {
    const float centerX = (object.x1 + object.x2) / 2, centerY = (object.y1 + object.y2) / 2;
    const float cosine = std::cos(object.angle), sine = std::sin(object.angle);
    Polygon corners;
    for (const auto& [x, y] : {std::pair{object.x1, object.y1},
                               {object.x2, object.y1},
                               {object.x2, object.y2},
                               {object.x1, object.y2}}) {
        const PointF corner = toPicture(centerX + (x - centerX) * cosine - (y - centerY) * sine,
                                        centerY + (x - centerX) * sine + (y - centerY) * cosine);
        corners.push_back({roundToInt(corner.x), roundToInt(corner.y)});
    }
    return corners;
}

std::vector<Keypoint> Placement::toKeypoints(int classId, std::span<const float> values) const {
    const auto names = m_spec->keypointNames.find(m_spec->keypointNames.contains(classId) ? classId : -1);
    const bool isNamed = names != m_spec->keypointNames.end();
    // Classes with smaller skeletons leave the last places unused.
    const int count =
        isNamed ? std::min(int(names->second.size()), m_spec->keypointCount) : m_spec->keypointCount;
    std::vector<Keypoint> keypoints;
    keypoints.reserve(count);
    for (int index = 0; index < count; ++index) {
        const std::span<const float> point = values.subspan(size_t(index) * m_spec->keypointValues);
        const PointF position = toPicture(point[0], point[1]);
        keypoints.push_back({index,
                             isNamed ? names->second[index] : std::to_string(index),
                             m_spec->keypointValues > 2 ? point[2] : 1,
                             {double(roundToInt(position.x)), double(roundToInt(position.y))}});
    }
    return keypoints;
}

MaskPlan Placement::planMask(const MaskHead& head, int image, const Candidate& object) const {
    const Size input = m_spec->info.inputSize;
    // A mask per row is not cut to its box by its model; we only keep it near.
    const int margin = head.isPerRow() ? 2 : 0;
    MaskPlan plan{.image = image,
                  .row = object.row,
                  .x = planAxis({input.width, m_window.left, m_window.width, object.x1, object.x2},
                                head.gridWidth, m_picture.width, margin),
                  .y = planAxis({input.height, m_window.top, m_window.height, object.y1, object.y2},
                                head.gridHeight, m_picture.height, margin)};
    if (plan.cellCount() == 0) plan.x = plan.y = {};
    return plan;
}

Mask toMask(const MaskPlan& plan, std::vector<uint32_t> words) {
    return {{plan.x.pixelStart, plan.y.pixelStart, plan.x.pixels, plan.y.pixels}, std::move(words)};
}

}  // namespace framemill::models
