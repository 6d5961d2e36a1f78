#include "engine/vision/detections.h"

#include <algorithm>
#include <cmath>

#include "engine/base/errors.h"

namespace framemill::inline vision {
namespace {

/// The mean of the pixels' centres, truncated as supervision does.
PointF centerOfMass(const Detection& detection) {
    if (!detection.mask)
        throw StepError("CENTER_OF_MASS needs masks. Use a segmentation model, or choose another anchor.");
    const Rect bounds = detection.mask->bounds();
    PointF sum;
    for (int y = bounds.y; y < bounds.bottom(); ++y)
        for (int x = bounds.x; x < bounds.right(); ++x)
            if (detection.mask->contains({x, y})) sum = {sum.x + x + 0.5, sum.y + y + 0.5};
    const auto area = double(std::max<int64_t>(detection.mask->area(), 1));
    return {std::trunc(sum.x / area), std::trunc(sum.y / area)};
}

}  // namespace

const Attachment::Data* Detection::attachment(std::string_view name) const {
    const auto found = std::ranges::find(attachments, name, &Attachment::name);
    return found == attachments.end() ? nullptr : &found->data;
}

const Polygon* Detection::orientedBox() const {
    const Polygon* corners = std::get_if<Polygon>(attachment("polygon"));
    return corners && corners->size() == 4 ? corners : nullptr;
}

void Detection::attach(std::string_view name, Attachment::Data data) {
    const auto found = std::ranges::find(attachments, name, &Attachment::name);
    if (found == attachments.end())
        attachments.push_back({std::string(name), std::move(data)});
    else
        found->data = std::move(data);
}

const Transform& Detection::toInput() const {
    static const Transform lost = Transform::unknown("the step that made them did not say in which picture.");
    return ownToInput ? *ownToInput : provenance ? provenance->toInput : lost;
}

void Detection::setToInput(Transform transform) {
    ownToInput = std::make_shared<const Transform>(std::move(transform));
}

void Detection::deriveFrom(const Detection& source) {
    // Roboflow rounds a crop's corner in one block, and truncates it in another.
    constexpr double slack = 1.5;
    if (!toInput().isKnown() || toInput().agreesWith(source.toInput(), source.box, slack)) return;
    setToInput(source.toInput().isKnown()
                   ? Transform::unknown("they were merged from pictures that were changed in different ways.")
                   : source.toInput());
}

bool Detection::fitsMaskIn(const Rect& canvas) const {
    return !mask || canvas.united(mask->bounds()) == canvas || canvas.united(mask->tightBounds()) == canvas;
}

void Detection::clipMask(Size image) {
    if (!fitsMaskIn(Rect::covering(image)))
        setToInput(
            Transform::unknown("their masks were moved onto another picture than their own, and cut "
                               "off at its edge. Output them as they were before that step."));
    if (mask) mask = mask->clipped(Rect::covering(image));
}

void Detection::translate(Point by) {
    // A model's rows are on no image yet.
    if (provenance || ownToInput) setToInput(Transform::shift(-by).then(toInput()));
    box = box.translated(by.x, by.y);
    if (mask) mask = mask->translated(by);
    if (keypoints)
        for (Keypoint& keypoint : *keypoints)
            keypoint.position = {keypoint.position.x + by.x, keypoint.position.y + by.y};
    for (Attachment& attached : attachments)
        if (auto* polygon = std::get_if<Polygon>(&attached.data); polygon && attached.name == "polygon")
            for (Point& point : *polygon) point = point + by;
}

PointF anchorPoint(const Detection& detection, Anchor anchor) {
    const Box& box = detection.box;
    const PointF center = box.center();
    switch (anchor) {
    case Anchor::Center: return center;
    case Anchor::CenterLeft: return {box.x1, center.y};
    case Anchor::CenterRight: return {box.x2, center.y};
    case Anchor::TopLeft: return {box.x1, box.y1};
    case Anchor::TopCenter: return {center.x, box.y1};
    case Anchor::TopRight: return {box.x2, box.y1};
    case Anchor::BottomLeft: return {box.x1, box.y2};
    case Anchor::BottomCenter: return {center.x, box.y2};
    case Anchor::BottomRight: return {box.x2, box.y2};
    case Anchor::CenterOfMass: break;
    }
    return centerOfMass(detection);
}

}  // namespace framemill::inline vision
