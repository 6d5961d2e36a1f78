#include "engine/results/final_classes.h"

#include "engine/base/errors.h"
#include "engine/blocks/blocks.h"
#include "engine/blocks/swaps.h"
#include "engine/results/cache_file.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/editing/wiring.h"

namespace framemill::results {
namespace {

struct RenamedFormat : BinarySerialiser<RenamedFormat>, CacheFormat {};

template <class Renamed>
std::optional<Renamed> renamedInCache(const ResultSet& results, std::string_view name) try {
    const std::optional<std::string> bytes = readCacheOfAllRows(results, name);
    return bytes ? std::optional(RenamedFormat::decode<Renamed>(*bytes)) : std::nullopt;
} catch (const StorageError&) {
    return std::nullopt;
}

/// The tracker that settles classes, if `step` is one or only counts at a line or in a zone behind one.
std::optional<std::string> settlingTrackerOf(Selector step, const WorkflowDraft& draft) {
    // A job's Workflow has no loop.
    while (!step.isInput) {
        const Value entry = draft.entry(EntryId::of(step));
        const BlockType* block = draft.blockOf(entry);
        if (block && blocks::settlesClasses(*block)) return step.name;
        if (!block || (!block->field(FieldRole::Line) && !block->field(FieldRole::Zone))) break;
        const std::optional<Selector> source = selectorIn(dataSelectorOf(*block, entry, kind::detections));
        if (!source) break;
        step = *source;
    }
    return std::nullopt;
}

std::map<std::string, std::string> trackersByOutput(const std::string& definition) {
    std::map<std::string, std::string> trackers;
    if (definition.empty()) return trackers;
    const WorkflowDraft draft(blocks::builtInBlocks(), definition);
    for (const Value& output : draft.entries(Problem::Place::Output)) {
        const std::string name = textMember(output, "name");
        const std::optional<Selector> selector = selectorIn(textMember(output, "selector"));
        const std::optional<std::string> tracker =
            selector ? settlingTrackerOf(*selector, draft) : std::nullopt;
        if (!tracker) continue;
        for (const FieldInfo& field : draft.blockOf(draft.entry(EntryId::of(*selector)))->outputs)
            trackers[selector->output == "*" ? name + '.' + std::string(field.name) : name] = *tracker;
    }
    return trackers;
}

}  // namespace

FinalClasses::FinalClasses(const ResultSet& results, const std::stop_token& stop)
    : m_trackers(trackersByOutput(results.definition())) {
    if (m_trackers.empty()) return;
    constexpr std::string_view cacheName = "classes-1";
    if (auto cached = renamedInCache<decltype(m_renamed)>(results, cacheName)) {
        m_renamed = std::move(*cached);
        return;
    }
    RowParser parser;
    std::string video;
    std::map<TrackId, Track> tracks;
    const auto visit = [&](RowPlace, std::string_view line) {
        ResultRow row;
        try {
            row = parser.parse(line);
        } catch (const InputError&) {
            return;  // Whoever reads the rows for their own sake tells of a damaged one.
        }
        if (row.input != video) settle(std::exchange(video, row.input), std::exchange(tracks, {}));
        follow(row, tracks);
    };
    results.forEachLine(visit, 0, stop);
    settle(video, tracks);
    writeCacheOfAllRows(results, cacheName, RenamedFormat::encode(m_renamed));
}

/// Null for any other output. Each crop or slice has a tracker of its own, whose ids repeat the others'.
const std::string* FinalClasses::trackerOf(const ResultOutput& output) const {
    const auto found = m_trackers.find(output.name);
    return found == m_trackers.end() || !output.position.empty() ? nullptr : &found->second;
}

void FinalClasses::follow(const ResultRow& row, std::map<TrackId, Track>& tracks) const {
    for (const ResultOutput& output : row.outputs) {
        const std::string* tracker = trackerOf(output);
        for (const Prediction& found : output.predictions) {
            if (!tracker || !found.trackerId) continue;
            const auto [entry, isNew] = tracks.try_emplace({*tracker, *found.trackerId});
            Track& track = entry->second;
            track.wasRenamed |= !isNew && track.latest.name != found.className;
            track.latest = {found.className, found.classId};
        }
    }
}

void FinalClasses::settle(const std::string& video, const std::map<TrackId, Track>& tracks) {
    for (const auto& [id, track] : tracks)
        if (track.wasRenamed) m_renamed[video][id] = track.latest;
}

void FinalClasses::apply(ResultRow& row) const {
    const auto video = m_renamed.find(row.input);
    if (video == m_renamed.end()) return;
    for (ResultOutput& output : row.outputs) {
        const std::string* tracker = trackerOf(output);
        for (Prediction& found : output.predictions) {
            if (!tracker || !found.trackerId) continue;
            const auto renamed = video->second.find({*tracker, *found.trackerId});
            if (renamed == video->second.end()) continue;
            found.className = renamed->second.name;
            found.classId = renamed->second.id;
        }
    }
}

}  // namespace framemill::results
