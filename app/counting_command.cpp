#include <algorithm>
#include <memory>

#include "app/commands.h"
#include "app/counting_display.h"
#include "app/object_options.h"
#include "app/terminal.h"
#include "engine/base/text.h"
#include "engine/results/camera_times.h"
#include "engine/results/export/export.h"
#include "engine/results/objects/workflow_shapes.h"

namespace framemill::app {
namespace {

namespace objects = results::objects;

struct CountingOptions {
    using Edit = std::function<void(objects::Setup&, const CountingOptions&)>;

    ObjectOptions job;
    /// These two hold for all shapes that the command gives.
    std::string folder;
    Size size;
    std::vector<Edit> edits;
    bool asJson = false;

    objects::Shape shapeOf(const std::string& text) const {
        const std::vector<double> numbers = parseNumbers(text);
        if (numbers.size() % 2 != 0)
            throw Refusal("'" + text + "' is not pairs of numbers, as in 0,540,1920,540.");
        objects::Shape shape{.size = size, .folder = folder};
        for (size_t at = 0; at < numbers.size(); at += 2)
            shape.points.push_back({numbers[at], numbers[at + 1]});
        return shape;
    }
};

/// Null if there is none.
template <class Named>
Named* findDrawn(std::vector<Named>& list, const std::string& name, const std::string& folder) {
    const auto found = std::ranges::find_if(
        list, [&](const Named& one) { return one.name == name && one.shape.folder == folder; });
    return found == list.end() ? nullptr : &*found;
}

template <class Named>
void draw(std::vector<Named>& list, const std::string& text, const CountingOptions& options) {
    const auto [name, points] = parseAssignment(text);
    if (Named* known = findDrawn(list, name, options.folder))
        known->shape = options.shapeOf(points);
    else
        list.push_back({name, options.shapeOf(points)});
}

void drawLine(objects::Setup& setup, const std::string& text, const CountingOptions& options) {
    draw(*setup.lines, text, options);
}

void drawZone(objects::Setup& setup, const std::string& text, const CountingOptions& options) {
    draw(*setup.zones, text, options);
}

void nameDirections(objects::Setup& setup, const std::string& text, const CountingOptions& options) {
    const auto [name, both] = parseAssignment(text);
    const std::vector<std::string> names = split(both, ',');
    objects::Line* line = findDrawn(*setup.lines, name, options.folder);
    if (!line) throw Refusal("There is no line '" + name + "'. Draw it with --line.");
    if (names.size() != 2) throw Refusal("--directions takes two names, as in gate=north,south.");
    line->inName = trimmed(names[0]);
    line->outName = trimmed(names[1]);
}

void renameDrawn(objects::Setup& setup, const std::string& text, const CountingOptions& options) {
    const auto [from, to] = parseAssignment(text);
    if (objects::Line* line = findDrawn(*setup.lines, from, options.folder))
        line->name = to;
    else if (objects::Zone* zone = findDrawn(*setup.zones, from, options.folder))
        zone->name = to;
    else
        throw Refusal("There is no line or zone '" + from + "'.");
}

void removeNamed(objects::Setup& setup, const std::string& name, const CountingOptions& options) {
    const auto isIt = [&](const auto& one) { return one.name == name && one.shape.folder == options.folder; };
    const size_t removed =
        std::erase_if(*setup.lines, isIt) + std::erase_if(*setup.zones, isIt) +
        std::erase_if(setup.mergedClasses, [&](const auto& entry) { return entry.second == name; });
    if (removed == 0) throw Refusal("There is no line, zone or merged class '" + name + "'.");
}

void calibrate(objects::Setup& setup, const std::string& text, const CountingOptions& options) {
    std::erase_if(setup.calibrations,
                  [&](const objects::Calibration& one) { return one.shape.folder == options.folder; });
    if (text == "none") return;
    const auto [points, metres] = parseAssignment(text);
    setup.calibrations.push_back({options.shapeOf(points), parseNumbers(metres)});
}

void setArea(objects::Setup& setup, const std::string& text, const CountingOptions& options) {
    setup.area = options.shapeOf(text == "none" ? "" : text).points;
}

void mergeClasses(objects::Setup& setup, const std::string& text, const CountingOptions&) {
    const auto [into, names] = parseAssignment(text);
    for (const std::string& name : split(names, ',')) setup.mergedClasses[std::string(trimmed(name))] = into;
}

void setCameraClock(objects::Setup& setup, const std::string& text, const CountingOptions& options) {
    if (text == "none")
        setup.clocks.erase(results::clockScopeNamed(options.folder));
    else
        setup.clocks[results::clockScopeNamed(options.folder)] = text;
}

/// A default stands in until the user draws. One that this command has moved or named is the user's own.
template <class Named>
void dropDefaults(std::vector<Named>& drawn, const std::vector<Named>& defaults) {
    for (const Named& unused : defaults)
        if (std::erase(drawn, unused) > 0)
            printError("This replaces '" + unused.name + "', which was the Workflow's default.");
}

int runCounting(const CountingOptions& options, const Context& context) {
    const auto rows = options.job.open(context);
    const objects::Setup stored = objects::readSetup(rows->outputFolder());
    const objects::Setup before = objects::withWorkflowShapes(stored, *rows);
    objects::Setup setup = before;
    for (const CountingOptions::Edit& edit : options.edits) edit(setup, options);
    const bool addsFirstLine = !stored.lines && setup.lines->size() > before.lines->size(),
               addsFirstZone = !stored.zones && setup.zones->size() > before.zones->size();
    for (const objects::CountingStep& step : objects::countingStepsOf(*rows)) {
        if (step.isDefault && addsFirstLine) dropDefaults(*setup.lines, step.lines);
        if (step.isDefault && addsFirstZone) dropDefaults(*setup.zones, step.zones);
    }
    if (!std::ranges::includes(stored.clocks, setup.clocks))
        setup.clocks = results::checkedClocks(setup.clocks, *rows);
    if (!options.edits.empty()) objects::writeChangedSetup(*rows, setup);
    if (options.asJson)
        printLine(objects::setupText(setup));
    else
        printCountingSetup(setup);
    return 0;
}

}  // namespace

Command countingCommand() {
    const auto options = std::make_shared<CountingOptions>();
    Command command("counting",
                    "Show or change how a finished job is counted: lines, zones, speeds, areas and events.");
    options->job.addJobTo(command);
    const auto addEdit = [&](const char* name, const char* valueName, const char* help, auto edit) {
        const auto take = [options, edit](const std::string& text) {
            options->edits.emplace_back(
                [=](objects::Setup& setup, const CountingOptions& all) { edit(setup, text, all); });
        };
        command.custom(name, valueName, help, take).repeats = true;
    };
    addEdit("--line", "NAME=X,Y,X,Y",
            "Draw or move a line. If it runs from left to right, crossing it upwards counts as in.",
            drawLine);
    addEdit("--zone", "NAME=X,Y,...", "Draw or move a zone.", drawZone);
    addEdit("--rename", "OLD=NEW", "Rename a line or a zone.", renameDrawn);
    addEdit("--directions", "LINE=IN,OUT", "Name a line's two directions.", nameDirections);
    addEdit("--remove", "NAME", "Remove a line, a zone or a merged class.", removeNamed);
    addEdit("--calibrate", "POINTS=METRES",
            "For speeds: four points A to D around a stretch of road, then the distances in metres. Give "
            "AB,BC if the points form a rectangle, and otherwise AB,BC,CD,DA,AC. `none` removes them.",
            calibrate);
    addEdit("--area", "LON,LAT,...", "Count only what lies inside this polygon. `none` removes it.", setArea);
    addEdit("--merge", "NAME=CLASS,...", "Count these classes under one name.", mergeClasses);
    addEdit("--clock", "TIME|SHIFT",
            "Correct a camera's clock: give the true start of its first file, or a shift such as +9h. `none` "
            "removes the correction.",
            setCameraClock);
    addEdit("--gap", "LENGTH", "The pause that ends an event, such as 5m; by default 30m.",
            [](objects::Setup& setup, const std::string& text, const CountingOptions&) {
                setup.eventGapSeconds = double(results::parseInterval(text));
            });
    addEdit("--min-confidence", "C",
            "Leave out objects below this confidence (0 to 1), unless you have confirmed them.",
            [](objects::Setup& setup, const std::string& text, const CountingOptions&) {
                parseValue(text, setup.minConfidence);
            });
    addEdit(
        "--workflow-output", "NAME", "The Workflow's output whose detections are counted.",
        [](objects::Setup& setup, const std::string& text, const CountingOptions&) { setup.output = text; });
    addEdit("--count", "objects|events|individuals", "What the summary counts.",
            [](objects::Setup& setup, const std::string& text, const CountingOptions&) {
                setup.unit = objects::unitNamed(text);
            });
    command
        .option("--folder", options->folder,
                "Apply this command's lines, zones and clock only to this subfolder or file.")
        .shownAs("FOLDER");
    command.custom("--size", "WIDTH,HEIGHT",
                   "The size of the picture that the points refer to. They are scaled to fit other sizes.",
                   [options](const std::string& text) {
                       const std::vector<double> sides = parseNumbers(text);
                       if (sides.size() != 2) refuseValue(text, "two numbers");
                       options->size = {roundToInt(sides[0]), roundToInt(sides[1])};
                   });
    command.flag("--json", options->asJson, "Print JSON, with the keys of counting.json.");
    command.run = [options](const Context& context) { return runCounting(*options, context); };
    return command;
}

}  // namespace framemill::app
