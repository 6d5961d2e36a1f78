#include <algorithm>
#include <tuple>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/results/camera_times.h"
#include "engine/results/objects/building.h"

namespace framemill::results::objects {
namespace {

int chooseCountedOutput(const std::vector<Sightings::Output>& outputs, const std::string& wanted) {
    const auto rank = [&](const Sightings::Output& output) {
        return std::tuple(output.name == wanted, output.tracked, output.name == allTracksOutput,
                          !output.isClassification, output.name == "predictions", output.all);
    };
    const auto best = std::ranges::max_element(outputs, {}, rank);
    if (best == outputs.end() || wanted.empty() || best->name == wanted) return int(best - outputs.begin());
    std::vector<std::string> names;
    names.reserve(outputs.size());
    for (const Sightings::Output& output : outputs) names.push_back(output.name);
    throw Refusal(fmt::format("No output '{}' holds detections or classes. The rows have: {}.", wanted,
                              fmt::join(names, ", ")));
}

void addClockCaveats(ObjectSet& set) {
    CameraTimes times(set.setup.clocks, set.results->input());
    for (const auto& input : set.inputs) {
        times.meet(input->name);
        if (input->timeBasis != media::TimeBasis::Camera && !times.hasClockFor(input->name))
            addCaveat(set,
                      input->timeBasis == media::TimeBasis::Utc ? Caveat::Kind::TimesFromUtc
                                                                : Caveat::Kind::TimesWithoutZone,
                      1);
    }
    if (const std::vector<std::string> idle = times.idleScopes(); !idle.empty() && set.results->isComplete())
        set.caveats.push_back(Caveat::ofIdleClocks(idle));
}

/// With the names of the inputs that `concerns` chooses. Without `count`, it counts those.
void addCaveatOfInputs(ObjectSet& set, Caveat::Kind kind, const auto& concerns,
                       std::optional<int64_t> count = {}) {
    constexpr int64_t mostNamed = 3;
    Caveat caveat{kind};
    for (size_t index = 0; index < set.inputs.size(); ++index) {
        if (!concerns(index)) continue;
        if (caveat.count <= mostNamed)
            caveat.inputs +=
                (caveat.count > 0 ? ", " : "") + (caveat.count < mostNamed ? set.inputs[index]->name : "…");
        ++caveat.count;
    }
    caveat.count = count.value_or(caveat.count);
    if (caveat.count > 0) set.caveats.push_back(std::move(caveat));
}

void addCaveatsOfBounds(ObjectSet& set) {
    using Kind = Caveat::Kind;
    const auto isMap = [&](size_t input) { return set.inputs[input]->ground.isMap(); };
    std::vector<bool> hasRepeats(set.inputs.size()), hasMerged(set.inputs.size());
    int64_t merged = 0;
    for (const Object& object : set.objects) {
        if (!object.isCounted()) continue;
        if (object.mayRepeat) hasRepeats[object.best.input] = true;
        if (object.sightings.count == 1 || !isMap(object.best.input)) continue;
        ++merged;
        for (const SightingRef ref : set.sightingsOf(object)) hasMerged[ref.input] = true;
    }
    addCaveatOfInputs(set, Kind::CrowdedInputs,
                      [&](size_t input) { return set.inputs[input]->lacksObjects(); });
    const auto isCopy = [&](size_t input) { return set.origins[input].isCopy && !isMap(input); };
    addCaveatOfInputs(set, Kind::CopiedInputs,
                      [&](size_t input) { return hasRepeats[input] && isCopy(input); });
    addCaveatOfInputs(set, Kind::UnplacedPhotos,
                      [&](size_t input) { return hasRepeats[input] && !isMap(input) && !isCopy(input); });
    addCaveatOfInputs(set, Kind::StackedMaps,
                      [&](size_t input) { return hasRepeats[input] && isMap(input); });
    addCaveatOfInputs(set, Kind::MergedOnMaps, [&](size_t input) { return bool(hasMerged[input]); }, merged);
}

/// A folder that was forgotten would otherwise pass for one without traffic.
void addCaveatOfUndrawnVideos(ObjectSet& set) {
    const Setup& setup = set.setup;
    if (setup.lines->empty() && setup.zones->empty()) return;
    addCaveatOfInputs(set, Caveat::Kind::VideosWithoutShapes, [&](size_t index) {
        const Input& input = *set.inputs[index];
        const auto isForIt = [&](const auto& drawn) { return drawn.shape.isFor(input.name); };
        return input.isVideo && std::ranges::none_of(*setup.lines, isForIt) &&
               std::ranges::none_of(*setup.zones, isForIt);
    });
}

void addGeneralCaveats(ObjectSet& set, const Sightings& found) {
    using Kind = Caveat::Kind;
    addCaveat(set, Kind::EditedRows, set.results->wasEdited() ? 1 : 0);
    addCaveat(set, Kind::JobIncomplete, set.results->isComplete() ? 0 : 1);
    set.results->forEachFailure([&](const Failure&) { addCaveat(set, Kind::Failures, 1); });
    addCaveat(set, Kind::DoubtfulInputs, std::ranges::count_if(set.inputs, &Input::isDoubtful));
    addCaveat(set, Kind::ShapesBeyondRows, std::ssize(set.linesBeyondRows) + std::ssize(set.zonesBeyondRows));
    addCaveatOfUndrawnVideos(set);
    addClockCaveats(set);
    addCaveat(set, Kind::UnreadableLines, found.unreadableLines);
    addCaveat(set, Kind::UnreadableInputs, std::ranges::count_if(set.inputs, &Input::isUnreadable));
    addCaveat(set, Kind::UnplacedObjects, std::ranges::count_if(set.objects, [](const Object& object) {
                  return object.isOutside && object.place < 0 && object.verdict != Verdict::Wrong;
              }));
    addCaveat(set, Kind::IdleCorrections,
              std::ranges::count_if(set.corrections->byId(), [&](const auto& entry) {
                  const std::optional<int32_t> input = set.findInput(entry.second.input);
                  return !input || !entry.second.isFor(set.inputs[*input]->contents);
              }));
}

}  // namespace

void addCaveat(ObjectSet& set, Caveat::Kind kind, int64_t count) {
    if (count == 0) return;
    const auto known = std::ranges::find(set.caveats, kind, &Caveat::kind);
    if (known == set.caveats.end())
        set.caveats.push_back({kind, count});
    else
        known->count += count;
}

struct ObjectReader::Memory {
    std::shared_ptr<const ResultSet> results;
    Sightings sightings;
    /// The offset up to which the cache has the rows.
    int64_t savedEnd = 0;
    Recounter recounter;

    void follow(const std::shared_ptr<const ResultSet>& now, const Options& options) {
        if (results == now) return;
        const bool goesOn = results && now->input() == results->input() && now->extends(*results);
        auto [extended, end] = goesOn ? std::pair(sightings, results->end()) : loadSightings(*now);
        addSightings(extended, *now, end, options.progress, options.stop);
        if (!goesOn) savedEnd = end;
        sightings = std::move(extended);
        results = now;
        // While a job runs, saving at each doubling keeps the work in step with the rows.
        if (now->end() > savedEnd * (now->isComplete() ? 1 : 2) && saveSightings(sightings, *now))
            savedEnd = now->end();
    }
};

ObjectReader::ObjectReader() : m_memory(std::make_unique<Memory>()) {}

ObjectReader::~ObjectReader() = default;

ObjectSet ObjectReader::read(std::shared_ptr<const ResultSet> results, const Options& options) {
    if (options.setup) checkSetup(*options.setup);
    ObjectSet set;
    set.setup =
        withWorkflowShapes(options.setup ? *options.setup : readSetup(results->outputFolder()), *results);
    set.corrections = std::make_shared<Corrections>(results->outputFolder());
    m_memory->follow(results, options);
    const Sightings& found = m_memory->sightings;
    set.results = std::move(results);
    set.outputs = found.outputs;
    set.classes = found.classes;
    set.inputs = found.inputs;
    set.output = chooseCountedOutput(set.outputs, set.setup.output);
    if (!set.outputs.empty()) set.setup.output = set.outputs[set.output].name;

    correctInputs(set);
    m_memory->recounter.addObjects(set, found, options.stop);
    findShapesBeyondRows(set);
    findEvents(set);
    if (!set.setup.unit) set.setup.unit = usualUnit(set);
    addGeneralCaveats(set, found);
    addCaveatsOfBounds(set);
    return set;
}

}  // namespace framemill::results::objects
