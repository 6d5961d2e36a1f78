#include "engine/workflow/editing/shapes.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/base/errors.h"
#include "engine/workflow/editing/edits.h"
#include "engine/workflow/json.h"

namespace framemill::inline workflow {
namespace {

struct ShapeField {
    const char* block;
    const char* field;
    Shape::Kind kind;
    /// The block only shows the shape, which is usually another step's.
    bool isPainting = false;
};

constexpr std::array<ShapeField, 6> shapeFields{{
    {"line_counter", "line_segment", Shape::Kind::Line},
    {"time_in_zone", "zone", Shape::Kind::Zone},
    {"path_deviation_analytics", "reference_path", Shape::Kind::Path},
    {"line_counter_visualization", "zone", Shape::Kind::Line, true},
    {"polygon_zone_visualization", "zone", Shape::Kind::Zone, true},
    {"reference_path_visualization", "reference_path", Shape::Kind::Path, true},
}};
constexpr std::array<const char*, 4> cropFields{"x_center", "y_center", "width", "height"};

const ShapeField* shapeFieldOf(const Outline::Step& step) {
    const auto found = std::ranges::find_if(shapeFields, [&](const auto& one) { return step.is(one.block); });
    return found == shapeFields.end() ? nullptr : &*found;
}

bool isRelativeCrop(const Outline::Step& step) {
    return step.is("relative_statoic_crop");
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

/// None unless they make the whole shape.
std::vector<PointF> readPoints(const Value& value, const Shape& shape) try {
    std::vector<PointF> points;
    for (const Value& point : value.asList()) {
        const Value::List& pair = point.asList();
        if (pair.size() != 2) return {};
        points.push_back(shape.on.toInput({pair[0].asNumber(), pair[1].asNumber()}));
    }
    if (points.size() < shape.fewestPoints() || (shape.hasFixedPoints() && points.size() > 2)) return {};
    return points;
} catch (const StepError&) {
    return {};
}

std::optional<Shape> readCrop(const Outline& outline, const Outline::Step& step, const SeenPicture& picture) {
    Shape shape{.kind = Shape::Kind::Crop, .name = step.name, .step = step.name, .on = picture};
    std::vector<double> numbers;
    for (const char* field : cropFields) {
        const std::optional<Outline::Setting> setting = outline.settingOf(step, field);
        if (!setting) return std::nullopt;
        if (!setting->parameter.empty()) shape.parameters.push_back(setting->parameter);
        if (setting->value.isNumber()) numbers.push_back(setting->value.asNumber());
    }
    if (numbers.size() < cropFields.size() || numbers[2] <= 0 || numbers[3] <= 0) return shape;
    const PointF unit = unitOf(step, picture);
    for (const double side : {-0.5, 0.5})
        shape.points.push_back(picture.toInput(
            {(numbers[0] + side * numbers[2]) * unit.x, (numbers[1] + side * numbers[3]) * unit.y}));
    return shape;
}

/// Whether `follower` holds the very shape that `leader` does, and so needs no drawing of its own.
bool follows(const Outline& outline, const Outline::Step& follower, const Outline::Step& leader) {
    const ShapeField *own = shapeFieldOf(follower), *theirs = shapeFieldOf(leader);
    if (!own || !theirs || own->kind != theirs->kind || &follower == &leader) return false;
    const auto mine = outline.settingOf(follower, own->field),
               other = outline.settingOf(leader, theirs->field);
    if (!mine || !other || mine->parameter != other->parameter) return false;
    if (mine->parameter.empty() && (!own->isPainting || toJson(mine->value) != toJson(other->value)))
        return false;
    return std::pair(theirs->isPainting, &leader) < std::pair(own->isPainting, &follower);
}

void addShapesOf(const Outline& outline, const Outline::Step& step, const SeenPicture& picture,
                 std::vector<Shape>& shapes) {
    const ShapeField& field = *shapeFieldOf(step);
    const std::optional<Outline::Setting> setting = outline.settingOf(step, field.field);
    const auto leads = [&](const Outline::Step& other) { return follows(outline, step, other); };
    if (!setting || std::ranges::any_of(outline.steps(), leads)) return;
    Shape whole{.kind = field.kind, .name = step.name, .step = step.name, .on = picture};
    for (const Outline::Step& other : outline.steps())
        if (follows(outline, other, step) && shapeFieldOf(other)->isPainting)
            whole.painters.push_back(other.name);
    if (!setting->parameter.empty()) whole.parameters = {whole.name = setting->parameter};
    if (field.kind != Shape::Kind::Zone || !holdsSeveralZones(setting->value)) {
        whole.points = readPoints(setting->value, whole);
        return shapes.push_back(std::move(whole));
    }
    for (int part = 0; const Value& zone : setting->value.asList()) {
        Shape& shape = shapes.emplace_back(whole);
        shape.part = part++;
        shape.name += " " + std::to_string(part);
        shape.points = readPoints(zone, shape);
    }
}

jobs::JobSettings withCrop(jobs::JobSettings settings, const Outline& outline, const Outline::Step& step,
                           const Shape& shape) {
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
    for (size_t i = 0; i < cropFields.size(); ++i) {
        const double share = std::min(pixels[i] / (i % 2 == 0 ? unit.x : unit.y), 1.0);
        const Value value = isRelativeCrop(step) ? Value(share) : Value(pixels[i]);
        const std::string parameter = outline.settingOf(step, cropFields[i])->parameter;
        // One parameter for two sides cannot hold any rectangle.
        const bool isOwn = std::ranges::count(shape.parameters, parameter) == 1;
        settings = isOwn ? withParameter(std::move(settings), parameter, value)
                         : withLiteral(std::move(settings), step.name, cropFields[i], value).value();
    }
    return settings;
}

}  // namespace

bool Shape::liesOutside() const {
    return std::ranges::any_of(points, [this](PointF point) {
        const PointF own = on.fromInput(point);
        return own.x < -1 || own.y < -1 || own.x > on.size.width + 1 || own.y > on.size.height + 1;
    });
}

std::vector<Shape> shapesOf(const Outline& outline, Size input, const plan::ItemWork* work) {
    std::vector<Shape> shapes;
    for (const Outline::Step& step : outline.steps()) {
        const bool isCrop = step.is("absolute_static_crop") || isRelativeCrop(step);
        if (!isCrop && !shapeFieldOf(step)) continue;
        const std::optional<SeenPicture> picture = outline.pictureSeenBy(step, input, work);
        if (!picture) continue;
        if (!isCrop)
            addShapesOf(outline, step, *picture, shapes);
        else if (std::optional<Shape> crop = readCrop(outline, step, *picture))
            shapes.push_back(std::move(*crop));
    }
    return shapes;
}

jobs::JobSettings withShape(jobs::JobSettings settings, const Shape& shape) {
    const Outline outline(settings);
    const Outline::Step& step = *outline.find(shape.step);
    if (shape.kind == Shape::Kind::Crop) return withCrop(std::move(settings), outline, step, shape);

    Value::List list;
    for (const PointF& point : shape.points) {
        const PointF own = shape.on.fromInput(point);
        list.emplace_back(Value::List{roundToInt(own.x), roundToInt(own.y)});
    }
    if (shape.part >= 0) {
        Value::List zones = outline.settingOf(step, shapeFieldOf(step)->field)->value.asList();
        zones.at(shape.part) = std::move(list);
        list = std::move(zones);
    }
    if (!shape.parameters.empty()) return withParameter(std::move(settings), shape.parameters[0], list);
    for (const Outline::Step& holder : outline.steps())
        if (&holder == &step || follows(outline, holder, step))
            settings =
                withLiteral(std::move(settings), holder.name, shapeFieldOf(holder)->field, list).value();
    return settings;
}

}  // namespace framemill::inline workflow
