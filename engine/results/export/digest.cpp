#include "engine/results/export/digest.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include <fmt/format.h>

#include "engine/base/units.h"

namespace framemill::results {
namespace {

using objects::Dimension;
using objects::Table;
using objects::Unit;

constexpr int64_t wholeDay = 86400;

Sheet::Cell headingCell(const objects::Heading& heading, Dimension dimension) {
    if (heading.key == objects::Heading::noTime) return "No time";
    if (dimension == Dimension::Day || dimension == Dimension::Interval)
        return Sheet::Time{double(heading.key), dimension == Dimension::Day};
    return dimension == Dimension::Folder && heading.label == "." ? "Top folder" : heading.label;
}

/// A sheet in the making: a table with totals, to which columns can be added.
class Pivot {
public:
    Pivot(const Table& table, const std::string& corner) : m_headings{corner}, m_rows(table.rows.size() + 1) {
        for (size_t row = 0; row < table.rows.size(); ++row)
            m_rows[row].push_back(headingCell(table.rows[row], table.request.rows));
        m_rows.back().emplace_back("Total");
        addCounts(table);
    }

    /// `table` has the same rows.
    void addCounts(const Table& table) {
        const bool hasColumns = table.request.columns != Dimension::None;
        for (size_t column = 0; hasColumns && column < table.columns.size(); ++column)
            add(table.columns[column].label, [&](std::optional<size_t> row) {
                return countCell(row ? table.at(*row, column) : table.columnTotal(column));
            });
        add(hasColumns ? "Total" : titleOfUnit(table.unit), [&](std::optional<size_t> row) {
            return countCell(row ? table.rowTotal(*row)
                                 : std::reduce(table.cells.begin(), table.cells.end()));
        });
    }

    void addSpeeds(const objects::ObjectSet& set, const Table& table) {
        if (std::ranges::all_of(set.objects,
                                [](const objects::Object& object) { return std::isnan(object.speed); }))
            return;
        for (const auto& [heading, measure] : {std::pair("Mean km/h", &objects::Speeds::mean),
                                               std::pair("85% under km/h", &objects::Speeds::percentile85)})
            add(heading, [&](std::optional<size_t> row) {
                const auto speeds = objects::speedsOf(set, objects::objectsBehind(set, table, row, {}));
                return speeds ? Sheet::Number{*speeds.*measure, 1} : Sheet::Cell();
            });
    }

    /// `cellOf` is given no row for the total.
    void add(const std::string& heading, const std::function<Sheet::Cell(std::optional<size_t>)>& cellOf) {
        m_headings.push_back(heading);
        for (size_t row = 0; row + 1 < m_rows.size(); ++row) m_rows[row].push_back(cellOf(row));
        m_rows.back().push_back(cellOf(std::nullopt));
    }

    void sortByFirstCount() {
        std::ranges::stable_sort(
            m_rows.begin(), m_rows.end() - 1, std::greater(),
            [](const Sheet::Cells& cells) { return std::get<Sheet::Number>(cells[1]).value; });
    }

    Sheet finish(std::string name) {
        Sheet sheet = Sheet::holding(std::move(name), std::move(m_headings), std::move(m_rows));
        sheet.endsInTotal = true;
        return sheet;
    }

private:
    std::vector<std::string> m_headings;
    std::vector<Sheet::Cells> m_rows;
};

void addEffort(Pivot& pivot, const objects::ObjectSet& set, const Table& sites) {
    pivot.add("Days of effort", [&](std::optional<size_t> row) {
        int64_t days = 0;
        for (size_t at = row.value_or(0); at < (row ? *row + 1 : sites.rows.size()); ++at)
            days += set.sites[sites.rows[at].key].daysOfEffort();
        return days > 0 ? countCell(days) : Sheet::Cell();
    });
}

/// By site and the start of the day, and then by class.
using DayCounts = std::map<std::pair<int32_t, int64_t>, std::map<int64_t, int64_t>>;

DayCounts countBySiteAndDay(const ExportedObjects& exported) {
    const objects::ObjectSet& set = exported.set;
    DayCounts counts;
    for (int32_t index = 0; index < std::ssize(set.sites); ++index)
        for (int64_t day = 0; day < set.sites[index].daysOfEffort(); ++day)
            counts.try_emplace({index, (int64_t(set.sites[index].first) / wholeDay + day) * wholeDay});
    if (counts.empty()) return counts;
    const auto add = [&](int32_t site, double time, int32_t classIndex, int64_t count) {
        counts[{site, objects::hasDate(time) ? int64_t(time) / wholeDay * wholeDay
                                             : objects::Heading::noTime}][classIndex] += count;
    };
    if (set.setup.unit == Unit::Objects) {
        for (const objects::ObjectIndex index : objects::selectObjects(set, exported.filter)) {
            const objects::Object& object = set.objects[index];
            add(set.origins[object.best.input].site, object.start, object.classIndex, 1);
        }
        return counts;
    }
    for (const int32_t index : objects::selectEvents(set, exported.filter)) {
        const objects::Event& event = set.events[index];
        add(event.site, event.start, event.classIndex,
            set.setup.unit == Unit::Events ? 1 : event.largestCount);
    }
    return counts;
}

}  // namespace

std::string titleOfUnit(Unit unit) {
    return std::array{"Objects", "Events", "Individuals"}.at(size_t(unit));
}

Table withLeadingColumns(const Table& table, size_t most) {
    std::vector<int64_t> totals(table.columns.size());
    for (size_t column = 0; column < totals.size(); ++column) totals[column] = table.columnTotal(column);
    std::vector<size_t> order(totals.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](size_t column) { return totals[column]; });
    const size_t kept = order.size() <= most ? order.size() : most - 1;
    if (table.request.columns != Dimension::Class) std::ranges::sort(std::span(order).first(kept));
    Table folded{.request = table.request, .unit = table.unit, .rows = table.rows};
    for (const size_t column : std::span(order).first(kept)) folded.columns.push_back(table.columns[column]);
    if (kept < order.size())
        folded.columns.push_back({keyOfOthers, formatCount(int64_t(order.size() - kept), "other")});
    folded.cells.resize(folded.rows.size() * folded.columns.size());
    for (size_t row = 0; row < table.rows.size(); ++row)
        for (size_t at = 0; at < order.size(); ++at)
            folded.cells[row * folded.columns.size() + std::min(at, kept)] += table.at(row, order[at]);
    return folded;
}

std::vector<KeyFigure> keyFiguresOf(const ExportedObjects& exported) {
    const objects::ObjectSet& set = exported.set;
    const objects::Totals totals = objects::totalsOf(set, exported.filter);
    std::vector<KeyFigure> figures;
    if (set.setup.unit == Unit::Objects) {
        figures.push_back({totals.isLowerBound ? "Objects, at least" : "Objects", countCell(totals.objects),
                           totals.isLowerBound ? "The most that one frame of each video shows"
                           : totals.tracks > 0 ? "Each track counts once"
                           : totals.placed > 0 ? "Each spot of ground counts once"
                                               : "Each detection in a picture counts once"});
    } else {
        figures.push_back({"Events", countCell(totals.events), "Each class of each visit counts once"});
        figures.insert(
            set.setup.unit == Unit::Events ? figures.end() : figures.begin(),
            {"Individuals", countCell(totals.individuals), "The sum of the events' largest counts"});
        int64_t days = 0;
        for (const objects::Site& site : set.sites) days += site.daysOfEffort();
        if (days > 0)
            figures.push_back(
                {"Days of effort", countCell(days), "At " + formatCount(std::ssize(set.sites), "site")});
    }
    if (totals.tracks > 0 && !set.setup.lines->empty())
        figures.push_back(
            {"Crossings",
             countCell(
                 objects::tabulate(set, {.rows = Dimension::Line, .filter = exported.filter}).columnTotal(0)),
             "Of " + formatCount(std::ssize(*set.setup.lines), "line") + ", in either direction"});
    if (const auto& speeds = totals.speeds) {
        figures.push_back({"Mean speed, km/h", Sheet::Number{speeds->mean, 1},
                           "Of " + formatCount(speeds->tracks, "track")});
        figures.push_back(
            {"85th percentile, km/h", Sheet::Number{speeds->percentile85, 1}, "85% were slower"});
    }
    if (totals.placed > 0)
        figures.push_back({"Area, m²", Sheet::Number{totals.area, totals.area < 1000 ? 1 : 0},
                           "Of the " + formatCount(totals.placed, "object") + " with a position"});
    const int64_t videos = std::ranges::count_if(set.inputs, &objects::Input::isVideo),
                  images = std::ssize(set.inputs) - videos;
    const std::string noun = videos == 0 ? "Picture" : images == 0 ? "Video" : "File";
    figures.push_back({videos + images == 1 ? noun : noun + 's', countCell(videos + images), "With results"});
    return figures;
}

Sheet classSheet(const ExportedObjects& exported) {
    const Table table = objects::tabulate(exported.set, {.filter = exported.filter});
    Pivot pivot(table, "Class");
    if (table.unit != Unit::Objects)
        pivot.addCounts(objects::tabulate(
            exported.set, {.unit = table.unit == Unit::Events ? Unit::Individuals : Unit::Events,
                           .filter = exported.filter}));
    pivot.addSpeeds(exported.set, table);
    pivot.sortByFirstCount();
    return pivot.finish(titleOfUnit(table.unit) + " by class");
}

std::vector<Sheet> countSheets(const ExportedObjects& exported, int64_t intervalSeconds, size_t mostColumns) {
    const objects::ObjectSet& set = exported.set;
    std::vector<Sheet> sheets;
    const auto add = [&](const std::string& name, const char* corner, Dimension rows, Dimension columns,
                         size_t leastRows = 1) {
        const Table table = objects::tabulate(set, {.rows = rows,
                                                    .columns = columns,
                                                    .intervalSeconds = intervalSeconds,
                                                    .filter = exported.filter});
        if (table.rows.size() < leastRows || (table.columns.empty() && columns != Dimension::Class)) return;
        Pivot pivot(withLeadingColumns(table, mostColumns), corner);
        if (rows == Dimension::Line || rows == Dimension::Zone || rows == Dimension::Movement)
            pivot.addSpeeds(set, table);
        if (rows == Dimension::Folder && table.unit != Unit::Objects) addEffort(pivot, set, table);
        sheets.push_back(pivot.finish(name));
    };
    const std::string unit = titleOfUnit(*set.setup.unit);
    const bool hasTracks = !set.outputs.empty() && set.outputs[set.output].tracked > 0;
    if (hasTracks) {
        add("Crossings by line", "Line and direction", Dimension::Line, Dimension::Class);
        add("Crossings by interval", "Interval from", Dimension::Interval, Dimension::Line);
        add("Movements", "From and to", Dimension::Movement, Dimension::Class);
        add("Entries by zone", "Zone", Dimension::Zone, Dimension::Class);
        add("Entries by interval", "Interval from", Dimension::Interval, Dimension::Zone);
        add(unit + " by interval", "Interval from", Dimension::Interval, Dimension::Class);
    }
    add(unit + " by site", "Site", Dimension::Folder, Dimension::Class, 2);
    add(unit + " by day", "Day", Dimension::Day, Dimension::Class, 2);
    return sheets;
}

Sheet siteDaySheet(const ExportedObjects& exported, size_t mostColumns) {
    const Table classes = withLeadingColumns(
        objects::tabulate(exported.set,
                          {.rows = Dimension::None, .columns = Dimension::Class, .filter = exported.filter}),
        mostColumns);
    std::vector<std::string> headings{"Site", "Day"};
    std::ranges::transform(classes.columns, std::back_inserter(headings), &objects::Heading::label);
    headings.emplace_back("Total");
    const DayCounts counts = countBySiteAndDay(exported);
    return {titleOfUnit(classes.unit) + " by site and day", std::move(headings), counts.size(),
            [&set = exported.set, columns = classes.columns,
             days = std::vector<DayCounts::value_type>(counts.begin(), counts.end())](size_t row) {
                const auto& [key, byClass] = days[row];
                Sheet::Cells cells{headingCell({key.first, set.sites[key.first].name}, Dimension::Folder),
                                   headingCell({key.second}, Dimension::Day)};
                int64_t total = 0, listed = 0;
                for (const auto& entry : byClass) total += entry.second;
                for (const objects::Heading& column : columns) {
                    const auto found = byClass.find(column.key);
                    const int64_t count = column.key == keyOfOthers ? total - listed
                                          : found == byClass.end()  ? 0
                                                                    : found->second;
                    listed += count;
                    cells.push_back(countCell(count));
                }
                cells.push_back(countCell(total));
                return cells;
            }};
}

}  // namespace framemill::results
