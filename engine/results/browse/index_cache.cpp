#include "engine/results/browse/index_cache.h"

#include <algorithm>

#include "engine/results/cache_file.h"
#include "engine/results/corrections/corrections.h"
#include "engine/results/output_folder.h"

namespace framemill::results {
namespace {

/// Raise its number with any change to what is indexed.
constexpr std::string_view indexFile = "index-1";

struct StoredIndex {
    std::string correctionsKey;
    std::vector<std::string> corrected;
    ResultIndex index;
};

struct IndexFormat : BinarySerialiser<IndexFormat>, CacheFormat {
    void members(StoredIndex& stored) {
        transfer(stored.correctionsKey, stored.corrected, stored.index.outputs, stored.index.series,
                 stored.index.unreadableLines, stored.index.inputs);
    }
    void members(ResultIndex::Output& output) {
        transfer(output.name, output.isClassification, output.hasMasks, output.hasKeypoints, output.hasTracks,
                 output.lowestPercent);
    }
    void members(ResultIndex::Series& series) { transfer(series.output, series.className); }
    template <class T>
    void members(std::shared_ptr<const T>& shared) {
        if (isReading())
            shared = std::make_shared<T>(read<T>());
        else
            write(*shared);
    }
};

/// A folder may come from anywhere, so its checksum does not vouch for what a cache points to.
bool isSoundIndex(const ResultIndex& index, int64_t rowsEnd) {
    const auto hasOutput = [&](const ResultIndex::Series& series) {
        return size_t(series.output) < index.outputs.size();
    };
    return std::ranges::all_of(index.series, hasOutput) &&
           std::ranges::all_of(
               index.inputs, [&](const auto& input) { return input->isSound(index.series.size(), rowsEnd); });
}

}  // namespace

/// Corrections rest once a run has seen another file under their input's name.
IndexCache::IndexCache(const ResultSet& results)
    : m_results(results),
      m_correctionsKey(std::to_string(media::stampOf(correctionsFile(results.outputFolder()))) + ' ' +
                       std::to_string(media::stampOf(OutputFolder(results.outputFolder()).seenFiles())) +
                       results.input().native()) {}

std::optional<IndexCache::Content> IndexCache::load() const try {
    const std::optional<std::string> bytes = readCacheOfAllRows(m_results, indexFile);
    if (!bytes) return std::nullopt;
    auto stored = IndexFormat::decode<StoredIndex>(*bytes);
    if (!isSoundIndex(stored.index, m_results.end())) return std::nullopt;
    return Content{std::move(stored.index), std::move(stored.corrected),
                   stored.correctionsKey != m_correctionsKey};
} catch (const StorageError&) {
    return std::nullopt;
}

void IndexCache::save(const ResultIndex& index) const {
    if (!isWorthCaching(m_results)) return;
    const std::set<std::string> corrected = correctedInputs(*index.corrections);
    writeCacheOfAllRows(
        m_results, indexFile,
        IndexFormat::encode(StoredIndex{m_correctionsKey, {corrected.begin(), corrected.end()}, index}));
}

std::set<std::string> correctedInputs(const Corrections& corrections) {
    std::set<std::string> inputs;
    for (const auto& [id, correction] : corrections.byId()) inputs.insert(correction.input);
    return inputs;
}

}  // namespace framemill::results
