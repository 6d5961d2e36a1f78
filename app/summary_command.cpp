#include <memory>

#include "app/commands.h"
#include "app/object_options.h"
#include "app/summary_display.h"
#include "app/terminal.h"
#include "engine/base/json_writer.h"
#include "engine/base/units.h"
#include "engine/results/export/export.h"
#include "engine/results/summary/trust.h"

namespace framemill::app {
namespace {

namespace objects = results::objects;

struct SummaryOptions {
    ObjectOptions job;
    std::vector<objects::Dimension> dimensions;
    objects::TableRequest table;
    bool asJson = false;
};

void writeLabels(JsonWriter& json, const std::vector<objects::Heading>& headings) {
    json.beginArray();
    for (const objects::Heading& heading : headings) json.string(heading.label);
    json.endArray();
}

void writeCountTable(JsonWriter& json, const objects::Table& table) {
    json.beginObject().key("counts").string(nameOfCounts(table));
    writeLabels(json.key("rows"), table.rows);
    writeLabels(json.key("columns"), table.columns);
    json.key("cells").beginArray();
    for (size_t row = 0; row < table.rows.size(); ++row) {
        json.beginArray();
        for (size_t column = 0; column < table.columns.size(); ++column) json.integer(table.at(row, column));
        json.endArray();
    }
    json.endArray().endObject();
}

void writeEstimate(JsonWriter& json, const std::optional<objects::Estimate>& estimate) {
    if (!estimate) return void(json.null());
    json.beginObject()
        .key("value")
        .number(rounded(estimate->value, 4))
        .key("low")
        .number(rounded(estimate->low, 4));
    json.key("high").number(rounded(estimate->high, 4)).endObject();
}

void writeTrust(JsonWriter& json, const objects::Trust& trust) {
    json.beginObject().key("found").integer(trust.found).key("checked").integer(trust.checked);
    json.key("sampled").integer(trust.sampled).key("pictures").integer(trust.pictures);
    json.key("checked_pictures")
        .integer(trust.checkedPictures)
        .key("sampled_pictures")
        .integer(trust.sampledPictures);
    writeEstimate(json.key("share_right"), trust.shareRight);
    writeEstimate(json.key("count"), trust.count);
    json.endObject();
}

void writeTotals(JsonWriter& json, const objects::Totals& totals, objects::Bound bound) {
    using enum objects::Bound;
    json.key("objects").integer(totals.objects).key("at_least").boolean(bound == AtLeast);
    json.key("at_most").boolean(bound == AtMost).key("uncertain").boolean(bound == Uncertain);
    json.key("events").integer(totals.events).key("individuals").integer(totals.individuals);
    json.key("placed").integer(totals.placed).key("area_m2").number(rounded(totals.area, 2)).key("speed_kmh");
    if (!totals.speeds) return void(json.null());
    json.beginObject()
        .key("tracks")
        .integer(totals.speeds->tracks)
        .key("mean")
        .number(rounded(totals.speeds->mean, 2));
    json.key("percentile_85").number(rounded(totals.speeds->percentile85, 2)).endObject();
}

void printSummaryAsJson(const objects::ObjectSet& set, const objects::Table& table) {
    std::string text;
    JsonWriter json(text);
    writeTotals(json.beginObject().key("output").string(set.setup.output),
                objects::totalsOf(set, table.request.filter),
                objects::boundOf(set, table.request.filter, objects::Unit::Objects));
    writeCountTable(json.key("table"), table);
    json.key("sites").beginArray();
    for (const objects::Site& site : set.sites) {
        json.beginObject().key("name").string(site.name).key("files").integer(site.files);
        json.key("days_of_effort").integer(site.daysOfEffort()).endObject();
    }
    writeTrust(json.endArray().key("trust"), objects::trustOf(set, table.request.filter));
    json.key("notes").beginArray();
    for (const objects::Caveat& caveat : set.caveats) json.string(caveat.text());
    json.endArray().endObject();
    printLine(text);
}

int runSummary(const SummaryOptions& options, const Context& context) {
    if (options.dimensions.size() > 2) throw Refusal("--by takes one or two names, as in --by folder class.");
    objects::ObjectSet set = options.job.read(context);
    objects::TableRequest request = options.table;
    request.filter = options.job.filterFor(set);
    if (request.unit) set.setup.unit = request.unit;
    if (const auto passages = objects::leadingPassagesOf(set);
        passages && options.dimensions.empty() && !options.asJson && !request.unit) {
        request.rows = *passages;
        request.columns = objects::Dimension::Class;
    }
    if (!options.dimensions.empty()) request.rows = options.dimensions.front();
    if (options.dimensions.size() == 2) request.columns = options.dimensions.back();
    const objects::Table table = objects::tabulate(set, request);
    if (options.asJson) {
        printSummaryAsJson(set, table);
        return 0;
    }
    printTotals(set, request.filter);
    printLine("");
    printCountTable(table);
    printLine("");
    printTrust(set, request.filter);
    return 0;
}

}  // namespace

Command summaryCommand() {
    const auto options = std::make_shared<SummaryOptions>();
    Command command("summary",
                    "Count what a job found. An object that is in several frames or photos counts once.");
    options->job.addJobTo(command);
    const auto addDimension = [options](const std::string& word) {
        // The parser fills up with empty words.
        if (word.empty()) return;
        for (const auto& [name, dimension] : objects::dimensionNames())
            if (name == word) return options->dimensions.push_back(dimension);
        refuseValue(word, "class, folder, day, interval, line, zone or movement");
    };
    command
        .custom("--by", "A [B]",
                "The table's rows, and its columns: class, folder, day, interval, line, zone or movement.",
                addDimension)
        .takesUpTo(2);
    command.custom("--every", "LENGTH", "The length of an interval, such as 30s, 1h or 1d; by default 15m.",
                   [options](const std::string& text) {
                       options->table.intervalSeconds = results::parseInterval(text);
                   });
    command.choice<std::optional<objects::Unit>, objects::Unit>(
        "--count", options->table.unit, objects::unitNames(),
        "What to count. Default: events if the files look like a camera trap's, and otherwise objects.");
    options->job.addFiltersTo(command);
    command.flag("--json", options->asJson, "Print JSON.");
    command.run = [options](const Context& context) { return runSummary(*options, context); };
    return command;
}

}  // namespace framemill::app
