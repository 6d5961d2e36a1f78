// The format "intervals".

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/blocks/blocks.h"
#include "engine/results/csv.h"
#include "engine/results/export/camera_clocks.h"
#include "engine/results/export/exported_objects.h"
#include "engine/results/locator.h"
#include "engine/results/objects/workflow_shapes.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/editing/wiring.h"

namespace framemill::results {
namespace {

constexpr int64_t second = CameraClocks::second;

/// One direction of a line or a zone, and what tells of it.
struct Counter {
    /// An output of the Workflow, or the tracks as the summary counts them.
    enum class Source { Crossers, RunningTotal, TimesInZone, Tracks };

    std::string name;
    std::string direction;
    std::string output;
    Source source;
    /// For tracks: which of their passages, and where its shape is drawn.
    objects::Passage::Kind kind = objects::Passage::Kind::In;
    int32_t shape = 0;
    std::string folder;
    bool isBeyondRows = false;

    bool isZone() const { return source == Source::TimesInZone || kind == objects::Passage::Kind::Zone; }
};

/// The step behind an output, and what the output means there.
struct CounterOrigin {
    std::string step;
    FieldRole role = FieldRole::None;
};

/// Without a definition, and for an inner Workflow's output, the name has to tell: "gate_count_in".
CounterOrigin originByName(const std::string& output) {
    for (const BlockType& block : blocks::builtInBlocks().types())
        for (const FieldInfo& field : block.outputs) {
            const FieldRole role = field.options.role;
            if (role == FieldRole::None || !output.ends_with(field.name)) continue;
            if (role == FieldRole::TimedObjects) return {output, role};
            return {output == field.name ? "line" : output.substr(0, output.size() - field.name.size() - 1),
                    role};
        }
    return {output};
}

CounterOrigin originOf(const std::string& output, const WorkflowDraft& draft) {
    for (const Value& entry : draft.entries(Problem::Place::Output)) {
        const std::string name = textMember(entry, "name");
        const std::optional<Selector> selector = selectorIn(textMember(entry, "selector"));
        if (!selector || selector->isInput) continue;
        const bool isPart = selector->output == "*" && output.starts_with(name + ".");
        if (name != output && !isPart) continue;
        const std::string field = isPart ? output.substr(name.size() + 1) : selector->output;
        if (const BlockType* block = draft.blockOf(draft.entry(EntryId::of(*selector))))
            for (const FieldInfo& declared : block->outputs)
                if (declared.name == field) return {selector->name, declared.options.role};
        return {selector->name, originByName(field).role};
    }
    return originByName(output);
}

std::vector<Counter> findCounters(ExportRun& run) {
    const WorkflowDraft draft = objects::workflowOf(run.results());
    std::vector<Counter> counters;
    const auto add = [&](const Counter& counter) {
        if (std::ranges::none_of(counters, [&](const Counter& known) {
                return known.name == counter.name && known.direction == counter.direction;
            }))
            counters.push_back(counter);
    };
    for (const OutputSurvey& output : run.survey().outputs) {
        const auto [step, role] = originOf(output.name, draft);
        if (role == FieldRole::WentIn || role == FieldRole::WentOut)
            add({step, role == FieldRole::WentIn ? "in" : "out", output.name, Counter::Source::Crossers});
        else if (output.hasTimesInZone || role == FieldRole::TimedObjects)
            add({step, "in", output.name, Counter::Source::TimesInZone});
    }
    for (const std::string& output : run.survey().numbers) {
        const auto [step, role] = originOf(output, draft);
        if ((role == FieldRole::CountIn || role == FieldRole::CountOut) && run.filter().output.empty())
            add({step, role == FieldRole::CountIn ? "in" : "out", output, Counter::Source::RunningTotal});
    }
    return counters;
}

bool changesCounts(const objects::Setup& setup) {
    return setup.lines || setup.zones || !setup.mergedClasses.empty() || setup.minConfidence > 0;
}

/// Only where the Workflow's own counts will not do: it knew nothing of what the user has set since, and saw
/// each file of a recording alone.
std::optional<ExportedObjects> tracksToCount(ExportRun& run, const objects::Setup& stored) {
    if (run.survey().videos.size() < (changesCounts(stored) ? 1U : 2U)) return std::nullopt;
    ExportedObjects exported = readExportedObjects(run);
    const objects::ObjectSet& set = exported.set;
    const FieldRole role = originOf(set.setup.output, objects::workflowOf(run.results())).role;
    const bool hasPaths = !set.outputs.empty() && set.outputs[set.output].tracked > 0 &&
                          role != FieldRole::WentIn && role != FieldRole::WentOut;
    const bool hasCuts =
        std::ranges::any_of(set.origins, std::identity(), &objects::ObjectSet::Origin::offset);
    return hasPaths && (hasCuts || changesCounts(stored)) ? std::optional(std::move(exported)) : std::nullopt;
}

/// Lines or zones that the user has drawn replace all of the Workflow's. Otherwise a counter stays as it is
/// if it was given other objects than the summary has.
void countTracksInstead(std::vector<Counter>& counters, const objects::ObjectSet& set,
                        const objects::Setup& stored) {
    using Kind = objects::Passage::Kind;
    std::set<std::string> names;
    for (const objects::CountingStep& step : objects::countingStepsOf(*set.results)) {
        if (std::ranges::count(step.outputs, set.setup.output) == 0 ||
            (step.lines.empty() && step.zones.empty()))
            continue;
        names.insert(step.name);
        for (const objects::Zone& zone : step.zones) names.insert(zone.name);
    }
    const auto isOfTracks = [&](const std::string& name, bool isZone) {
        return names.contains(name) || (isZone ? stored.zones.has_value() : stored.lines.has_value());
    };
    std::erase_if(counters,
                  [&](const Counter& counter) { return isOfTracks(counter.name, counter.isZone()); });
    const auto add = [&](const auto& drawn, int32_t index, Kind kind, const std::string& direction) {
        if (!isOfTracks(drawn.name, kind == Kind::Zone)) return;
        counters.push_back(
            {drawn.name, direction, "", Counter::Source::Tracks, kind, index, drawn.shape.folder,
             (kind == Kind::Zone ? set.zonesBeyondRows : set.linesBeyondRows).contains(index)});
    };
    for (int32_t index = 0; const objects::Line& line : *set.setup.lines) {
        add(line, index, Kind::In, line.inName);
        add(line, index++, Kind::Out, line.outName);
    }
    for (int32_t index = 0; const objects::Zone& zone : *set.setup.zones)
        add(zone, index++, Kind::Zone, "in");
}

void requireCounters(const ExportRun& run, const std::vector<Counter>& counters) {
    if (!run.survey().hasVideos() || counters.empty())
        throw Refusal(
            "Counts per interval need videos, and the outputs of a Line Counter or of Time in Zone. The "
            "templates count-crossings and time-in-zone have them.");
}

void checkCounters(ExportRun& run, const std::vector<Counter>& counters) {
    requireCounters(run, counters);
    for (const Counter& counter : counters) {
        if (counter.source != Counter::Source::RunningTotal) continue;
        const std::string text = fmt::format(
            "The rows have only totals for the line '{}'. To tell classes apart or to filter, add the "
            "`detections_in` and `detections_out` of line_counter@v2 to the Workflow's outputs.",
            counter.name);
        if (!run.filter().classes.empty() || run.filter().minConfidence > 0) throw Refusal(text);
        run.note(text);
    }
}

struct Interval {
    int64_t observed = 0;
    /// By the counter's index, and the class.
    std::map<std::pair<size_t, std::string>, int64_t> counts;
};

/// The videos of one folder.
struct Camera {
    /// By their starts. Where no file tells the time, those count from 0.
    std::map<int64_t, Interval> intervals;
    /// The indexes of those that are for any of its videos.
    std::set<size_t> counters;
};

/// When a video ran, by its camera's clock.
struct Slot {
    Camera* camera = nullptr;
    int64_t start = 0;
    int64_t end = 0;
};

class Tally {
public:
    /// It takes whole rows, since those that `filter` drops tell how long a camera has watched.
    Tally(ExportRun& run, std::vector<Counter> counters, ResultFilter filter)
        : m_run(run),
          m_counters(std::move(counters)),
          m_filter(std::move(filter)),
          m_length(run.request().intervalSeconds * second) {
        const CameraClocks clocks(run);
        for (const auto& [input, span] : clocks.videos()) addSlot(input, span);
        noteOverlaps();
    }

    void add(const ResultRow& row) {
        if (!m_video.latest || row.input != m_video.input) {
            endVideo();
            m_video = {row.input, m_slots.at(row.input), &m_run.survey().videos.at(row.input)};
        }
        const int64_t now = m_video.slot.start + microsecondsOf(row.timestamp);
        if (m_video.latest && !m_video.isInDoubt)
            observe(*m_video.latest, *m_video.latest + watchedPartOf(now - *m_video.latest, *m_video.survey));
        const std::optional<Doubt::Kind> doubt = doubtAbout(row);
        if (doubt) m_run.countDoubtful(row.input, *doubt);
        m_video.isInDoubt = doubt.has_value();
        m_video.latest = now;
        for (size_t i = 0; i < m_counters.size(); ++i) count(row, i, intervalAt(m_video.slot, now));
    }

    /// After all rows.
    void addPassages(const ExportedObjects& exported) {
        const objects::ObjectSet& set = exported.set;
        for (const objects::ObjectIndex index : objects::selectObjects(set, exported.filter))
            for (const objects::Passage& passage : set.passagesOf(set.objects[index]))
                addPassage(set, passage, set.classNames[set.objects[index].classIndex]);
    }

    void write(CsvFile& table) {
        endVideo();
        for (const char* heading : {"camera", "interval_start", "interval_end", "minutes_observed", "counter",
                                    "kind", "direction", "class", "count"})
            table.text(heading);
        table.endLine();
        for (const auto& [name, camera] : m_cameras)
            for (const auto& [start, interval] : camera.intervals) {
                // Rounding may let a video's last frame reach a moment into the next interval.
                if (interval.observed < second / 100 && interval.counts.empty()) continue;
                for (const size_t i : camera.counters) writeCounter(table, name, start, interval, i);
            }
    }

private:
    struct Video {
        std::string input;
        Slot slot;
        const VideoSurvey* survey = nullptr;
        std::optional<int64_t> latest;
        /// Then the time from its latest frame on does not count as observed.
        bool isInDoubt = false;
        /// By the counter's index.
        std::map<size_t, int64_t> totals;
        std::map<size_t, std::unordered_set<int64_t>> tracksInZone;
    };

    /// Frames that are blank or too far apart to follow an object through.
    std::optional<Doubt::Kind> doubtAbout(const ResultRow& row) const {
        for (const Doubt::Kind kind : {Doubt::Kind::Sparse, Doubt::Kind::Blank})
            if (m_run.doubts().holds(row, kind)) return kind;
        return std::nullopt;
    }

    void addSlot(const std::string& input, const VideoSpan& span) {
        const std::string folder = std::filesystem::path(input).parent_path();
        m_slots[input] = {&m_cameras[folder.empty() ? "." : folder], span.start, span.end};
        for (size_t i = 0; i < m_counters.size(); ++i)
            if (objects::liesIn(input, m_counters[i].folder)) m_slots[input].camera->counters.insert(i);
        if (span.error) m_run.countUnreadable(*span.error);
        if (!span.isKnown)
            m_run.countLack(input, "no date and time in the name or header",
                            "A folder's videos are taken to follow one another, starting at 0:00:00. "
                            "To give times, set the folder's clock to its start (counting --clock).");
    }

    void noteOverlaps() {
        std::multimap<int64_t, const Slot*> byStart;
        for (const auto& [input, slot] : m_slots) byStart.emplace(slot.start, &slot);
        std::map<const Camera*, int64_t> ends;
        for (const auto& [start, slot] : byStart) {
            int64_t& end = ends[slot->camera];
            if (std::min(end, slot->end) > start + CameraClocks::slack)
                return m_run.note(
                    "Videos in one folder overlap in time, and their counts and minutes were added. Give "
                    "each camera a folder of its own.");
            end = std::max(end, slot->end);
        }
    }

    void endVideo() {
        if (m_video.latest && !m_video.isInDoubt) observe(*m_video.latest, m_video.slot.end);
    }

    int64_t startAt(int64_t time) const { return time - time % m_length; }

    Interval& intervalAt(const Slot& slot, int64_t time) { return slot.camera->intervals[startAt(time)]; }

    void addPassage(const objects::ObjectSet& set, const objects::Passage& passage,
                    const std::string& className) {
        // A preview has read only the first rows.
        const auto slot = m_slots.find(set.inputs[passage.input]->name);
        if (slot == m_slots.end()) return;
        const int64_t time =
            slot->second.start + microsecondsOf(passage.time - set.origins[passage.input].start);
        // As with Time in Zone, one frame inside is no stay.
        const bool isGlimpse = passage.kind == objects::Passage::Kind::Zone && passage.seconds == 0;
        if (time > slot->second.end || isGlimpse) return;
        for (size_t i = 0; i < m_counters.size(); ++i)
            if (const Counter& counter = m_counters[i]; counter.source == Counter::Source::Tracks &&
                                                        counter.kind == passage.kind &&
                                                        counter.shape == passage.shape)
                enter(intervalAt(slot->second, time), i, className);
    }

    void observe(int64_t from, int64_t to) {
        for (int64_t until = 0; from < to; from = until) {
            until = std::min(to, startAt(from) + m_length);
            intervalAt(m_video.slot, from).observed += until - from;
        }
    }

    void count(const ResultRow& row, size_t index, Interval& interval) {
        const Counter& counter = m_counters[index];
        if (counter.source == Counter::Source::Tracks) return;
        for (const auto& [output, number] : row.numbers) {
            if (output != counter.output) continue;
            const int64_t total = truncateToInt(number),
                          added = total - std::exchange(m_video.totals[index], total);
            if (added > 0) interval.counts[{index, "all"}] += added;
        }
        for (const ResultOutput& output : row.outputs)
            for (const Prediction& found : output.predictions)
                if (output.name == counter.output && found.confidence >= m_filter.minConfidence &&
                    (counter.source == Counter::Source::Crossers || entersZone(found, index)))
                    enter(interval, index, found.className);
    }

    void enter(Interval& interval, size_t index, const std::string& className) {
        if (!m_filter.classes.empty() && !m_filter.classes.contains(className)) return;
        ++interval.counts[{index, className}];
        m_countedClasses[m_counters[index].name].insert(className);
    }

    /// Objects outside the zone may be listed too, with a time of 0.
    bool entersZone(const Prediction& found, size_t index) {
        return found.timeInZone > 0 && found.trackerId &&
               m_video.tracksInZone[index].insert(*found.trackerId).second;
    }

    /// Those of both directions, so that each has the same lines.
    std::set<std::string> classesOf(const Counter& counter) const {
        const auto counted = m_countedClasses.find(counter.name);
        std::set<std::string> classes;
        if (counted != m_countedClasses.end()) classes = counted->second;
        for (const OutputSurvey& output : m_run.survey().outputs)
            for (const Counter& other : m_counters)
                if (other.name == counter.name && other.output == output.name)
                    for (const auto& [name, id] : output.classIds) classes.insert(name);
        if (counter.source == Counter::Source::RunningTotal || classes.empty()) return {"all"};
        return classes;
    }

    void writeCounter(CsvFile& table, const std::string& camera, int64_t start, const Interval& interval,
                      size_t index) const {
        const Counter& counter = m_counters[index];
        for (const std::string& className : classesOf(counter)) {
            const auto count = interval.counts.find({index, className});
            table.text(camera).text(timeText(start)).text(timeText(start + m_length));
            table.number(double(interval.observed) / second / 60, 3).text(counter.name);
            table.text(counter.isZone() ? "zone" : "line").text(counter.direction).text(className);
            if (count != interval.counts.end())
                table.number(count->second);
            else
                counter.isBeyondRows ? table.skip(1) : table.number(0);
            table.endLine();
            m_run.countWritten();
        }
    }

    /// No file claims the year 1970, so such a time counts from a camera's first frame.
    static std::string timeText(int64_t time) {
        const int64_t seconds = time / second;
        if (seconds >= int64_t{365} * 86400) return clockText(seconds);
        return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }

    ExportRun& m_run;
    std::vector<Counter> m_counters;
    ResultFilter m_filter;
    int64_t m_length;
    std::map<std::string, Camera> m_cameras;
    /// By input.
    std::map<std::string, Slot> m_slots;
    /// By the counter's name.
    std::map<std::string, std::set<std::string>> m_countedClasses;
    Video m_video;
};

}  // namespace

void checkIntervals(ExportRun& run) {
    // Whether tracks can stand in for the Workflow's counters shows only once the objects are read.
    const objects::Setup stored = objects::readSetup(run.results().outputFolder());
    if (!run.survey().hasVideos() || !(stored.lines || stored.zones)) requireCounters(run, findCounters(run));
}

void writeIntervalTable(ExportRun& run) {
    std::vector<Counter> counters = findCounters(run);
    const objects::Setup stored = objects::readSetup(run.results().outputFolder());
    const std::optional<ExportedObjects> tracks = tracksToCount(run, stored);
    if (tracks) countTracksInstead(counters, tracks->set, stored);
    checkCounters(run, counters);
    const ResultFilter filter = std::exchange(run.filter(), {});
    Tally tally(run, std::move(counters), filter);
    run.forEachRow([&](ResultRow& row, std::string_view) {
        if (row.frame) tally.add(row);
        filter.apply(row);  // The report counts what is left.
    });
    if (tracks) tally.addPassages(*tracks);
    CsvFile table(run.draft().path());
    tally.write(table);
    table.commit();
}

}  // namespace framemill::results
