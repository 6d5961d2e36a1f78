#include "engine/results/input_mapping.h"

#include <algorithm>
#include <cmath>

#include <opencv2/core.hpp>

#include "engine/base/errors.h"
#include "engine/blocks/transform/crop_rect.h"
#include "engine/blocks/transform/perspective_correction.h"
#include "engine/blocks/transform/rotation.h"
#include "engine/blocks/transform/shapes.h"

namespace framemill::results {
namespace {

using Matrix = cv::Matx33d;

Matrix shiftBy(double x, double y) {
    return {1, 0, x, 0, 1, y, 0, 0, 1};
}

template <class T>
T memberOf(const Value& object, std::string_view name) {
    const Value* member = object.find(name);
    return Codec<T>::decode(member ? *member : Value());
}

/// An input, taken through the changes that a Workflow made. Throws StepError for a damaged description.
class Replay {
public:
    Replay(Size input, const Value& frame) : m_sizes{input} {
        for (const Value& change : memberOf<Value::List>(frame, "changes")) apply(change);
        if (memberOf<bool>(frame, "has_crop_offsets")) m_toRow = shiftBy(m_offset.x, m_offset.y) * m_toRow;
    }

    Matrix toInput() const { return m_toRow.inv(); }
    bool passesThrough(Size size) const { return std::ranges::count(m_sizes, size) > 0; }

private:
    void apply(const Value& change) {
        const auto type = memberOf<std::string>(change, "type");
        const auto whole = [&](const char* name) { return memberOf<int>(change, name); };
        const auto share = [&](const char* name) { return memberOf<double>(change, name); };
        if (type.ends_with("/absolute_static_crop")) {
            cut(blocks::absoluteCrop(size(), {whole("x_center"), whole("y_center")},
                                     {whole("width"), whole("height")}));
        } else if (type.ends_with("/relative_statoic_crop")) {
            cut(blocks::relativeCrop(size(), {share("x_center"), share("y_center")}, share("width"),
                                     share("height")));
        } else if (type.ends_with("/perspective_correction")) {
            warp(
                blocks::straighteningOf(memberOf<blocks::Polygons<PointF>>(change, "perspective_polygons"),
                                        {whole("transformed_rect_width"), whole("transformed_rect_height")}));
        } else {
            preprocess(change);
        }
    }

    void preprocess(const Value& change) {
        const auto task = memberOf<std::string>(change, "task_type");
        const auto given = [&](const char* name) { return memberOf<std::optional<int>>(change, name); };
        const double width = size().width, height = size().height;
        if (task == "resize") {
            const Size to = blocks::resizedSize(size(), given("width"), given("height"));
            move({to.width / width, 0, 0, 0, to.height / height, 0, 0, 0, 1}, to);
        } else if (task == "flip") {
            const auto flip = memberOf<std::string>(change, "flip_type");
            if (flip != "vertical") move({-1, 0, width, 0, 1, 0, 0, 0, 1}, size());
            if (flip != "horizontal") move({1, 0, 0, 0, -1, height, 0, 0, 1}, size());
        } else if (const int degrees = given("rotation_degrees").value_or(0); degrees != 0) {
            warp(blocks::rotationOf(size(), degrees));
        }
    }

    void cut(const Rect& rect) {
        m_offset = m_offset + rect.origin();
        move(shiftBy(-rect.x, -rect.y), rect.size());
    }

    /// OpenCV counts from the centre of the first pixel, and boxes from its corner.
    void warp(const blocks::Warp& warp) {
        move(shiftBy(0.5, 0.5) * Matrix(warp.matrix.data()) * shiftBy(-0.5, -0.5), warp.size);
    }

    void move(const Matrix& matrix, Size to) {
        blocks::requireFeasible(to);
        m_toRow = matrix * m_toRow;
        m_sizes.push_back(to);
    }

    Size size() const { return m_sizes.back(); }

    std::vector<Size> m_sizes;
    Matrix m_toRow = Matrix::eye();
    Point m_offset;
};

PointF mapped(const Matrix& matrix, PointF point) {
    const cv::Vec3d image = matrix * cv::Vec3d(point.x, point.y, 1);
    return {image[0] / image[2], image[1] / image[2]};
}

bool keepsBoxesUpright(const Matrix& matrix) {
    const auto isZero = [&](int row, int column) {
        return std::abs(matrix(row, column) / matrix(2, 2)) < 1e-9;
    };
    return isZero(2, 0) && isZero(2, 1) && ((isZero(0, 1) && isZero(1, 0)) || (isZero(0, 0) && isZero(1, 1)));
}

void move(Prediction& found, const Matrix& matrix) {
    if (!found.box) return;
    // An outline names pixels, so it is their centres that move.
    for (Point& point : found.polygon) {
        const PointF centre = mapped(matrix, {point.x + 0.5, point.y + 0.5});
        point = {roundToInt(centre.x - 0.5), roundToInt(centre.y - 0.5)};
    }
    for (Keypoint& point : found.keypoints) point.position = mapped(matrix, point.position);
    std::optional<Box> bounds;
    for (const PointF corner : blocks::cornersOf(*found.box)) {
        const auto [x, y] = mapped(matrix, corner);
        bounds = bounds.value_or(Box{x, y, x, y}).united({x, y, x, y});
    }
    found.box =
        found.polygon.size() < 3 || keepsBoxesUpright(matrix) ? bounds : blocks::boundsOf(found.polygon);
}

std::optional<Matrix> findWayBack(const Value& frame, Size rowSize, Size input) try {
    const Replay replay(input, frame);
    if (rowSize.area() > 0 && !replay.passesThrough(rowSize)) return std::nullopt;
    return replay.toInput();
} catch (const StepError&) {
    return std::nullopt;
}

}  // namespace

const Value* InputMapping::frameOf(std::string_view output) const {
    // The members of an object that a step gave share its frame.
    for (;; output = output.substr(0, output.rfind('.'))) {
        if (const Value* frame = m_coordinates.find(output)) return frame->isNull() ? nullptr : frame;
        if (output.find('.') == std::string_view::npos) return nullptr;
    }
}

bool InputMapping::coversInput(std::string_view output) const {
    const Value* frame = frameOf(output);
    const Value* isStretched = frame ? frame->find("stretched") : nullptr;
    return !frame || (isStretched && isStretched->is(Value::Type::Boolean) && isStretched->asBoolean());
}

std::string InputMapping::obstacleOf(std::string_view output) const {
    const Value* frame = frameOf(output);
    const Value* reason = frame ? frame->find("unknown") : nullptr;
    if (!reason || !reason->is(Value::Type::String)) return "";
    return "The detections of '" + std::string(output) +
           "' have no known place in the input: " + reason->asString();
}

InputMapping::Outcome InputMapping::place(ResultOutput& output, std::optional<Size> input) const {
    const Value* frame = frameOf(output.name);
    if (!frame || output.isClassification || output.predictions.empty() ||
        (coversInput(output.name) && output.imageSize.area() > 0)) {
        if (input) output.scaleTo(*input);
        return Outcome::Exact;
    }
    const std::optional<Matrix> matrix = input ? findWayBack(*frame, output.imageSize, *input) : std::nullopt;
    output.imageSize = matrix ? *input : Size();
    for (Prediction& found : output.predictions) {
        if (matrix) {
            move(found, *matrix);
            continue;
        }
        found.box.reset();
        found.polygon.clear();
        found.keypoints.clear();
    }
    if (!matrix) return Outcome::Unplaced;
    return keepsBoxesUpright(*matrix) ? Outcome::Exact : Outcome::Enclosed;
}

std::string changedFileText(const std::string& input) {
    return input + " is no longer of the size that the job saw.";
}

}  // namespace framemill::results
