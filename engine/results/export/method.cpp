#include "engine/results/export/method.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/json.h"
#include "engine/base/units.h"
#include "engine/results/export/export_run.h"
#include "engine/results/made_by.h"
#include "engine/results/summary/trust.h"

namespace framemill::results {
namespace {

using MethodRows = std::vector<Sheet::Cells>;

void addMethodRow(MethodRows& rows, const std::string& topic, const std::string& text) {
    if (!text.empty()) rows.push_back({topic, text});
}

std::string settingText(std::string_view name, Json value) {
    return fmt::format("{} = {}", name, value.isString() ? std::string(value.string()) : value.compact());
}

void addWorkflowRows(MethodRows& rows, const MadeBy& madeBy) {
    if (madeBy.definition.empty())
        return addMethodRow(rows, "Workflow", "The output folder does not record it.");
    const JsonDocument definition(madeBy.definition),
        given(madeBy.parameters.empty() ? "{}" : madeBy.parameters);
    std::vector<std::string> steps, parameters;
    for (const Json step : definition.root()["steps"].elements()) {
        std::vector<std::string> settings;
        for (const Json field : step.members())
            if (field.key() != "name" && field.key() != "type" && !field.isNull() &&
                field.compact().find("\"$") == std::string::npos)
                settings.push_back(settingText(field.key(), field));
        steps.push_back(fmt::format("{}: {}{}", step["name"].string(), step["type"].string(),
                                    settings.empty() ? "" : fmt::format(" ({})", fmt::join(settings, ", "))));
    }
    for (const Json input : definition.root()["inputs"].elements()) {
        const Json own = given.root()[input["name"].string()],
                   value = own.isNull() ? input["default_value"] : own;
        if (!value.isNull()) parameters.push_back(settingText(input["name"].string(), value));
    }
    addMethodRow(rows, "Workflow", fmt::to_string(fmt::join(steps, "\n")));
    addMethodRow(rows, "Parameters", fmt::to_string(fmt::join(parameters, "\n")));
}

std::string shapeText(const objects::Shape& shape) {
    std::vector<std::string> points;
    points.reserve(shape.points.size());
    for (const PointF point : shape.points)
        points.push_back(fmt::format("({}, {})", rounded(point.x, 7), rounded(point.y, 7)));
    return fmt::format(
        "{}{}{}", fmt::join(points, " "),
        shape.size.area() > 0 ? fmt::format(" in {} × {} pixels", shape.size.width, shape.size.height) : "",
        shape.folder.empty() ? "" : ", for " + shape.folder);
}

void addSetupRows(MethodRows& rows, const objects::Setup& setup) {
    addMethodRow(rows, "Output counted", setup.output);
    for (const objects::Line& line : *setup.lines)
        addMethodRow(rows, "Line", line.name + ": " + shapeText(line.shape));
    for (const objects::Zone& zone : *setup.zones)
        addMethodRow(rows, "Zone", zone.name + ": " + shapeText(zone.shape));
    for (const objects::Calibration& calibration : setup.calibrations)
        addMethodRow(rows, "Speeds",
                     fmt::format("Between {}, whose distances are {} m", shapeText(calibration.shape),
                                 fmt::join(calibration.metres, ", ")));
    addMethodRow(rows, "Area of interest", shapeText({setup.area}));
    if (setup.unit != objects::Unit::Objects)
        addMethodRow(rows, "Events",
                     "A pause of more than " + formatDuration(setup.eventGapSeconds) + " ends an event.");
    for (const auto& [name, into] : setup.mergedClasses)
        addMethodRow(rows, "Class", fmt::format("{} counts as {}", name, into));
    for (const auto& [scope, clock] : setup.clocks)
        addMethodRow(rows, "Clock", (scope.empty() ? "All cameras" : scope) + ": " + clock);
}

}  // namespace

std::string titleOfJob(const ResultSet& results) {
    const std::filesystem::path path =
        std::filesystem::absolute(results.input().empty() ? results.outputFolder() : results.input())
            .lexically_normal();
    return (path.has_filename() ? path : path.parent_path()).filename().string();
}

std::string periodOf(const objects::ObjectSet& set) {
    double first = NAN, last = NAN;
    for (const objects::Site& site : set.sites) {
        first = std::fmin(first, site.first);
        last = std::fmax(last, site.last);
    }
    return objects::timeText(first) + (last - first >= 1 ? " to " + objects::timeText(last) : "");
}

std::vector<std::string> omissionsOf(const ExportedObjects& exported) {
    const objects::ObjectSet& set = exported.set;
    std::vector<std::string> sentences;
    std::ranges::transform(set.caveats, std::back_inserter(sentences), &objects::Caveat::text);
    if (!exported.filter.classes.empty())
        sentences.push_back(
            fmt::format("Only these classes are counted: {}.", fmt::join(exported.filter.classes, ", ")));
    const objects::Sieve sieve(set, exported.filter);
    int64_t wrong = 0, faint = 0, outside = 0;
    for (const objects::Object& object : set.objects)
        if (sieve.keepsClass(object.classIndex) && !object.isCounted())
            ++(object.verdict == Verdict::Wrong ? wrong : object.isFaint ? faint : outside);
    const auto add = [&](int64_t count, const std::string& reason) {
        if (count > 0)
            sentences.push_back(fmt::format("Not counted: {} {}.", formatCount(count, "object"), reason));
    };
    add(wrong, "marked as wrong");
    add(faint, fmt::format("with a confidence below {}", set.setup.minConfidence));
    add(outside, "not known to lie in the area of interest");
    return sentences;
}

std::vector<std::string> checksOf(const ExportedObjects& exported) {
    const objects::Trust trust = objects::trustOf(exported.set, exported.filter);
    if (trust.checked + trust.checkedPictures == 0 && exported.set.corrections->isEmpty())
        return {"Nothing was checked. These are the model's numbers, and how far they are off is unknown."};
    std::vector<std::string> sentences{
        fmt::format("Checked: {} of {}, and {} of {}.", formatCount(trust.checked),
                    formatCount(trust.found, "found object"), formatCount(trust.checkedPictures),
                    formatCount(trust.pictures, "picture"))};
    if (const auto& share = trust.shareRight)
        sentences.push_back(
            fmt::format("By a random sample of {}, {:.0f}% of what was found is right ({:.0f} to {:.0f}%).",
                        formatCount(trust.sampled), 100 * share->value, 100 * share->low, 100 * share->high));
    if (const auto& count = trust.count)
        sentences.push_back(fmt::format("With what was missed, there are about {} (95% interval: {} to {}).",
                                        formatCount(std::llround(count->value), "object"),
                                        formatCount(std::llround(count->low)),
                                        formatCount(std::llround(count->high))));
    else
        sentences.emplace_back("The random sample is too small to say how far the count is off.");
    return sentences;
}

Sheet troubleSheet(const ExportRun& run, const objects::ObjectSet& set) {
    std::vector<Sheet::Cells> rows;
    run.results().forEachFailure([&](const Failure& failure) {
        rows.push_back(
            {failure.path, (failure.frame ? fmt::format("Frame {} failed. ", *failure.frame) : "Failed. ") +
                               failure.message});
    });
    for (const auto& input : set.inputs) {
        if (const std::optional<Doubt::Kind> doubt = run.doubts().aboutInput(input->name))
            rows.push_back(
                {input->name, fmt::format("Could not be seen properly: {}.", describeDoubt(*doubt))});
        if (input->isUnreadable)
            rows.push_back({input->name,
                            "Has moved or changed since the job, so its time and position may be missing."});
    }
    return Sheet::holding("Files with problems", {"File", "Problem"}, std::move(rows));
}

Sheet methodSheet(const objects::ObjectSet& set) {
    const MadeBy madeBy = readMadeBy(set.results->outputFolder());
    MethodRows rows;
    addMethodRow(rows, "Input", titleOfJob(*set.results));
    addMethodRow(rows, "Period", periodOf(set));
    if (!periodOf(set).empty() && std::ranges::any_of(set.inputs, &objects::Input::isVideo))
        addMethodRow(rows, "Times", "From the videos' names, or else their headers, which mostly tell UTC.");
    for (const MadeBy::Model& model : madeBy.models)
        addMethodRow(rows, "Model", model.name + "\nSHA-256 " + model.sha256);
    addWorkflowRows(rows, madeBy);
    addMethodRow(rows, "Options", fmt::to_string(fmt::join(madeBy.options, " ")));
    addSetupRows(rows, set.setup);
    for (const RowMaker& maker : madeBy.makers)
        addMethodRow(rows, "Made by",
                     "Framemill " + maker.version + (maker.device.empty() ? "" : " on " + maker.device));
    return Sheet::holding("Method", {"Topic", "Setting"}, std::move(rows));
}

}  // namespace framemill::results
