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

void addWorkflowRows(MethodRows& rows, const MadeBy& madeBy, const Wording& say) {
    if (madeBy.definition.empty())
        return addMethodRow(rows, "Workflow", say(FM_TR("report", "The output folder does not record it.")));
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
    addMethodRow(rows, say(FM_TR("report", "Parameters")), fmt::to_string(fmt::join(parameters, "\n")));
}

std::string shapeText(const objects::Shape& shape, const Wording& say) {
    std::vector<std::string> points;
    points.reserve(shape.points.size());
    for (const PointF point : shape.points)
        points.push_back(fmt::format("({}, {})", rounded(point.x, 7), rounded(point.y, 7)));
    std::string text = fmt::to_string(fmt::join(points, " "));
    if (shape.size.area() > 0)
        text = say(FM_TR("report", "%1 in %2 pixels"), text,
                   fmt::format("{} × {}", shape.size.width, shape.size.height));
    return shape.folder.empty() ? text : say(FM_TR("report", "%1, for %2"), text, shape.folder);
}

void addSetupRows(MethodRows& rows, const objects::Setup& setup, const Wording& say) {
    addMethodRow(rows, say(FM_TR("report", "Output counted")), setup.output);
    for (const objects::Line& line : *setup.lines)
        addMethodRow(rows, say(FM_TR("report", "Line")), line.name + ": " + shapeText(line.shape, say));
    for (const objects::Zone& zone : *setup.zones)
        addMethodRow(rows, say(FM_TR("report", "Zone")), zone.name + ": " + shapeText(zone.shape, say));
    for (const objects::Calibration& calibration : setup.calibrations)
        addMethodRow(
            rows, say(FM_TR("report", "Speeds")),
            say(FM_TR("report", "Between %1, whose distances are %2 m"), shapeText(calibration.shape, say),
                fmt::to_string(fmt::join(calibration.metres, ", "))));
    addMethodRow(rows, say(FM_TR("report", "Area of interest")), shapeText({setup.area}, say));
    if (setup.unit != objects::Unit::Objects)
        addMethodRow(rows, say(FM_TR("report", "Events")),
                     say(FM_TR("report", "A pause of more than %1 min ends an event."),
                         fmt::format("{:g}", setup.eventGapSeconds / 60)));
    for (const auto& [name, into] : setup.mergedClasses)
        addMethodRow(rows, say(FM_TR("report", "Class")),
                     say(FM_TR("report", "%1 counts as %2"), name, into));
    for (const auto& [scope, clock] : setup.clocks)
        addMethodRow(rows, say(FM_TR("report", "Clock")),
                     (scope.empty() ? say(FM_TR("report", "All cameras")) : scope) + ": " + clock);
}

/// Without the user's folders, which are no business of the reader's.
std::string messageForOthers(const Failure& failure, const ResultSet& results) {
    std::string message = failure.message;
    const std::string path = results.inputPath(failure.path).string();
    for (size_t at = 0; !path.empty() && (at = message.find(path, at)) != std::string::npos;
         at += failure.path.size())
        message.replace(at, path.size(), failure.path);
    return message;
}

}  // namespace

std::string titleOfJob(const ResultSet& results) {
    const std::filesystem::path path =
        std::filesystem::absolute(results.input().empty() ? results.outputFolder() : results.input())
            .lexically_normal();
    return (path.has_filename() ? path : path.parent_path()).filename().string();
}

std::string periodOf(const ExportedObjects& exported) {
    double first = NAN, last = NAN;
    for (const objects::Site& site : exported.set.sites) {
        first = std::fmin(first, site.first);
        last = std::fmax(last, site.last);
    }
    return last - first >= 1
               ? exported.say(FM_TR("report", "%1 to %2"), objects::timeText(first), objects::timeText(last))
               : objects::timeText(first);
}

std::vector<std::string> omissionsOf(const ExportedObjects& exported) {
    const objects::ObjectSet& set = exported.set;
    const Wording& say = exported.say;
    std::vector<std::string> sentences;
    sentences.reserve(set.caveats.size());
    for (const objects::Caveat& caveat : set.caveats) sentences.push_back(caveat.text(say));
    if (!exported.filter.classes.empty())
        sentences.push_back(say(FM_TR("report", "Only these classes are counted: %1."),
                                fmt::to_string(fmt::join(exported.filter.classes, ", "))));
    const objects::Sieve sieve(set, exported.filter);
    int64_t wrong = 0, faint = 0, outside = 0;
    for (const objects::Object& object : set.objects)
        if (sieve.keepsClass(object.classIndex) && !object.isCounted())
            ++(object.verdict == Verdict::Wrong ? wrong : object.isFaint ? faint : outside);
    if (wrong > 0)
        sentences.push_back(say(FM_TR("report", "Not counted: %1 object(s) marked as wrong."), wrong));
    if (faint > 0)
        sentences.push_back(say(FM_TR("report", "Not counted: %1 object(s) with a confidence below %2."),
                                faint, fmt::to_string(set.setup.minConfidence)));
    if (outside > 0)
        sentences.push_back(say(
            FM_TR("report", "Not counted: %1 object(s) not known to lie in the area of interest."), outside));
    return sentences;
}

std::vector<std::string> checksOf(const ExportedObjects& exported) {
    const Wording& say = exported.say;
    const objects::Trust trust = objects::trustOf(exported.set, exported.filter);
    if (trust.checked + trust.checkedPictures == 0 && exported.set.corrections->isEmpty())
        return {say(FM_TR(
            "report",
            "Nothing was checked. These are the model's numbers, and how far they are off is unknown."))};
    std::vector<std::string> sentences{
        say(FM_TR("report", "Checked: %1 of %2 found object(s), and %3 of %4 picture(s)."), trust.checked,
            trust.found, trust.checkedPictures, trust.pictures)};
    if (trust.shareRight) {
        const auto [percent, low, high] = trust.shareRight->whole(100);
        sentences.push_back(
            say(FM_TR("report", "By a random sample of %1, %2% of what was found is right (%3 to %4%)."),
                trust.sampled, percent, low, high));
    }
    if (trust.count) {
        const auto [count, low, high] = trust.count->whole();
        sentences.push_back(say(
            FM_TR("report", "With what was missed, there are about %1 object(s) (95% interval: %2 to %3)."),
            count, low, high));
        if (trust.countsRepeats)
            sentences.push_back(
                say(FM_TR("report", "That counts an object again in each picture that shows it.")));
    } else if (trust.shareRight) {
        sentences.push_back(
            say(FM_TR("report", "Too few pictures were checked to say how much was missed.")));
    } else {
        sentences.push_back(
            say(FM_TR("report", "The random sample is too small to say how far the count is off.")));
    }
    return sentences;
}

Sheet troubleSheet(const ExportRun& run, const ExportedObjects& exported) {
    const Wording& say = exported.say;
    std::vector<Sheet::Cells> rows;
    run.results().forEachFailure([&](const Failure& failure) {
        const std::string message = messageForOthers(failure, run.results());
        rows.push_back({failure.path, failure.frame ? say(FM_TR("report", "Frame %1 failed. %2"),
                                                          std::to_string(*failure.frame), message)
                                                    : say(FM_TR("report", "Failed. %1"), message)});
    });
    for (const auto& input : exported.set.inputs) {
        if (const auto doubt = run.doubts().aboutInput(input->name); doubt && doubt != Doubt::Kind::Crowded)
            rows.push_back({input->name, say(FM_TR("report", "Could not be seen properly: %1."),
                                             say(describeDoubt(*doubt)))});
        if (input->lacksObjects())
            rows.push_back(
                {input->name, say(FM_TR("report",
                                        "Has more objects than could be listed. Use smaller slices, or raise "
                                        "max_detections if that was the limit."))});
        if (input->isUnreadable)
            rows.push_back(
                {input->name,
                 say(FM_TR("report",
                           "Has moved or changed since the job, so its time and position may be missing."))});
    }
    return Sheet::holding(say(FM_TR("report", "Files with problems")),
                          {say(FM_TR("report", "File")), say(FM_TR("report", "Problem"))}, std::move(rows));
}

Sheet methodSheet(const ExportedObjects& exported) {
    const objects::ObjectSet& set = exported.set;
    const Wording& say = exported.say;
    const MadeBy madeBy = readMadeBy(set.results->outputFolder());
    MethodRows rows;
    addMethodRow(rows, say(FM_TR("report", "Input")), titleOfJob(*set.results));
    addMethodRow(rows, say(FM_TR("report", "Period")), periodOf(exported));
    if (!periodOf(exported).empty() && std::ranges::any_of(set.inputs, &objects::Input::isVideo))
        addMethodRow(
            rows, say(FM_TR("report", "Times")),
            say(FM_TR("report",
                      "From the videos' names, or else their headers, unless a camera's clock was set.")));
    for (const MadeBy::Model& model : madeBy.models)
        addMethodRow(rows, say(FM_TR("report", "Model")), model.name + "\nSHA-256 " + model.sha256);
    addWorkflowRows(rows, madeBy, say);
    addMethodRow(rows, say(FM_TR("report", "Options")), fmt::to_string(fmt::join(madeBy.options, " ")));
    addSetupRows(rows, set.setup, say);
    for (const RowMaker& maker : madeBy.makers) {
        const std::string program = "Framemill " + maker.version;
        addMethodRow(
            rows, say(FM_TR("report", "Made by")),
            maker.device.empty() ? program : say(FM_TR("report", "%1 on %2"), program, maker.device));
    }
    return Sheet::holding(say(FM_TR("report", "Method")),
                          {say(FM_TR("report", "Topic")), say(FM_TR("report", "Setting"))}, std::move(rows));
}

}  // namespace framemill::results
