// The formats "objects" and "events".

#include <algorithm>
#include <functional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/results/csv.h"
#include "engine/results/export/export_run.h"
#include "engine/results/export/exported_objects.h"

namespace framemill::results {
namespace {

using objects::Object;
using objects::ObjectSet;
using objects::Passage;

/// A track's passages share a cell.
std::string joinedPassages(const ObjectSet& set, const Object& object, bool ofZones,
                           const std::function<std::string(const Passage&)>& textOf) {
    std::vector<std::string> texts;
    for (const Passage& passage : set.passagesOf(object))
        if ((passage.kind == Passage::Kind::Zone) == ofZones) texts.push_back(textOf(passage));
    return fmt::to_string(fmt::join(texts, " | "));
}

std::string dateCell(double time) {
    return objects::hasDate(time) ? objects::timeText(time) : "";
}

void writePlaceCells(CsvFile& table, const objects::Place* place) {
    if (!place) return void(table.skip(6));
    table.number(place->position.latitude, 8).number(place->position.longitude, 8).number(place->radius, 2);
    table.number(place->width, 2).number(place->height, 2).number(place->area, 2);
}

void writeVideoCells(CsvFile& table, const ObjectSet& set, const Object& object) {
    if (object.kind == Object::Kind::Still) return void(table.skip(11));
    const auto sightings = set.sightingsOf(object);
    table.number(set.pictureOf(object.best).frame);
    table.number(set.pictureOf(sightings.front()).seconds, 3)
        .number(set.pictureOf(sightings.back()).seconds, 3);
    const auto name = [&](const Passage& passage) { return set.nameOf(passage); };
    table.text(joinedPassages(set, object, false, name));
    table.text(
        joinedPassages(set, object, false, [&](const Passage& passage) { return set.directionOf(passage); }));
    table.text(joinedPassages(set, object, false,
                              [](const Passage& passage) { return objects::timeText(passage.time); }));
    const auto movement = set.movementOf(object);
    table.text(movement ? name(movement->first) : "").text(movement ? name(movement->second) : "");
    table.text(joinedPassages(set, object, true, name));
    table.text(joinedPassages(set, object, true,
                              [](const Passage& passage) { return fmt::format("{:.2f}", passage.seconds); }));
    table.number(std::isnan(object.speed) ? std::nullopt : std::optional<double>(object.speed), 1);
}

void writeObjectLine(CsvFile& table, const ObjectSet& set, const Object& object) {
    table.text(objects::keyText(object.key))
        .text(set.classNames[object.classIndex])
        .number(object.confidence, 4);
    table.text(set.inputOf(object.best).name).text(dateCell(object.start));
    table.text(object.kind == Object::Kind::Still   ? "still"
               : object.kind == Object::Kind::Track ? "track"
                                                    : "at_least");
    table.text(object.isAdded() ? "added" : object.verdict == Verdict::Right ? "yes" : "no");
    table.number(object.sightings.count);
    if (const Box box = set.sighting(object.best).box(); box != Box())
        table.number(box.x1, 2).number(box.y1, 2).number(box.x2, 2).number(box.y2, 2);
    else
        table.skip(4);
    writePlaceCells(table, set.placeOf(object));
    writeVideoCells(table, set, object);
    table.endLine();
}

void writeHeadingLine(CsvFile& table, std::initializer_list<const char*> headings) {
    for (const char* heading : headings) table.text(heading);
    table.endLine();
}

}  // namespace

void writeObjectTable(ExportRun& run) {
    const ExportedObjects exported = readExportedObjects(run);
    const ObjectSet& set = exported.set;
    CsvFile table(run.draft().path());
    writeHeadingLine(table, {"id",        "class",    "confidence",      "file",          "capture_time",
                             "kind",      "checked",  "sightings",       "x_min",         "y_min",
                             "x_max",     "y_max",    "latitude",        "longitude",     "error_radius_m",
                             "width_m",   "height_m", "area_m2",         "frame_number",  "first_seen",
                             "last_seen", "line",     "direction",       "crossing_time", "from_line",
                             "to_line",   "zone",     "seconds_in_zone", "speed_kmh"});
    const std::vector<objects::ObjectIndex> chosen = objects::selectObjects(set, exported.filter);
    for (const objects::ObjectIndex index : chosen) {
        if (run.stop().stop_requested()) throw Stopped();
        writeObjectLine(table, set, set.objects[index]);
    }
    table.commit();
    run.countWritten(std::ssize(chosen));
}

void writeEventTable(ExportRun& run) {
    const ExportedObjects exported = readExportedObjects(run);
    const ObjectSet& set = exported.set;
    CsvFile table(run.draft().path());
    writeHeadingLine(table, {"event", "id", "site", "class", "count", "start", "end", "files", "file",
                             "confidence", "checked", "days_of_effort"});
    const auto writeEffort = [&](const objects::Site& site) {
        table.number(site.daysOfEffort() > 0 ? std::optional<double>(site.daysOfEffort()) : std::nullopt)
            .endLine();
    };
    const std::vector<int32_t> chosen = objects::selectEvents(set, exported.filter);
    std::vector<bool> hasEvents(set.sites.size());
    for (const int32_t index : chosen) {
        const objects::Event& event = set.events[index];
        const Object& best = set.objects[event.best];
        const bool isChecked = std::ranges::all_of(set.objectsOf(event), [&](objects::ObjectIndex one) {
            return set.objects[one].verdict == Verdict::Right;
        });
        table.number(event.number).text(objects::keyText(best.key)).text(set.sites[event.site].name);
        table.text(set.classNames[event.classIndex])
            .number(event.largestCount)
            .text(dateCell(event.start))
            .text(dateCell(event.end));
        table.number(event.files)
            .text(set.inputOf(best.best).name)
            .number(best.confidence, 4)
            .text(isChecked ? "yes" : "no");
        writeEffort(set.sites[event.site]);
        hasEvents[event.site] = true;
    }
    // A site that saw nothing still has its effort.
    for (size_t site = 0; site < set.sites.size(); ++site) {
        if (hasEvents[site]) continue;
        table.skip(2).text(set.sites[site].name).skip(1).number(0).skip(6);
        writeEffort(set.sites[site]);
    }
    if (std::ranges::any_of(chosen,
                            [&](int32_t index) { return !objects::hasDate(set.events[index].start); }))
        run.note("Some files do not say when they were taken, so each of them is an event of its own.");
    table.commit();
    run.countWritten(std::ssize(chosen));
}

}  // namespace framemill::results
