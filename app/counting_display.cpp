#include "app/counting_display.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/terminal.h"
#include "engine/base/units.h"

namespace framemill::app {
namespace {

using results::objects::Setup;
using results::objects::Shape;

std::string describePoints(const std::vector<PointF>& points) {
    std::string text;
    for (const PointF point : points) text += fmt::format(" {:.10g},{:.10g}", point.x, point.y);
    return text;
}

std::string describeScope(const std::string& folder) {
    return folder.empty() ? "" : ", only for " + folder;
}

std::string describeShape(const Shape& shape) {
    std::string text = describePoints(shape.points);
    if (shape.size.area() > 0)
        text += fmt::format(" in a picture of {} x {}", shape.size.width, shape.size.height);
    return text + describeScope(shape.folder);
}

void printShapes(const Setup& setup) {
    for (const auto& line : *setup.lines)
        printLine(fmt::format("Line '{}' ({}, {}):{}", line.name, line.inName, line.outName,
                              describeShape(line.shape)));
    for (const auto& zone : *setup.zones)
        printLine(fmt::format("Zone '{}':{}", zone.name, describeShape(zone.shape)));
    if (setup.lines->empty() && setup.zones->empty()) printLine("Lines and zones: none");
    for (const auto& road : setup.calibrations)
        printLine(fmt::format("Road for speeds ({} m):{}", fmt::join(road.metres, ", "),
                              describeShape(road.shape)));
    if (!setup.area.empty()) printLine("Area of interest:" + describePoints(setup.area));
}

}  // namespace

void printCountingSetup(const Setup& setup) {
    printShapes(setup);
    for (const auto& [name, merged] : setup.mergedClasses)
        printLine(fmt::format("Class '{}' counts as '{}'", name, merged));
    for (const auto& [folder, setting] : setup.clocks) printLine("Clock: " + setting + describeScope(folder));
    if (!setup.output.empty()) printLine("Workflow output: " + setup.output);
    if (setup.minConfidence > 0) printLine(fmt::format("Lowest confidence: {}", setup.minConfidence));
    printLine("Counts: " + (setup.unit ? results::objects::unitNames()[size_t(*setup.unit)].first
                                       : "objects, or events if the files look like a camera trap's"));
    printLine("Pause that ends an event: " + formatDuration(setup.eventGapSeconds));
}

}  // namespace framemill::app
