#include "app/summary_display.h"

#include <algorithm>
#include <array>
#include <numeric>

#include <fmt/format.h>

#include "app/terminal.h"
#include "engine/base/units.h"
#include "engine/results/summary/trust.h"

namespace framemill::app {
namespace {

namespace objects = results::objects;

/// To follow a number.
std::string wordsOfBound(objects::Bound bound) {
    return std::array{"", " at least", " at most", " (uncertain)"}.at(size_t(bound));
}

/// ": 12 car, 3 bus", the most frequent first.
std::string leadingClasses(const objects::Table& table) {
    constexpr size_t mostShown = 8;
    std::multimap<int64_t, std::string, std::greater<>> classes;
    for (size_t row = 0; row < table.rows.size(); ++row)
        classes.emplace(table.rowTotal(row), table.rows[row].label);
    std::string text;
    for (size_t shown = 0; const auto& [count, name] : classes) {
        if (shown == mostShown)
            return text + fmt::format(" (the most frequent of {} classes)", classes.size());
        const bool isNumber = name.find_first_not_of("0123456789") == std::string::npos;
        text += (shown++ == 0 ? ": " : ", ") + formatCount(count) + (isNumber ? " of class " : " ") + name;
    }
    return text;
}

/// "15 crossings: 12 car, 3 bus"
std::string passageTotals(const objects::ObjectSet& set, const objects::Filter& filter,
                          objects::Dimension dimension) {
    const objects::Table table = objects::tabulate(set, {.columns = dimension, .filter = filter});
    const int64_t total = std::reduce(table.cells.begin(), table.cells.end());
    return (dimension == objects::Dimension::Line
                ? formatCount(total, "crossing")
                : formatCount(total) + (total == 1 ? " entry" : " entries")) +
           wordsOfBound(table.bound) + leadingClasses(table);
}

void printPassages(const objects::ObjectSet& set, const objects::Filter& filter, objects::Dimension dimension,
                   const char* verb) {
    const objects::Table table = objects::tabulate(set, {.rows = dimension, .filter = filter});
    for (size_t row = 0; row < table.rows.size(); ++row)
        printLine(fmt::format("{}{} {} '{}'", formatCount(table.rowTotal(row)), wordsOfBound(table.bound),
                              verb, table.rows[row].label));
}

}  // namespace

void printTotals(const objects::ObjectSet& set, const objects::Filter& filter, const std::string& lead) {
    const objects::Totals totals = objects::totalsOf(set, filter);
    const std::string classes = leadingClasses(objects::tabulate(set, {.filter = filter}));
    const auto boundOf = [&](objects::Unit unit) {
        return wordsOfBound(objects::boundOf(set, filter, unit));
    };
    const std::string count = formatCount(totals.objects, "object") + boundOf(objects::Unit::Objects),
                      events = formatCount(totals.events, "event") + boundOf(objects::Unit::Events);
    const std::string individuals =
        formatCount(totals.individuals, "individual") + boundOf(objects::Unit::Individuals);
    const std::optional<objects::Dimension> passages = objects::leadingPassagesOf(set);
    switch (*set.setup.unit) {
    case objects::Unit::Objects:
        printLine(lead + (passages ? passageTotals(set, filter, *passages) : count + classes));
        break;
    case objects::Unit::Events:
        printLine(lead + events + classes + "\n" + individuals +
                  " (the most in one picture of each event, added up)");
        break;
    case objects::Unit::Individuals: printLine(lead + individuals + " in " + events + classes); break;
    }
    if (totals.tracks > 0) {
        printPassages(set, filter, objects::Dimension::Line, "crossed");
        printPassages(set, filter, objects::Dimension::Zone, "entered");
    }
    if (passages) printLine("All objects seen: " + count + classes);
    if (const auto& speeds = totals.speeds)
        printLine(fmt::format("Speed of {}: {:.1f} km/h on average, and 85% under {:.1f} km/h",
                              formatCount(speeds->tracks, "track"), speeds->mean, speeds->percentile85));
    if (totals.placed > 0)
        printLine(fmt::format("{} with a place on the ground, covering {:.1f} m²{}",
                              formatCount(totals.placed), totals.area, boundOf(objects::Unit::Objects)));
}

std::string nameOfCounts(const objects::Table& table) {
    if (table.request.uses(objects::Dimension::Line)) return "crossings";
    if (table.request.uses(objects::Dimension::Zone)) return "entries";
    return objects::unitNames()[size_t(table.unit)].first;
}

void printCountTable(const objects::Table& table) {
    const bool hasColumns = table.request.columns != objects::Dimension::None;
    const auto labelOf = [](const objects::Heading& heading) {
        return heading.key == objects::Heading::noTime ? "no time" : heading.label;
    };
    std::vector<std::vector<std::string>> lines(table.rows.size() + 2);
    const auto addColumn = [&](const std::string& head, const auto& cellOf, const std::string& foot) {
        lines.front().push_back(head);
        for (size_t row = 0; row < table.rows.size(); ++row) lines[row + 1].push_back(cellOf(row));
        lines.back().push_back(foot);
    };
    addColumn(nameOfCounts(table), [&](size_t row) { return labelOf(table.rows[row]); }, "total");
    int64_t all = 0;
    for (size_t column = 0; column < table.columns.size(); ++column) {
        all += table.columnTotal(column);
        if (hasColumns)
            addColumn(
                labelOf(table.columns[column]),
                [&](size_t row) { return formatCount(table.at(row, column)); },
                formatCount(table.columnTotal(column)));
    }
    addColumn(
        "total" + wordsOfBound(table.bound), [&](size_t row) { return formatCount(table.rowTotal(row)); },
        formatCount(all));

    std::vector<size_t> widths(lines.front().size());
    for (const std::vector<std::string>& line : lines)
        for (size_t at = 0; at < line.size(); ++at) widths[at] = std::max(widths[at], line[at].size());
    for (const std::vector<std::string>& line : lines) {
        std::string text = fmt::format("{:<{}}", line[0], widths[0]);
        for (size_t at = 1; at < line.size(); ++at) text += fmt::format("  {:>{}}", line[at], widths[at]);
        printLine(text);
    }
}

void printTrust(const objects::ObjectSet& set, const objects::Filter& filter) {
    const objects::Trust trust = objects::trustOf(set, filter);
    printLine(fmt::format("Checked: {} of {}, and {} of {}.", formatCount(trust.checked),
                          formatCount(trust.found, "found object"), formatCount(trust.checkedPictures),
                          formatCount(trust.pictures, "picture")));
    if (const auto& share = trust.shareRight)
        printLine(
            fmt::format("By a random sample of {}, {:.0f}% of what was found is right ({:.0f} to {:.0f}%).",
                        formatCount(trust.sampled), 100 * share->value, 100 * share->low, 100 * share->high));
    if (const auto& count = trust.count)
        printLine(fmt::format("Allowing for missed objects, there are about {} (95% interval: {} to {}).",
                              formatCount(std::llround(count->value), "object"),
                              formatCount(std::llround(count->low)), formatCount(std::llround(count->high))));
    else
        printLine("To learn how far the count can be trusted, check what `framemill review --random` lists.");
    if (trust.countsRepeats) printLine("That counts an object again in each picture that shows it.");
}

}  // namespace framemill::app
