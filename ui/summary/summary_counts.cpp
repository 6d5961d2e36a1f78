#include "ui/summary/summary_counts.h"

#include <algorithm>

#include "engine/base/errors.h"
#include "engine/results/job_report.h"
#include "engine/results/summary/timeline.h"
#include "ui/objects/object_words.h"

namespace framemill::ui {
namespace {

SummedTable summed(objects::Table table) {
    SummedTable sums{std::move(table)};
    sums.rowTotals.resize(sums.rows.size());
    sums.columnTotals.resize(sums.columns.size());
    for (size_t row = 0; row < sums.rows.size(); ++row)
        for (size_t column = 0; column < sums.columns.size(); ++column) {
            const int64_t count = sums.at(row, column);
            sums.rowTotals[row] += count;
            sums.columnTotals[column] += count;
            sums.total += count;
            sums.largestCell = std::max(sums.largestCell, count);
        }
    return sums;
}

/// From the first time that the filter keeps to the last. Times without a date count only if none has one.
std::optional<std::pair<double, double>> observedSpan(const objects::ObjectSet& set,
                                                      const objects::Filter& filter) {
    const objects::Sieve sieve(set, filter);
    std::optional<std::pair<double, double>> dated, undated;
    for (int32_t input = 0; input < std::ssize(set.inputs); ++input) {
        const double start = set.origins[input].start;
        if (std::isnan(start) || !sieve.keepsInput(input)) continue;
        const double first = std::max(start, filter.from.value_or(start));
        const double last = std::min(start + set.inputs[input]->duration(), filter.until.value_or(INFINITY));
        if (first > last) continue;
        auto& span = objects::hasDate(start) ? dated : undated;
        span = span ? std::pair(std::min(span->first, first), std::max(span->second, last))
                    : std::pair(first, last);
    }
    return dated ? dated : undated;
}

int64_t chartInterval(double seconds, objects::Unit unit) {
    constexpr double mostBars = 100;
    constexpr int64_t hour = 3600, day = 24 * hour;
    // Visits to a camera trap are rare, and are told by the day.
    if (unit != objects::Unit::Objects && seconds > 3 * day) seconds = std::max(seconds, mostBars * day);
    for (const int64_t length :
         std::initializer_list<int64_t>{1, 5, 15, 60, 300, 900, hour, 6 * hour, day, 7 * day})
        if (seconds <= mostBars * double(length)) return length;
    return (int64_t(seconds / mostBars) / day + 1) * day;
}

std::vector<objects::Dimension> dimensionsOf(const SummaryCounts& counts) {
    using objects::Dimension;
    const objects::ObjectSet& set = *counts.set;
    const auto anyStart = [&](auto test) {
        return std::ranges::any_of(set.origins, test, &objects::ObjectSet::Origin::start);
    };
    std::vector<Dimension> dimensions{Dimension::Class, Dimension::Folder};
    if (anyStart(objects::hasDate)) dimensions.push_back(Dimension::Day);
    if (anyStart([](double time) { return !std::isnan(time); })) dimensions.push_back(Dimension::Interval);
    if (!counts.hasTracks) return dimensions;
    if (!set.setup.lines->empty()) dimensions.push_back(Dimension::Line);
    if (!set.setup.zones->empty()) dimensions.push_back(Dimension::Zone);
    if (set.setup.lines->size() > 1) dimensions.push_back(Dimension::Movement);
    return dimensions;
}

std::vector<std::string> videosKept(const objects::ObjectSet& set, const objects::Filter& filter) {
    constexpr size_t most = 2000;
    const objects::Sieve sieve(set, filter);
    std::vector<std::string> videos;
    for (int32_t input = 0; input < std::ssize(set.inputs) && videos.size() < most; ++input)
        if (set.inputs[input]->isVideo && sieve.keepsInput(input)) videos.push_back(set.inputs[input]->name);
    return videos;
}

objects::TableRequest requestFor(const SummaryCounts& counts, const TableWish& wish) {
    using objects::Dimension;
    const auto suits = [&](std::optional<Dimension> dimension) {
        return dimension && std::ranges::count(counts.dimensions, *dimension) > 0;
    };
    const Dimension usual = suits(Dimension::Line)         ? Dimension::Line
                            : suits(Dimension::Zone)       ? Dimension::Zone
                            : counts.set->sites.size() > 1 ? Dimension::Folder
                                                           : Dimension::Class;
    const Dimension rows = suits(wish.rows) ? *wish.rows : usual;
    const Dimension columns =
        suits(wish.columns) || wish.columns == Dimension::None ? *wish.columns : Dimension::Class;
    return {rows, columns == rows ? Dimension::None : columns, wish.intervalSeconds, {}, counts.filter};
}

}  // namespace

SummaryCounts countSummary(SharedObjects shared, const objects::Filter& filter, const TableWish& wish,
                           const SummaryCounts* earlier) {
    using objects::Dimension;
    const objects::ObjectSet& set = *shared;
    SummaryCounts counts{std::move(shared), filter, objects::totalsOf(set, filter),
                         objects::trustOf(set, filter)};
    counts.hasTracks =
        std::ranges::count(set.objects, objects::Object::Kind::Track, &objects::Object::kind) > 0;
    counts.hasGround =
        std::ranges::any_of(set.inputs, [](const auto& input) { return input->ground.isKnown(); });
    counts.dimensions = dimensionsOf(counts);
    counts.videos = videosKept(set, filter);
    if (earlier && earlier->set->results == set.results)
        counts.warnings = earlier->warnings;
    else if (set.results->isComplete())
        counts.warnings = results::readJobWarnings(set.results->outputFolder());
    // A site's days are not cut to a filter's times.
    for (const objects::Site& site : set.sites)
        if (objects::liesIn(site.name, filter.folder) && !filter.from && !filter.until && filter.name.empty())
            counts.daysOfEffort += site.daysOfEffort();

    counts.table.request = requestFor(counts, wish);
    try {
        counts.table = summed(objects::tabulate(set, counts.table.request));
    } catch (const Refusal&) {
        counts.isTableRefused = true;
    }
    counts.byClass = summed(objects::tabulate(set, {.rows = Dimension::Class, .filter = filter}));
    const std::optional<Dimension> passages = objects::leadingPassagesOf(set);
    counts.leadsWithPassages = passages.has_value();
    if (counts.hasTracks)
        counts.byLine =
            summed(objects::tabulate(set, {.rows = passages.value_or(Dimension::Line), .filter = filter}));
    // Within one flight, the time at which a thing was seen says nothing of it.
    const bool isOneFlight =
        counts.hasGround &&
        std::ranges::none_of(set.sites, [](const objects::Site& site) { return site.daysOfEffort() > 1; });
    const bool hasChart = !isOneFlight && objects::suitsChartOverTime(set, filter);
    if (const auto span = hasChart ? observedSpan(set, filter) : std::nullopt) {
        objects::Filter timed = filter;
        timed.from = span->first;
        const int64_t length = chartInterval(span->second - span->first, counts.byClass.unit);
        counts.overTime = summed(objects::tabulate(set, {.rows = Dimension::Interval,
                                                         .intervalSeconds = length,
                                                         .filter = timed,
                                                         .passages = passages.value_or(Dimension::None)}));
    }
    return counts;
}

ObjectChoice choiceBehind(const SharedCounts& counts, const SummedTable& table, std::optional<size_t> row,
                          std::optional<size_t> column) {
    QStringList words;
    if (row) words << ObjectWords::heading(table.rows[*row], table.request.rows);
    if (column) words << ObjectWords::heading(table.columns[*column], table.request.columns);
    words.removeAll(QString());
    return {
        words.isEmpty() ? ObjectWords::counts(table) : words.join(" · "), counts->set,
        [counts, &table, row, column] { return objects::objectsBehind(*counts->set, table, row, column); },
        table.unit != objects::Unit::Objects};
}

}  // namespace framemill::ui
