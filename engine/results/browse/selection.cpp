#include "engine/results/browse/selection.h"

#include <algorithm>

#include "engine/base/errors.h"

namespace framemill::results {
namespace {

const ResultIndex::Output* chooseOutput(const ResultIndex& index, const std::string& name) {
    const auto named = std::ranges::find(index.outputs, name, &ResultIndex::Output::name);
    if (named != index.outputs.end()) return &*named;
    return index.outputs.empty() ? nullptr : index.outputs.data();
}

bool isOfOutput(const Selection& selection, const ResultIndex::Series& series) {
    return &selection.index->outputs[series.output] == selection.output;
}

/// A flag for each series.
std::vector<uint8_t> shownSeries(const Selection& selection) {
    std::vector<uint8_t> flags;
    flags.reserve(selection.index->series.size());
    for (const ResultIndex::Series& series : selection.index->series)
        flags.push_back(isOfOutput(selection, series) &&
                        !selection.query.hiddenClasses.contains(series.className));
    return flags;
}

ResultFilter filterOf(const Selection& selection) {
    const ResultQuery& query = selection.query;
    ResultFilter filter{.output = selection.output ? selection.output->name : "",
                        .minConfidence = query.minPercent / 100.0,
                        .onlyMatchingRows = query.narrows()};
    if (query.hiddenClasses.empty()) return filter;
    for (const Selection::Class& each : selection.classes)
        if (!query.hiddenClasses.contains(each.name)) filter.classes.insert(each.name);
    // To a filter no class means all, so it gets one that nothing has.
    if (filter.classes.empty()) filter.classes.insert("(no class)");
    return filter;
}

/// The lowest comes first.
int64_t rankOf(const Selection::Entry& entry, ResultOrder order) {
    switch (order) {
    case ResultOrder::MostFound: return -entry.found;
    case ResultOrder::FewestFound: return entry.found;
    case ResultOrder::MostConfident: return -entry.highestPercent;
    case ResultOrder::LeastConfident: return entry.lowestPercent;
    default: return 0;
    }
}

/// Fills in the entries and the histogram, and gives the counts of each series.
std::vector<Selection::Class> count(Selection& selection, const std::stop_token& stop) {
    const std::vector<uint8_t> isShown = shownSeries(selection);
    const int minPercent = selection.query.minPercent;
    std::vector<Selection::Class> counts(isShown.size());
    Selection::Entry entry;
    const std::function countRow = [&](int64_t, std::span<const Hit> hits) {
        for (const Hit& hit : hits) {
            ++counts[hit.series].all;
            selection.histogram[hit.percent] += isShown[hit.series];
            if (hit.percent < minPercent) continue;
            ++counts[hit.series].confident;
            if (!isShown[hit.series]) continue;
            ++entry.found;
            entry.highestPercent = std::max(entry.highestPercent, hit.percent);
            entry.lowestPercent = std::min(entry.lowestPercent, hit.percent);
        }
    };
    for (const auto& input : selection.index->inputs) {
        if (stop.stop_requested()) throw Stopped();
        entry = {.input = input.get()};
        input->forEachRow(countRow);
        selection.found += entry.found;
        if (entry.found > 0 || !selection.query.narrows()) selection.entries.push_back(entry);
    }
    return counts;
}

}  // namespace

int Selection::placeOf(std::string_view name) const {
    const auto entry = std::ranges::find(entries, index->find(name).get(), &Entry::input);
    return entry == entries.end() ? -1 : int(entry - entries.begin());
}

std::vector<int64_t> Selection::countsOverTime(const IndexedInput& input, int parts) const {
    const std::vector<uint8_t> isShown = shownSeries(*this);
    const auto isKept = [&](const Hit& hit) {
        return isShown[hit.series] && hit.percent >= query.minPercent;
    };
    std::vector<int64_t> counts(std::min<int64_t>(parts, input.rowCount()));
    input.forEachRow([&](int64_t number, std::span<const Hit> hits) {
        int64_t& most = counts[number * std::ssize(counts) / input.rowCount()];
        most = std::max(most, std::ranges::count_if(hits, isKept));
    });
    return counts;
}

Selection selectResults(std::shared_ptr<const ResultIndex> index, ResultQuery query,
                        const std::stop_token& stop) {
    Selection selection{.index = std::move(index), .query = std::move(query)};
    selection.output = chooseOutput(*selection.index, selection.query.output);
    const std::vector<Selection::Class> counts = count(selection, stop);
    for (size_t id = 0; id < counts.size(); ++id)
        if (const ResultIndex::Series& series = selection.index->series[id]; isOfOutput(selection, series))
            selection.classes.push_back({series.className, counts[id].all, counts[id].confident});
    std::ranges::stable_sort(selection.classes, std::greater(), &Selection::Class::all);
    std::ranges::stable_sort(selection.entries, {}, [order = selection.query.order](const auto& entry) {
        return rankOf(entry, order);
    });
    selection.filter = filterOf(selection);
    return selection;
}

}  // namespace framemill::results
