#include "engine/workflow/editing/shapes.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/base/errors.h"
#include "engine/workflow/drawn_shape.h"
#include "engine/workflow/editing/wiring.h"
#include "engine/workflow/json.h"

namespace framemill::inline workflow {
namespace {

/// In the order of Shape::Kind.
constexpr std::array pointRoles{FieldRole::Line, FieldRole::Zone, FieldRole::Path};
constexpr std::array cropRoles{FieldRole::CropCenterX, FieldRole::CropCenterY, FieldRole::CropWidth,
                               FieldRole::CropHeight};

std::optional<Shape::Kind> shapeKindOf(const Outline::Step& step) {
    for (size_t kind = 0; kind < pointRoles.size(); ++kind)
        if (step.type->field(pointRoles[kind])) return Shape::Kind(kind);
    return step.type->field(FieldRole::CropWidth) ? std::optional(Shape::Kind::Crop) : std::nullopt;
}

/// Such a step only shows its shape, which is usually another step's.
bool paints(const Outline::Step& step) {
    return step.type->field(FieldRole::Canvas) != nullptr;
}

bool isRelativeCrop(const Outline::Step& step) {
    return step.type->field(FieldRole::CropWidth)->options.isShare;
}

/// What a crop's numbers are multiplied by to give pixels.
PointF unitOf(const Outline::Step& crop, const SeenPicture& picture) {
    return isRelativeCrop(crop) ? PointF{double(picture.size.width), double(picture.size.height)}
                                : PointF{1, 1};
}

bool isFilledList(const Value& value) {
    return value.is(Value::Type::List) && !value.asList().empty();
}

bool holdsSeveralZones(const Value& value) {
    return isFilledList(value) && isFilledList(value.asList()[0]) &&
           isFilledList(value.asList()[0].asList()[0]);
}

/// Seen in a mirror, a line has its "in" side on the other hand.
bool swapsSides(const Shape& shape) {
    return shape.kind == Shape::Kind::Line &&
           shape.on.toInput.isMirrored(shape.on.fromInput(shape.on.room.center()));
}

/// None unless they make the whole shape.
std::vector<PointF> readPoints(const Value& value, const Shape& shape) try {
    if (!shape.on.toInput.isKnown()) return {};
    std::vector<PointF> points;
    for (const Value& point : value.asList()) {
        const Value::List& pair = point.asList();
        if (pair.size() != 2) return {};
        points.push_back(shape.on.toInput.map(PointF{pair[0].asNumber(), pair[1].asNumber()}));
    }
    if (points.size() < shape.fewestPoints() || (shape.hasFixedPoints() && points.size() > 2)) return {};
    if (swapsSides(shape)) std::ranges::reverse(points);
    return points;
} catch (const StepError&) {
    return {};
}

std::optional<Shape> readCrop(const Outline& outline, const Outline::Step& step, const SeenPicture& picture) {
    Shape shape{.kind = Shape::Kind::Crop, .name = step.name, .step = step.name, .on = picture};
    if (picture.toInput.isKnown() && !picture.toInput.keepsBoxesUpright())
        shape.on = {.toInput = Transform::unknown("it is cut from a tilted or warped picture.")};
    std::vector<double> numbers;
    for (const FieldRole role : cropRoles) {
        const std::optional<Outline::Setting> setting = outline.settingOf(step, role);
        if (!setting) return std::nullopt;
        if (!setting->parameter.empty()) shape.parameters.push_back(setting->parameter);
        if (setting->value.isNumber()) numbers.push_back(setting->value.asNumber());
    }
    if (numbers.size() < cropRoles.size() || numbers[2] <= 0 || numbers[3] <= 0) return shape;
    if (!shape.on.toInput.isKnown()) return shape;
    const PointF unit = unitOf(step, picture);
    for (const double side : {-0.5, 0.5})
        shape.points.push_back(picture.toInput.map(
            PointF{(numbers[0] + side * numbers[2]) * unit.x, (numbers[1] + side * numbers[3]) * unit.y}));
    return shape;
}

/// Whether `follower` holds the very shape that `leader` does, and so needs no drawing of its own.
bool follows(const Outline& outline, const Outline::Step& follower, const Outline::Step& leader,
             FieldRole role) {
    if (&follower == &leader) return false;
    const auto mine = outline.settingOf(follower, role), other = outline.settingOf(leader, role);
    if (!mine || !other || mine->parameter != other->parameter) return false;
    if (mine->parameter.empty() && (!paints(follower) || toJson(mine->value) != toJson(other->value)))
        return false;
    return std::pair(paints(leader), &leader) < std::pair(paints(follower), &follower);
}

/// Whether its step, its painters and all else that reads its parameter would fit it to their pictures.
bool isFittedByAll(const Outline& outline, const Shape& shape) {
    const std::string parameter = shape.parameters.empty() ? "" : shape.parameters[0];
    std::vector<EntryId> readers{{Problem::Place::Step, shape.step}};
    for (const std::string& painter : shape.painters) readers.push_back({Problem::Place::Step, painter});
    for (const Link& link : linksOf(outline.draft()))
        if (link.from == EntryId{Problem::Place::Input, parameter}) readers.push_back(link.to);
    return std::ranges::all_of(readers, [&](const EntryId& id) {
        const Outline::Step* step = id.is(Problem::Place::Step) ? outline.find(id.name) : nullptr;
        const auto setting = step ? outline.settingOf(*step, shape.role()) : std::nullopt;
        return setting && setting->parameter == parameter &&
               (step->type->field(shape.role())->kinds() & kind::dictionary) != 0 &&
               !dataSelectorOf(*step->type, step->fields, kind::image).empty();
    });
}

/// The setting's points in the pixels of the shape's frame; null if it is malformed. Until there is a
/// picture, the one that they were drawn on stands in.
Value fitToFrame(const Value& setting, Shape& shape) try {
    if (shape.frame == Size()) shape.frame = drawingSizeOf(setting);
    return fittedPoints(setting, shape.frame);
} catch (const StepError&) {
    return {};
}

void addShapesOf(const Outline& outline, const Outline::Step& step, Shape whole, std::vector<Shape>& shapes) {
    const std::optional<Outline::Setting> setting = outline.settingOf(step, whole.role());
    const auto leads = [&](const Outline::Step& other) {
        return follows(outline, step, other, whole.role());
    };
    if (!setting || std::ranges::any_of(outline.steps(), leads)) return;
    for (const Outline::Step& other : outline.steps())
        if (paints(other) && follows(outline, other, step, whole.role()))
            whole.painters.push_back(other.name);
    if (!setting->parameter.empty()) whole.parameters = {whole.name = setting->parameter};
    const Value points = fitToFrame(setting->value, whole);
    whole.isStretchable = whole.frame != Size() && (!whole.hasRoom() || whole.frame == whole.on.size) &&
                          isFittedByAll(outline, whole);
    if (whole.kind != Shape::Kind::Zone || !holdsSeveralZones(points)) {
        whole.points = readPoints(points, whole);
        return shapes.push_back(std::move(whole));
    }
    for (int part = 0; const Value& zone : points.asList()) {
        Shape& shape = shapes.emplace_back(whole);
        shape.part = part++;
        shape.name += " " + std::to_string(part);
        shape.points = readPoints(zone, shape);
    }
}

void setCrop(Outline& outline, const Shape& shape) {
    const Outline::Step step = *outline.find(shape.step);
    const PointF first = shape.on.fromInput(shape.points[0]), second = shape.on.fromInput(shape.points[1]);
    const PointF unit = unitOf(step, shape.on);
    // An even size leaves the centre on a whole pixel, and the corners where they were drawn.
    const auto span = [](double from, double to) {
        const int start = std::max(roundToInt(std::min(from, to)), 0);
        const int half = std::max((roundToInt(std::max(from, to)) - start) / 2, 1);
        return std::pair(start + half, 2 * half);
    };
    const auto [x, width] = span(first.x, second.x);
    const auto [y, height] = span(first.y, second.y);
    const std::array<int, 4> pixels{x, y, width, height};
    for (size_t i = 0; i < cropRoles.size(); ++i) {
        const double share = std::min(pixels[i] / (i % 2 == 0 ? unit.x : unit.y), 1.0);
        const Value value = isRelativeCrop(step) ? Value(share) : Value(pixels[i]);
        const std::string parameter = outline.settingOf(step, cropRoles[i])->parameter;
        // One parameter for two sides cannot hold any rectangle.
        const bool isOwn = std::ranges::count(shape.parameters, parameter) == 1;
        if (isOwn)
            outline.setParameter(parameter, value);
        else
            outline.setLiteral(step.name, cropRoles[i], value);
    }
}

}  // namespace

FieldRole Shape::role() const {
    return kind == Kind::Crop ? FieldRole::None : pointRoles.at(size_t(kind));
}

bool Shape::liesOutside() const {
    return std::ranges::any_of(points, [&room = on.room, slack = on.scale()](PointF point) {
        return point.x < room.x1 - slack || point.y < room.y1 - slack || point.x > room.x2 + slack ||
               point.y > room.y2 + slack;
    });
}

bool Shape::liesWhollyOutside() const {
    if (points.empty() || on.size == Size()) return false;
    std::vector<PointF> own(points.size());
    std::ranges::transform(points, own.begin(), [this](PointF point) { return on.fromInput(point); });
    return missesPicture(own, on.size);
}

Value Shape::valueFor(const Value& ownPoints) const {
    return isStretchable ? withDrawingSize(ownPoints, frame) : ownPoints;
}

bool countsAtShape(const Outline::Step& step) {
    return (step.type->field(FieldRole::Line) || step.type->field(FieldRole::Zone)) && !paints(step);
}

std::vector<Shape> shapesOf(const Outline& outline, const SeenPictures& pictures) {
    std::vector<Shape> shapes;
    for (const Outline::Step& step : outline.steps()) {
        const std::optional<Shape::Kind> kind = shapeKindOf(step);
        if (!kind) continue;
        const SeenPicture picture = pictures.of(step);
        if (kind != Shape::Kind::Crop)
            addShapesOf(outline, step,
                        {.kind = *kind,
                         .name = step.name,
                         .step = step.name,
                         .on = picture,
                         .frame = pictures.frameOf(step)},
                        shapes);
        else if (std::optional<Shape> crop = readCrop(outline, step, picture))
            shapes.push_back(std::move(*crop));
    }
    return shapes;
}

void setShape(Outline& outline, const Shape& shape) {
    if (shape.kind == Shape::Kind::Crop) return setCrop(outline, shape);

    Value::List list;
    for (const PointF& point : shape.points) {
        const PointF own = shape.on.fromInput(point);
        list.emplace_back(Value::List{roundToInt(own.x), roundToInt(own.y)});
    }
    if (swapsSides(shape)) std::ranges::reverse(list);
    if (shape.part >= 0) {
        const Value setting = outline.settingOf(*outline.find(shape.step), shape.role())->value;
        Value::List zones = fittedPoints(setting, shape.frame).asList();
        zones.at(shape.part) = std::move(list);
        list = std::move(zones);
    }
    const Value value = shape.valueFor(list);
    if (!shape.parameters.empty()) return outline.setParameter(shape.parameters[0], value);
    outline.setLiteral(shape.step, shape.role(), value);
    for (const std::string& painter : shape.painters) outline.setLiteral(painter, shape.role(), value);
}

}  // namespace framemill::inline workflow
