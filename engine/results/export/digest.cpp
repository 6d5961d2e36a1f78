#include "engine/results/export/digest.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

namespace framemill::results {
namespace {

using objects::Dimension;
using objects::Table;
using objects::Unit;

constexpr int64_t wholeDay = 86400;

Sheet::Cell headingCell(const objects::Heading& heading, Dimension dimension, const Wording& say) {
    if (heading.key == objects::Heading::noTime) return say(FM_TR("report", "No time"));
    if (dimension == Dimension::Day || dimension == Dimension::Interval)
        return Sheet::Time{double(heading.key), dimension == Dimension::Day};
    return dimension == Dimension::Folder && heading.label == "." ? say(FM_TR("report", "Top folder"))
                                                                  : heading.label;
}

/// A sheet in the making: a table with totals, to which columns can be added.
class Pivot {
public:
    Pivot(const Table& table, const std::string& corner, const Wording& say)
        : m_say(say), m_headings{corner}, m_rows(table.rows.size() + 1) {
        for (size_t row = 0; row < table.rows.size(); ++row)
            m_rows[row].push_back(headingCell(table.rows[row], table.request.rows, say));
        m_rows.back().emplace_back(say(FM_TR("report", "Total")));
        addCounts(table);
    }

    /// `table` has the same rows.
    void addCounts(const Table& table) {
        const bool hasColumns = table.request.columns != Dimension::None;
        for (size_t column = 0; hasColumns && column < table.columns.size(); ++column)
            add(table.columns[column].label, [&](std::optional<size_t> row) {
                return countCell(row ? table.at(*row, column) : table.columnTotal(column));
            });
        add(withBound(hasColumns ? m_say(FM_TR("report", "Total")) : titleOfCounts(table, m_say), table.bound,
                      m_say),
            [&](std::optional<size_t> row) {
                return countCell(row ? table.rowTotal(*row)
                                     : std::reduce(table.cells.begin(), table.cells.end()));
            });
    }

    void addSpeeds(const objects::ObjectSet& set, const Table& table) {
        if (std::ranges::all_of(set.objects,
                                [](const objects::Object& object) { return std::isnan(object.speed); }))
            return;
        for (const auto& [heading, measure] :
             {std::pair(m_say(FM_TR("report", "Mean km/h")), &objects::Speeds::mean),
              std::pair(m_say(FM_TR("report", "85% under km/h")), &objects::Speeds::percentile85)})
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
    const Wording& m_say;
    std::vector<std::string> m_headings;
    std::vector<Sheet::Cells> m_rows;
};

void addEffort(Pivot& pivot, const ExportedObjects& exported, const Table& sites) {
    pivot.add(exported.say(FM_TR("report", "Days of effort")), [&](std::optional<size_t> row) {
        int64_t days = 0;
        for (size_t at = row.value_or(0); at < (row ? *row + 1 : sites.rows.size()); ++at)
            days += exported.set.sites[sites.rows[at].key].daysOfEffort();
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

std::string meaningOfObjects(const objects::ObjectSet& set, const objects::Totals& totals,
                             objects::Bound bound, const Wording& say) {
    const auto isOfUntracked = [](const objects::Object& object) {
        return object.kind == objects::Object::Kind::AtLeast;
    };
    if (bound == objects::Bound::AtMost || bound == objects::Bound::Uncertain)
        return say(FM_TR("report", "An object counts in each picture that shows it"));
    if (bound == objects::Bound::AtLeast)
        return std::ranges::any_of(set.objects, isOfUntracked)
                   ? say(FM_TR("report", "The most that one frame of each video shows"))
                   : say(FM_TR("report", "Some files have more objects than could be listed"));
    return totals.tracks > 0   ? say(FM_TR("report", "Each track counts once"))
           : totals.placed > 0 ? say(FM_TR("report", "Each spot of ground counts once"))
                               : say(FM_TR("report", "Each detection in a picture counts once"));
}

std::vector<KeyFigure> countFigures(const ExportedObjects& exported, const objects::Totals& totals) {
    const objects::ObjectSet& set = exported.set;
    const Wording& say = exported.say;
    const Unit unit = set.setup.unit == Unit::Objects ? Unit::Objects : Unit::Individuals;
    const objects::Bound bound = objects::boundOf(set, exported.filter, unit);
    const std::string title = withBound(titleOfUnit(unit, say), bound, say);
    if (unit == Unit::Objects)
        return {{title, countCell(totals.objects), meaningOfObjects(set, totals, bound, say)}};
    std::vector<KeyFigure> figures{
        {withBound(titleOfUnit(Unit::Events, say), objects::boundOf(set, exported.filter, Unit::Events), say),
         countCell(totals.events), say(FM_TR("report", "Each class of each visit counts once"))},
        {title, countCell(totals.individuals),
         say(FM_TR("report", "The sum of the events' largest counts"))}};
    if (set.setup.unit == Unit::Individuals) std::ranges::reverse(figures);
    int64_t days = 0;
    for (const objects::Site& site : set.sites) days += site.daysOfEffort();
    if (days > 0)
        figures.push_back({say(FM_TR("report", "Days of effort")), countCell(days),
                           say(FM_TR("report", "At %1 site(s)"), std::ssize(set.sites))});
    return figures;
}

KeyFigure passageFigure(const ExportedObjects& exported, Dimension dimension) {
    const objects::Setup& setup = exported.set.setup;
    const Wording& say = exported.say;
    const Table table = objects::tabulate(exported.set, {.rows = dimension, .filter = exported.filter});
    return {withBound(titleOfCounts(table, say), table.bound, say), countCell(table.columnTotal(0)),
            dimension == Dimension::Line
                ? say(FM_TR("report", "Of %1 line(s), in either direction"), std::ssize(*setup.lines))
                : say(FM_TR("report", "Into %1 zone(s)"), std::ssize(*setup.zones))};
}

}  // namespace

std::string titleOfUnit(Unit unit, const Wording& say) {
    return say(
        std::array{FM_TR("report", "Objects"), FM_TR("report", "Events"), FM_TR("report", "Individuals")}.at(
            size_t(unit)));
}

std::string titleOfCounts(const Table& table, const Wording& say) {
    if (table.request.uses(Dimension::Line)) return say(FM_TR("report", "Crossings"));
    if (table.request.uses(Dimension::Zone)) return say(FM_TR("report", "Entries"));
    return titleOfUnit(table.unit, say);
}

std::string withBound(const std::string& name, objects::Bound bound, const Wording& say) {
    switch (bound) {
    case objects::Bound::Exact: break;
    case objects::Bound::AtLeast: return say(FM_TR("report", "%1, at least"), name);
    case objects::Bound::AtMost: return say(FM_TR("report", "%1, at most"), name);
    case objects::Bound::Uncertain: return say(FM_TR("report", "%1, uncertain"), name);
    }
    return name;
}

Table withLeadingColumns(const Table& table, size_t most, const Wording& say) {
    std::vector<int64_t> totals(table.columns.size());
    for (size_t column = 0; column < totals.size(); ++column) totals[column] = table.columnTotal(column);
    std::vector<size_t> order(totals.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](size_t column) { return totals[column]; });
    const size_t kept = order.size() <= most ? order.size() : most - 1;
    if (table.request.columns != Dimension::Class) std::ranges::sort(std::span(order).first(kept));
    Table folded{.request = table.request, .unit = table.unit, .rows = table.rows, .bound = table.bound};
    for (const size_t column : std::span(order).first(kept)) folded.columns.push_back(table.columns[column]);
    if (kept < order.size())
        folded.columns.push_back(
            {keyOfOthers, say(FM_TR("report", "%1 other(s)"), int64_t(order.size() - kept))});
    folded.cells.resize(folded.rows.size() * folded.columns.size());
    for (size_t row = 0; row < table.rows.size(); ++row)
        for (size_t at = 0; at < order.size(); ++at)
            folded.cells[row * folded.columns.size() + std::min(at, kept)] += table.at(row, order[at]);
    return folded;
}

std::vector<KeyFigure> keyFiguresOf(const ExportedObjects& exported) {
    const objects::ObjectSet& set = exported.set;
    const Wording& say = exported.say;
    const objects::Totals totals = objects::totalsOf(set, exported.filter);
    std::vector<KeyFigure> figures = countFigures(exported, totals);
    if (const std::optional<Dimension> passages = objects::leadingPassagesOf(set))
        figures.insert(figures.begin(), passageFigure(exported, *passages));
    else if (totals.tracks > 0 && set.setup.lines->size() > set.linesBeyondRows.size())
        figures.push_back(passageFigure(exported, Dimension::Line));
    const objects::Bound bound = objects::boundOf(set, exported.filter, Unit::Objects);
    if (const auto& speeds = totals.speeds) {
        figures.push_back({say(FM_TR("report", "Mean speed, km/h")), Sheet::Number{speeds->mean, 1},
                           say(FM_TR("report", "Of %1 track(s)"), speeds->tracks)});
        figures.push_back({say(FM_TR("report", "85th percentile, km/h")),
                           Sheet::Number{speeds->percentile85, 1}, say(FM_TR("report", "85% were slower"))});
    }
    // The boxes in a drone's photo have no area that is worth adding up.
    if (totals.placed > 0 &&
        std::ranges::none_of(set.inputs, [](const auto& input) { return input->ground.pose.has_value(); }))
        figures.push_back({withBound(say(FM_TR("report", "Area, m²")), bound, say),
                           Sheet::Number{totals.area, totals.area < 1000 ? 1 : 0},
                           say(FM_TR("report", "Of the %1 object(s) with a position"), totals.placed)});
    const int64_t videos = std::ranges::count_if(set.inputs, &objects::Input::isVideo),
                  files = std::ssize(set.inputs);
    figures.push_back({videos == 0       ? say(FM_TR("report", "Pictures"))
                       : videos == files ? say(FM_TR("report", "Videos"))
                                         : say(FM_TR("report", "Files")),
                       countCell(files), say(FM_TR("report", "With results"))});
    return figures;
}

Sheet classSheet(const ExportedObjects& exported) {
    const Table table = objects::tabulate(exported.set, {.filter = exported.filter});
    Pivot pivot(table, exported.say(FM_TR("report", "Class")), exported.say);
    if (table.unit != Unit::Objects)
        pivot.addCounts(objects::tabulate(
            exported.set, {.unit = table.unit == Unit::Events ? Unit::Individuals : Unit::Events,
                           .filter = exported.filter}));
    pivot.addSpeeds(exported.set, table);
    pivot.sortByFirstCount();
    return pivot.finish(exported.say(FM_TR("report", "%1 by class"), titleOfUnit(table.unit, exported.say)));
}

std::vector<Sheet> countSheets(const ExportedObjects& exported, int64_t intervalSeconds, size_t mostColumns) {
    const objects::ObjectSet& set = exported.set;
    const Wording& say = exported.say;
    std::vector<Sheet> sheets;
    const auto add = [&](const std::string& name, const std::string& corner, Dimension rows,
                         Dimension columns, size_t leastRows = 1) {
        const Table table = objects::tabulate(set, {.rows = rows,
                                                    .columns = columns,
                                                    .intervalSeconds = intervalSeconds,
                                                    .filter = exported.filter});
        if (table.rows.size() < leastRows || (table.columns.empty() && columns != Dimension::Class)) return;
        Pivot pivot(withLeadingColumns(table, mostColumns, say), corner, say);
        if (rows == Dimension::Line || rows == Dimension::Zone || rows == Dimension::Movement)
            pivot.addSpeeds(set, table);
        if (rows == Dimension::Folder && table.unit != Unit::Objects) addEffort(pivot, exported, table);
        sheets.push_back(pivot.finish(name));
    };
    const std::string unit = titleOfUnit(*set.setup.unit, say),
                      interval = say(FM_TR("report", "Interval from"));
    const bool hasTracks = !set.outputs.empty() && set.outputs[set.output].tracked > 0;
    if (hasTracks) {
        add(say(FM_TR("report", "Crossings by line")), say(FM_TR("report", "Line and direction")),
            Dimension::Line, Dimension::Class);
        add(say(FM_TR("report", "Crossings by interval")), interval, Dimension::Interval, Dimension::Line);
        add(say(FM_TR("report", "Movements")), say(FM_TR("report", "From and to")), Dimension::Movement,
            Dimension::Class);
        add(say(FM_TR("report", "Entries by zone")), say(FM_TR("report", "Zone")), Dimension::Zone,
            Dimension::Class);
        add(say(FM_TR("report", "Entries by interval")), interval, Dimension::Interval, Dimension::Zone);
        add(say(FM_TR("report", "%1 by interval"), unit), interval, Dimension::Interval, Dimension::Class);
    }
    add(say(FM_TR("report", "%1 by site"), unit), say(FM_TR("report", "Site")), Dimension::Folder,
        Dimension::Class, 2);
    add(say(FM_TR("report", "%1 by day"), unit), say(FM_TR("report", "Day")), Dimension::Day,
        Dimension::Class, 2);
    return sheets;
}

Sheet siteDaySheet(const ExportedObjects& exported, size_t mostColumns) {
    const Wording& say = exported.say;
    const Table classes = withLeadingColumns(
        objects::tabulate(exported.set,
                          {.rows = Dimension::None, .columns = Dimension::Class, .filter = exported.filter}),
        mostColumns, say);
    std::vector<std::string> headings{say(FM_TR("report", "Site")), say(FM_TR("report", "Day"))};
    std::ranges::transform(classes.columns, std::back_inserter(headings), &objects::Heading::label);
    headings.push_back(withBound(say(FM_TR("report", "Total")), classes.bound, say));
    const DayCounts counts = countBySiteAndDay(exported);
    return {say(FM_TR("report", "%1 by site and day"), titleOfUnit(classes.unit, say)), std::move(headings),
            counts.size(),
            [&set = exported.set, &say, columns = classes.columns,
             days = std::vector<DayCounts::value_type>(counts.begin(), counts.end())](size_t row) {
                const auto& [key, byClass] = days[row];
                Sheet::Cells cells{
                    headingCell({key.first, set.sites[key.first].name}, Dimension::Folder, say),
                    headingCell({key.second}, Dimension::Day, say)};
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
