#include "engine/results/objects/setup.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "engine/base/os/file.h"
#include "engine/base/text.h"
#include "engine/base/text_file.h"
#include "engine/media/capture_info.h"
#include "engine/results/clock_setting.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/json.h"

namespace fs = std::filesystem;

namespace framemill::results::objects {
namespace {

/// Positive where the way from `first` over `second` to `third` turns from the x axis toward the y axis.
double turnAt(PointF first, PointF second, PointF third) {
    return (second.x - first.x) * (third.y - second.y) - (second.y - first.y) * (third.x - second.x);
}

bool isConvexQuadrangle(const std::vector<PointF>& points) {
    if (points.size() != 4) return false;
    for (size_t at = 1; at < 4; ++at)
        if (!(turnAt(points[0], points[1], points[2]) *
                  turnAt(points[at], points[(at + 1) % 4], points[(at + 2) % 4]) >
              0))
            return false;
    return true;
}

/// A mistyped key must not leave a count as it was, in silence.
void requireKeys(Json object, const std::vector<std::string>& known) {
    if (!object.isObject())
        throw Refusal("Expected an object in braces, but found " + object.compact() + ".");
    for (const Json member : object)
        if (std::ranges::count(known, member.key()) == 0)
            throw Refusal(
                fmt::format("There is no key '{}'.{}", member.key(), didYouMean(member.key(), known)));
}

Json listIn(Json object, std::string_view key) {
    return object[key].isNull() ? Json() : object.required(key, Json::Type::List);
}

std::string textIn(Json object, std::string_view key, const std::string& fallback = "") {
    return object[key].isNull() ? fallback : std::string(object.required(key, Json::Type::String).string());
}

std::map<std::string, std::string> textsIn(Json object, std::string_view key) {
    std::map<std::string, std::string> texts;
    if (object[key].isNull()) return texts;
    for (const Json member : object.required(key, Json::Type::Object)) {
        if (!member.isString() && !member.isNull())
            throw Refusal("Expected a text in quotes, but found " + member.compact() + ".");
        texts.emplace(member.key(), member.string());
    }
    return texts;
}

double numberIn(Json json) {
    if (!json.number()) throw Refusal("Expected a number, but found " + json.compact() + ".");
    return *json.number();
}

std::vector<PointF> pointsIn(Json list) {
    std::vector<PointF> points;
    for (const Json point : list) points.push_back({numberIn(point.element(0)), numberIn(point.element(1))});
    return points;
}

Shape shapeIn(Json json, std::vector<std::string> otherKeys) {
    otherKeys.insert(otherKeys.end(), {"points", "size", "folder"});
    requireKeys(json, otherKeys);
    Shape shape{.points = pointsIn(listIn(json, "points")), .folder = textIn(json, "folder")};
    if (const Json size = listIn(json, "size"); size.isList())
        shape.size = {roundToInt(numberIn(size.element(0))), roundToInt(numberIn(size.element(1)))};
    return shape;
}

Setup setupIn(Json json) {
    requireKeys(json, {"output", "lines", "zones", "calibrations", "area", "event_gap_seconds", "merge",
                       "count", "min_confidence", "clocks"});
    Setup setup{.output = textIn(json, "output"), .area = pointsIn(listIn(json, "area"))};
    if (json["lines"].isList()) setup.lines.emplace();
    for (const Json line : listIn(json, "lines"))
        setup.lines->push_back({textIn(line, "name"), shapeIn(line, {"name", "in", "out"}),
                                textIn(line, "in", "in"), textIn(line, "out", "out")});
    if (json["zones"].isList()) setup.zones.emplace();
    for (const Json zone : listIn(json, "zones"))
        setup.zones->push_back({textIn(zone, "name"), shapeIn(zone, {"name"})});
    for (const Json entry : listIn(json, "calibrations")) {
        setup.calibrations.push_back({.shape = shapeIn(entry, {"metres"})});
        for (const Json length : listIn(entry, "metres"))
            setup.calibrations.back().metres.push_back(numberIn(length));
    }
    if (!json["event_gap_seconds"].isNull()) setup.eventGapSeconds = numberIn(json["event_gap_seconds"]);
    setup.mergedClasses = textsIn(json, "merge");
    setup.clocks = textsIn(json, "clocks");
    if (!json["count"].isNull()) setup.unit = unitNamed(textIn(json, "count"));
    if (!json["min_confidence"].isNull()) setup.minConfidence = numberIn(json["min_confidence"]);
    return setup;
}

Value valueOfPoints(const std::vector<PointF>& points) {
    Value::List list;
    for (const PointF point : points) list.emplace_back(Value::List{point.x, point.y});
    return list;
}

Value withShape(Value entry, const Shape& shape) {
    entry = withMember(entry, "points", valueOfPoints(shape.points));
    if (shape.size.area() > 0)
        entry = withMember(entry, "size", Value::List{shape.size.width, shape.size.height});
    return shape.folder.empty() ? entry : withMember(entry, "folder", shape.folder);
}

}  // namespace

bool liesIn(std::string_view input, std::string_view folder) {
    if (folder.ends_with('/')) folder.remove_suffix(1);
    return folder.empty() || folder == "." ||
           (input.starts_with(folder) && (input.size() == folder.size() || input[folder.size()] == '/'));
}

bool Shape::isFor(std::string_view input) const {
    return liesIn(input, folder);
}

std::vector<PointF> Shape::on(Size picture) const {
    std::vector<PointF> fitted = points;
    if (size.area() > 0 && picture.area() > 0)
        for (PointF& point : fitted)
            point = {point.x * picture.width / size.width, point.y * picture.height / size.height};
    return fitted;
}

std::vector<PointF> Calibration::onGround() const {
    if (!isConvexQuadrangle(shape.points))
        throw Refusal(
            "A calibration needs four points in order around a stretch of road, no three in a line.");
    if ((metres.size() != 2 && metres.size() != 5) || !(std::ranges::min(metres) > 0))
        throw Refusal(
            "A calibration needs the metres AB and BC of a rectangle, or else AB, BC, CD, DA and the "
            "diagonal AC.");
    if (metres.size() == 2) return {{0, 0}, {metres[0], 0}, {metres[0], metres[1]}, {0, metres[1]}};
    // The diagonal lies on the x axis, with a triangle on either side.
    const double diagonal = metres[4];
    const auto apex = [&](double fromA, double fromC, double side) {
        const double x = (fromA * fromA - fromC * fromC + diagonal * diagonal) / (2 * diagonal);
        return PointF{x, side * std::sqrt(fromA * fromA - x * x)};
    };
    std::vector<PointF> points{
        {0, 0}, apex(metres[0], metres[1], -1), {diagonal, 0}, apex(metres[3], metres[2], 1)};
    if (!isConvexQuadrangle(points))
        throw Refusal(
            "These distances contradict one another. Give AB, BC, CD, DA and the diagonal AC, in metres.");
    return points;
}

const std::vector<std::pair<std::string, Unit>>& unitNames() {
    static const std::vector<std::pair<std::string, Unit>> names{
        {"objects", Unit::Objects}, {"events", Unit::Events}, {"individuals", Unit::Individuals}};
    return names;
}

Unit unitNamed(const std::string& name) {
    for (const auto& [known, unit] : unitNames())
        if (known == name) return unit;
    throw Refusal("What is counted is objects, events or individuals, and not '" + name + "'.");
}

void checkSetup(const Setup& setup) {
    std::set<std::pair<std::string, std::string>> names;
    const auto requireNew = [&](const std::string& name, const Shape& shape) {
        if (name.empty() || !names.emplace(name, shape.folder).second)
            throw Refusal("Each line and zone needs its own name, but '" + name + "' is empty or taken.");
    };
    for (const Line& line : setup.lines.value_or(std::vector<Line>())) {
        requireNew(line.name, line.shape);
        if (line.shape.points.size() != 2 || line.shape.points[0] == line.shape.points[1])
            throw Refusal("The line '" + line.name + "' needs two different points.");
    }
    names.clear();
    for (const Zone& zone : setup.zones.value_or(std::vector<Zone>())) {
        requireNew(zone.name, zone.shape);
        if (zone.shape.points.size() < 3)
            throw Refusal("The zone '" + zone.name + "' needs three points or more.");
    }
    for (const Calibration& calibration : setup.calibrations) calibration.onGround();
    const auto isOnEarth = [](PointF point) { return media::GeoPoint{point.y, point.x}.isOnEarth(); };
    if (!setup.area.empty() && (setup.area.size() < 3 || !std::ranges::all_of(setup.area, isOnEarth)))
        throw Refusal(
            "The area needs three points or more, each a longitude and then a latitude in degrees.");
    for (const auto& [scope, setting] : setup.clocks) parseClockSetting(setting);
    if (!(setup.minConfidence >= 0 && setup.minConfidence <= 1))
        throw Refusal("The minimum confidence must be from 0 to 1, as in 0.5.");
    if (!(setup.eventGapSeconds >= 0)) throw Refusal("The gap between events cannot be negative.");
}

fs::path setupFile(const fs::path& outputFolder) {
    return outputFolder / "counting.json";
}

Setup readSetup(const fs::path& outputFolder) {
    const fs::path file = setupFile(outputFolder);
    if (!pathExists(file)) return {};
    try {
        Setup setup = setupIn(JsonDocument(readTextFile(file)).root());
        checkSetup(setup);
        return setup;
    } catch (const Error& error) {
        throw Refusal(
            fmt::format("{} cannot be used. {} Correct or remove it.", file.string(), error.what()));
    }
}

std::string setupText(const Setup& setup) {
    Value::List lines, zones, calibrations;
    for (const Line& line : setup.lines.value_or(std::vector<Line>()))
        lines.push_back(withShape(
            Value::Object{{"name", line.name}, {"in", line.inName}, {"out", line.outName}}, line.shape));
    for (const Zone& zone : setup.zones.value_or(std::vector<Zone>()))
        zones.push_back(withShape(withMember({}, "name", zone.name), zone.shape));
    for (const Calibration& calibration : setup.calibrations) {
        const Value::List metres(calibration.metres.begin(), calibration.metres.end());
        calibrations.push_back(withShape(withMember({}, "metres", metres), calibration.shape));
    }
    return toReadableJson(
        Value::Object{{"output", setup.output.empty() ? Value() : Value(setup.output)},
                      {"count", setup.unit ? Value(unitNames()[size_t(*setup.unit)].first) : Value()},
                      {"min_confidence", setup.minConfidence},
                      {"merge", Value::Object(setup.mergedClasses.begin(), setup.mergedClasses.end())},
                      {"clocks", Value::Object(setup.clocks.begin(), setup.clocks.end())},
                      {"lines", setup.lines ? Value(lines) : Value()},
                      {"zones", setup.zones ? Value(zones) : Value()},
                      {"calibrations", calibrations},
                      {"area", valueOfPoints(setup.area)},
                      {"event_gap_seconds", setup.eventGapSeconds}});
}

void writeSetup(const fs::path& outputFolder, const Setup& setup) {
    checkSetup(setup);
    replaceFile(setupFile(outputFolder), setupText(setup) + '\n');
}

}  // namespace framemill::results::objects
