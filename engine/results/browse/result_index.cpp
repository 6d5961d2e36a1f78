#include "engine/results/browse/result_index.h"

#include <algorithm>
#include <chrono>
#include <map>
#include <set>

#include "engine/base/errors.h"
#include "engine/results/browse/index_cache.h"
#include "engine/results/final_classes.h"
#include "engine/results/row_reader.h"

namespace framemill::results {
namespace {

std::string_view nameOfInput(const std::shared_ptr<const IndexedInput>& input) {
    return input->name();
}

/// The inputs of the corrections that only one of the two has.
std::set<std::string> inputsCorrectedAnew(const Corrections& before, const Corrections& now) {
    std::set<std::string> inputs;
    for (const auto& [one, other] : {std::pair(&before, &now), std::pair(&now, &before)})
        for (const auto& [id, correction] : one->byId())
            if (!other->byId().contains(id)) inputs.insert(correction.input);
    return inputs;
}

/// Adds rows to an index. The inputs that they change are copied first, since earlier indexes share them.
class Indexer {
public:
    /// `classes` may be null.
    Indexer(ResultIndex start, const std::shared_ptr<const FinalClasses>& classes)
        : m_index(std::move(start)),
          m_classes(classes.get()),
          m_seriesIds(m_index.outputs.size()),
          m_reader(*m_index.results) {
        m_reader.useFinalClasses(classes);
        for (int id = 0; const ResultIndex::Series& series : m_index.series)
            m_seriesIds[series.output].emplace(series.className, id++);
    }

    /// Reads the rows that it has again where their corrections have changed. For an index from the cache,
    /// that is all that have or had any, if any have changed.
    void followCorrections(const std::optional<IndexCache::Content>& cached, const std::stop_token& stop) {
        std::set<std::string> inputs;
        if (cached && cached->isOutdated) {
            inputs = correctedInputs(m_reader.corrections());
            inputs.insert(cached->corrected.begin(), cached->corrected.end());
        }
        if (m_index.corrections) inputs = inputsCorrectedAnew(*m_index.corrections, m_reader.corrections());
        if (!m_index.corrections || !inputs.empty())
            m_index.corrections = std::make_shared<const Corrections>(m_reader.corrections());
        for (const std::string& name : inputs) {
            const auto known = m_index.find(name);
            if (!known) continue;
            m_changed.emplace(name, IndexedInput(name, known->isVideo()));
            for (int64_t number = 0; number < known->rowCount(); ++number) {
                if (stop.stop_requested()) throw Stopped();
                const RowPlace place = known->row(number).place;
                add(place, m_index.results->line(place));
            }
        }
    }

    void add(RowPlace place, std::string_view line) {
        try {
            ResultRow row = m_parser.parse(line);
            // Only corrections need the positions that the reader works out.
            if (m_reader.corrections().mentions(row.input))
                row = m_reader.read(line);
            else if (m_classes)
                m_classes->apply(row);
            m_hits.clear();
            for (const ResultOutput& output : row.outputs) addHits(output);
            inputOf(row).append({place, row.frame.value_or(0)}, row.timestamp, m_hits);
        } catch (const InputError&) {
            ++m_index.unreadableLines;
        }
    }

    ResultIndex snapshot(double progress) {
        std::vector<std::shared_ptr<const IndexedInput>> changed, merged;
        changed.reserve(m_changed.size());
        for (const auto& [name, input] : m_changed) changed.push_back(std::make_shared<IndexedInput>(input));
        m_changed.clear();
        // Of two with one name, this takes that of the first range.
        std::ranges::set_union(changed, m_index.inputs, std::back_inserter(merged), {}, nameOfInput,
                               nameOfInput);
        m_index.inputs = std::move(merged);
        m_index.progress = progress;
        return m_index;
    }

private:
    IndexedInput& inputOf(const ResultRow& row) {
        if (const auto found = m_changed.find(row.input); found != m_changed.end()) return found->second;
        const auto known = m_index.find(row.input);
        return m_changed.emplace(row.input, known ? *known : IndexedInput(row.input, row.frame.has_value()))
            .first->second;
    }

    void addHits(const ResultOutput& set) {
        auto& outputs = m_index.outputs;
        const int id =
            int(std::ranges::find(outputs, set.name, &ResultIndex::Output::name) - outputs.begin());
        if (id == std::ssize(outputs)) {
            outputs.push_back({set.name, set.isClassification});
            m_seriesIds.emplace_back();
        }
        ResultIndex::Output& output = outputs[id];
        for (const Prediction& found : set.predictions) {
            const auto [series, isNew] = m_seriesIds[id].try_emplace(found.className, m_index.series.size());
            if (isNew) m_index.series.push_back({id, found.className});
            m_hits.push_back({series->second, percentOf(found.confidence)});
            output.lowestPercent = std::min(output.lowestPercent, m_hits.back().percent);
            output.hasMasks |= !found.polygon.empty();
            output.hasTracks |= found.trackerId.has_value();
            output.hasKeypoints |= !found.keypoints.empty();
        }
    }

    ResultIndex m_index;
    const FinalClasses* m_classes;
    /// For each output, by class.
    std::vector<std::map<std::string, int>> m_seriesIds;
    std::map<std::string, IndexedInput> m_changed;
    RowReader m_reader;
    RowParser m_parser;
    std::vector<Hit> m_hits;
};

}  // namespace

std::shared_ptr<const IndexedInput> ResultIndex::find(std::string_view name) const {
    const auto found = std::ranges::lower_bound(inputs, name, {}, nameOfInput);
    return found != inputs.end() && (*found)->name() == name ? *found : nullptr;
}

ResultIndex indexResults(std::shared_ptr<const ResultSet> results, const ResultIndex* earlier,
                         const std::function<void(ResultIndex)>& partial, const std::stop_token& stop) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds interval(500);
    // While a job runs, tracks show their class so far. Once it is done, its earlier rows may need another.
    const std::shared_ptr<const FinalClasses> classes =
        results->isComplete() ? results->finalClasses(stop) : nullptr;
    const bool goesOn = earlier && earlier->isComplete() && results->extends(*earlier->results) &&
                        (!classes || classes->isEmpty() ||
                         (earlier->results->isComplete() && earlier->results->end() == results->end()));
    const ResultSet& rows = *results;
    const double allBytes = double(rows.bytes()) + 1;
    int64_t bytesRead = goesOn ? earlier->results->bytes() : 0;
    const IndexCache cache(rows);
    std::optional<IndexCache::Content> cached = goesOn ? std::nullopt : cache.load();
    const int64_t knownEnd = goesOn ? earlier->results->end() : cached ? rows.end() : 0;

    ResultIndex start = goesOn ? *earlier : cached ? std::move(cached->index) : ResultIndex();
    start.results = std::move(results);
    Indexer indexer(std::move(start), classes);
    indexer.followCorrections(cached, stop);
    Clock::time_point due = Clock::now() + interval;
    const auto visit = [&](RowPlace place, std::string_view line) {
        indexer.add(place, line);
        bytesRead += place.bytes;
        if (!partial || Clock::now() < due) return;
        partial(indexer.snapshot(double(bytesRead) / allBytes));
        due = Clock::now() + interval;
    };
    rows.forEachLine(visit, knownEnd, stop);
    ResultIndex index = indexer.snapshot(1);
    // Not after each correction, since the next opening catches up with them all.
    if (goesOn ? knownEnd < rows.end() || !earlier->results->isComplete() : !cached || cached->isOutdated)
        cache.save(index);
    return index;
}

}  // namespace framemill::results
