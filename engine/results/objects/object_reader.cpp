#include <algorithm>
#include <tuple>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/results/objects/building.h"

namespace framemill::results::objects {
namespace {

int chooseCountedOutput(const std::vector<Sightings::Output>& outputs, const std::string& wanted) {
    const auto rank = [&](const Sightings::Output& output) {
        return std::tuple(output.name == wanted, output.tracked, !output.isClassification,
                          output.name == "predictions", output.all);
    };
    const auto best = std::ranges::max_element(outputs, {}, rank);
    if (best == outputs.end() || wanted.empty() || best->name == wanted) return int(best - outputs.begin());
    std::vector<std::string> names;
    names.reserve(outputs.size());
    for (const Sightings::Output& output : outputs) names.push_back(output.name);
    throw Refusal(fmt::format("No output '{}' holds detections or classes. The rows have: {}.", wanted,
                              fmt::join(names, ", ")));
}

void addCaveat(ObjectSet& set, Caveat::Kind kind, int64_t count) {
    if (count == 0) return;
    const auto known = std::ranges::find(set.caveats, kind, &Caveat::kind);
    if (known == set.caveats.end())
        set.caveats.push_back({kind, count});
    else
        known->count += count;
}

void addStillObjects(ObjectMaker& maker, int32_t index) {
    const Input& input = *maker.set().inputs[index];
    for (SightingRef ref{index, 0}; ref.index < std::ssize(input.sightings); ++ref.index) {
        const Sighting& sighting = input.sightings[ref.index];
        if (sighting.output != maker.set().output) continue;
        maker.add(
            {&ref, 1}, Object::Kind::Still,
            input.ground.isKnown() ? input.ground.placeOf(sighting.box(), sighting.fill) : std::nullopt);
    }
}

void addObjects(ObjectSet& set, const Sightings& found, CrossingMemory& memory, const std::stop_token& stop) {
    ObjectMaker maker(set);
    for (int32_t index = 0; index < std::ssize(set.inputs); ++index) {
        if (stop.stop_requested()) throw Stopped();
        if (set.inputs[index]->isVideo) {
            if (const auto caveat = addVideoObjects(maker, index, found.inputs[index], memory, stop))
                addCaveat(set, *caveat, 1);
        } else if (!set.inputs[index]->ground.pose) {
            addStillObjects(maker, index);
        }
    }
    addGroundObjects(maker, stop);
    memory.forgetUnused();
}

void addGeneralCaveats(ObjectSet& set, const Sightings& found) {
    using Kind = Caveat::Kind;
    addCaveat(set, Kind::JobIncomplete, set.results->isComplete() ? 0 : 1);
    set.results->forEachFailure([&](const Failure&) { addCaveat(set, Kind::Failures, 1); });
    addCaveat(set, Kind::DoubtfulInputs, std::ranges::count_if(set.inputs, &Input::isDoubtful));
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

struct ObjectReader::Memory {
    std::shared_ptr<const ResultSet> results;
    Sightings sightings;
    /// The offset up to which the cache has the rows.
    int64_t savedEnd = 0;
    CrossingMemory crossings;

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
    findOrigins(set);
    addObjects(set, found, m_memory->crossings, options.stop);
    findEvents(set);
    if (!set.setup.unit) set.setup.unit = usualUnit(set);
    addGeneralCaveats(set, found);
    return set;
}

}  // namespace framemill::results::objects
