#include "engine/results/export/object_sheets.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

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

Sheet::Cell dateCell(double time) {
    return objects::hasDate(time) ? Sheet::Time{time} : Sheet::Cell();
}

Sheet::Cell measureCell(double value, int decimals) {
    return std::isnan(value) ? Sheet::Cell() : Sheet::Number{value, decimals};
}

/// One value stays a time or a number.
void addPassageCells(Sheet::Cells& cells, const ObjectSet& set, const Object& object, bool ofZones) {
    const auto passages = set.passagesOf(object);
    const auto isMeant = [&](const Passage& passage) {
        return (passage.kind == Passage::Kind::Zone) == ofZones;
    };
    const auto valueOf = [&](const Passage& passage) {
        return ofZones ? measureCell(passage.seconds, 2) : Sheet::Time{passage.time};
    };
    const auto addJoined = [&](const auto& textOf) {
        cells.emplace_back(joinedPassages(set, object, ofZones, textOf));
    };
    addJoined([&](const Passage& passage) { return set.nameOf(passage); });
    if (!ofZones) addJoined([&](const Passage& passage) { return set.directionOf(passage); });
    if (std::ranges::count_if(passages, isMeant) == 1)
        cells.push_back(valueOf(*std::ranges::find_if(passages, isMeant)));
    else
        addJoined([&](const Passage& passage) { return textOfCell(valueOf(passage)); });
}

void addVideoCells(Sheet::Cells& cells, const ObjectSet& set, const Object& object) {
    const auto sightings = set.sightingsOf(object);
    cells.push_back(countCell(set.pictureOf(object.best).frame));
    for (const objects::SightingRef end : {sightings.front(), sightings.back()})
        cells.push_back(measureCell(set.secondsOf(end) - set.origins[object.best.input].offset, 3));
    addPassageCells(cells, set, object, false);
    const auto movement = set.movementOf(object);
    cells.emplace_back(movement ? set.nameOf(movement->first) : "");
    cells.emplace_back(movement ? set.nameOf(movement->second) : "");
    addPassageCells(cells, set, object, true);
    cells.push_back(measureCell(object.speed, 1));
}

Sheet::Cell effortCell(const objects::Site& site) {
    return site.daysOfEffort() > 0 ? countCell(site.daysOfEffort()) : Sheet::Cell();
}

Sheet::Cells eventCells(const ObjectSet& set, const objects::Event& event) {
    const Object& best = set.objects[event.best];
    const bool isChecked = std::ranges::all_of(set.objectsOf(event), [&](objects::ObjectIndex one) {
        return set.objects[one].verdict == Verdict::Right;
    });
    return {countCell(event.number),       objects::keyText(best.key),
            set.sites[event.site].name,    set.classNames[event.classIndex],
            countCell(event.largestCount), dateCell(event.start),
            dateCell(event.end),           countCell(event.files),
            set.inputOf(best.best).name,   measureCell(best.confidence, 4),
            isChecked ? "yes" : "no",      effortCell(set.sites[event.site])};
}

}  // namespace

std::vector<media::FeatureField> placedObjectFields() {
    using enum media::FeatureField::Type;
    return {{"id", Text},           {"class", Text},     {"confidence", Real},     {"file", Text},
            {"capture_time", Text}, {"kind", Text},      {"checked", Text},        {"sightings", Integer},
            {"x_min", Real},        {"y_min", Real},     {"x_max", Real},          {"y_max", Real},
            {"latitude", Real},     {"longitude", Real}, {"error_radius_m", Real}, {"width_m", Real},
            {"height_m", Real},     {"area_m2", Real}};
}

Sheet::Cells placedObjectCells(const ObjectSet& set, const Object& object) {
    Sheet::Cells cells{objects::keyText(object.key),
                       set.classNames[object.classIndex],
                       measureCell(object.confidence, 4),
                       set.inputOf(object.best).name,
                       dateCell(object.start),
                       object.mayRepeat                     ? "at_most"
                       : object.kind == Object::Kind::Still ? "still"
                       : object.kind == Object::Kind::Track ? "track"
                                                            : "at_least",
                       object.isAdded()                   ? "added"
                       : object.verdict == Verdict::Right ? "yes"
                                                          : "no",
                       countCell(object.sightings.count)};
    const Box box = set.sighting(object.best).box();
    for (const double side : {box.x1, box.y1, box.x2, box.y2})
        cells.push_back(measureCell(box == Box() ? NAN : side, 2));
    const objects::Place place =
        object.place < 0 ? objects::Place{{NAN, NAN}, NAN, NAN, NAN, NAN} : set.places[object.place];
    for (const double degrees : {place.position.latitude, place.position.longitude})
        cells.push_back(measureCell(degrees, 8));
    for (const float size : {place.radius, place.width, place.height, place.area})
        cells.push_back(measureCell(size, 2));
    return cells;
}

Sheet objectSheet(const ExportedObjects& exported, const std::stop_token& stop) {
    std::vector<std::string> headings;
    std::ranges::transform(placedObjectFields(), std::back_inserter(headings), &media::FeatureField::name);
    headings.insert(headings.end(),
                    {"frame_number", "first_seen", "last_seen", "line", "direction", "crossing_time",
                     "from_line", "to_line", "zone", "seconds_in_zone", "speed_kmh"});
    std::vector<objects::ObjectIndex> chosen = objects::selectObjects(exported.set, exported.filter);
    const size_t rows = chosen.size();
    return {exported.say(FM_TR("report", "Objects")), std::move(headings), rows,
            [&set = exported.set, chosen = std::move(chosen), stop](size_t row) {
                if (stop.stop_requested()) throw Stopped();
                const Object& object = set.objects[chosen[row]];
                Sheet::Cells cells = placedObjectCells(set, object);
                if (object.kind != Object::Kind::Still) addVideoCells(cells, set, object);
                return cells;
            }};
}

Sheet eventSheet(const ExportedObjects& exported, const std::stop_token& stop) {
    const ObjectSet& set = exported.set;
    std::vector<int32_t> chosen = objects::selectEvents(set, exported.filter);
    std::vector<bool> hasEvents(set.sites.size());
    for (const int32_t index : chosen) hasEvents[set.events[index].site] = true;
    // A site that saw nothing still has its effort.
    std::vector<objects::Site> quiet;
    for (size_t site = 0; site < set.sites.size(); ++site)
        if (!hasEvents[site]) quiet.push_back(set.sites[site]);
    const size_t rows = chosen.size() + quiet.size();
    return {exported.say(FM_TR("report", "Events")),
            {"event", "id", "site", "class", "count", "start", "end", "files", "file", "confidence",
             "checked", "days_of_effort"},
            rows,
            [&set, chosen = std::move(chosen), quiet = std::move(quiet), stop](size_t row) {
                if (stop.stop_requested()) throw Stopped();
                if (row < chosen.size()) return eventCells(set, set.events[chosen[row]]);
                const objects::Site& site = quiet[row - chosen.size()];
                return Sheet::Cells{{}, {}, site.name, {}, countCell(0), {},
                                    {}, {}, {},        {}, {},           effortCell(site)};
            }};
}

Sheet passageSheet(const ExportedObjects& exported, const std::stop_token& stop) {
    const ObjectSet& set = exported.set;
    std::vector<std::pair<const Object*, const Passage*>> passages;
    for (const objects::ObjectIndex index : objects::selectObjects(set, exported.filter))
        for (const Passage& passage : set.passagesOf(set.objects[index]))
            passages.emplace_back(&set.objects[index], &passage);
    std::ranges::stable_sort(passages, {}, [](const auto& entry) { return entry.second->time; });
    const size_t rows = passages.size();
    return {exported.say(FM_TR("report", "Passages")),
            {"time", "line_or_zone", "direction", "class", "speed_kmh", "seconds_in_zone", "id", "file"},
            rows,
            [&set, passages = std::move(passages), stop](size_t row) {
                if (stop.stop_requested()) throw Stopped();
                const auto [object, passage] = passages[row];
                return Sheet::Cells{
                    Sheet::Time{passage->time},
                    set.nameOf(*passage),
                    set.directionOf(*passage),
                    set.classNames[object->classIndex],
                    measureCell(object->speed, 1),
                    measureCell(passage->kind == Passage::Kind::Zone ? passage->seconds : NAN, 2),
                    objects::keyText(object->key),
                    set.inputs[passage->input]->name};
            }};
}

}  // namespace framemill::results
