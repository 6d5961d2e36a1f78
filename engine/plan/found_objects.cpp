#include "engine/plan/found_objects.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "engine/base/errors.h"
#include "engine/blocks/video/follower.h"
#include "engine/blocks/video/matching.h"
#include "engine/results/result_set.h"
#include "engine/results/row_reader.h"
#include "engine/workflow/workflow.h"

namespace framemill::plan {
namespace {

/// Lower than a score's 0.5: the question is whether an object was seen, not how well its box fits.
constexpr double leastOverlapOfSameObject = 0.3;
/// Our tracker's default.
constexpr double hiddenSeconds = 2;

/// The names under which rows hold a line's running totals.
std::set<std::string> crossingOutputsOf(const Workflow& workflow) {
    std::set<int> columns;
    for (const Workflow::Step& step : workflow.steps)
        for (int column = step.firstColumn; const FieldInfo& output : step.type->outputs) {
            if (output.options.role == FieldRole::CountIn || output.options.role == FieldRole::CountOut)
                columns.insert(column);
            ++column;
        }
    std::set<std::string> names;
    for (const Workflow::Output& output : workflow.outputs)
        for (const auto& [member, column] : output.columns)
            if (columns.erase(column) > 0)
                names.insert(output.isWildcard ? output.name + '.' + member : output.name);
    return names;
}

/// `predictions`, or else the one with the most boxes.
std::string fullestOutputOf(const std::vector<results::ResultRow>& rows) {
    std::map<std::string, size_t> boxes;
    for (const results::ResultRow& row : rows)
        for (const results::ResultOutput& output : row.outputs)
            if (!output.isClassification) boxes[output.name] += output.predictions.size();
    if (boxes.empty()) return {};
    if (boxes.contains("predictions")) return "predictions";
    return std::ranges::max_element(boxes, {}, [](const auto& entry) { return entry.second; })->first;
}

/// Gathers the objects of one input, row by row.
class ObjectGatherer {
public:
    ObjectGatherer(size_t input, Size size) : m_input(input), m_size(size) {}

    void add(const results::ResultRow& row, const std::string& output, std::vector<FoundObject>& objects) {
        Detections seen = detectionsOf(row, output);
        if (row.frame &&
            !std::ranges::all_of(seen, [](const Detection& one) { return one.trackerId.has_value(); }))
            m_isTrackedHere = true;
        if (m_isTrackedHere) m_follower.update(seen, row.timestamp, m_size, hiddenSeconds);
        for (Detection& one : seen) {
            const size_t place = row.frame && one.trackerId
                                     ? m_places.try_emplace(*one.trackerId, objects.size()).first->second
                                     : objects.size();
            if (place == objects.size()) objects.push_back({m_input});
            objects[place].className = std::move(one.className);
            objects[place].sightings.push_back({row.timestamp, one.box});
        }
    }

private:
    static Detections detectionsOf(const results::ResultRow& row, const std::string& output) {
        Detections seen;
        for (const results::ResultOutput& set : row.outputs) {
            if (set.name != output) continue;
            if (!set.obstacle.empty()) throw Refusal(set.obstacle + " They cannot be compared.");
            for (const results::Prediction& found : set.predictions)
                if (found.box)
                    seen.push_back({.box = *found.box,
                                    .confidence = found.confidence,
                                    .classId = found.classId,
                                    .className = found.className,
                                    .trackerId = found.trackerId});
        }
        return seen;
    }

    size_t m_input;
    Size m_size;
    bool m_isTrackedHere = false;
    blocks::Follower m_follower;
    /// By tracker id, the position among the objects.
    std::map<int64_t, size_t> m_places;
};

}  // namespace

Box FoundObject::boxAt(double seconds) const {
    const auto next = std::ranges::lower_bound(sightings, seconds, {}, &Sighting::seconds);
    if (next == sightings.begin()) return next->box;
    const Sighting& before = *std::prev(next);
    if (next == sightings.end()) return before.box;
    const double share = (seconds - before.seconds) / (next->seconds - before.seconds);
    const Box &from = before.box, &to = next->box;
    return {std::lerp(from.x1, to.x1, share), std::lerp(from.y1, to.y1, share),
            std::lerp(from.x2, to.x2, share), std::lerp(from.y2, to.y2, share)};
}

std::map<std::string, int64_t> FoundObjects::countByClass() const {
    std::map<std::string, int64_t> counts;
    for (const FoundObject& object : objects) ++counts[object.className];
    return counts;
}

FoundObjects findObjects(const results::ResultSet& results, const Workflow& workflow,
                         std::span<const SurveyedInput> inputs) {
    results::RowReader reader;
    std::vector<results::ResultRow> rows;
    results.forEachLine([&](results::RowPlace, std::string_view line) { rows.push_back(reader.read(line)); });

    FoundObjects found{.output = fullestOutputOf(rows)};
    const std::set<std::string> counters = crossingOutputsOf(workflow);
    for (size_t index = 0; index < inputs.size(); ++index) {
        ObjectGatherer gatherer(index, inputs[index].size);
        const results::ResultRow* last = nullptr;
        for (results::ResultRow& row : rows) {
            if (row.input != inputs[index].input.path) continue;
            for (results::ResultOutput& output : row.outputs) reader.fit(output, inputs[index].size);
            gatherer.add(row, found.output, found.objects);
            last = &row;
        }
        if (!last || !last->frame) continue;
        for (const auto& [name, total] : last->numbers)
            if (counters.contains(name)) found.crossings = found.crossings.value_or(0) + std::llround(total);
    }
    return found;
}

std::vector<size_t> missedObjects(std::span<const FoundObject> wanted, std::span<const FoundObject> found) {
    // By input and time, the boxes that were found, and the wanted objects that are then in view.
    struct Moment {
        std::vector<Box> found;
        std::vector<Box> wanted;
        std::vector<size_t> owners;
    };
    std::map<std::pair<size_t, double>, Moment> moments;
    for (const FoundObject& object : found)
        for (const FoundObject::Sighting& sighting : object.sightings)
            moments[{object.input, sighting.seconds}].found.push_back(sighting.box);
    for (size_t index = 0; index < wanted.size(); ++index) {
        const FoundObject& object = wanted[index];
        const auto end = moments.upper_bound({object.input, object.sightings.back().seconds});
        for (auto at = moments.lower_bound({object.input, object.sightings.front().seconds}); at != end;
             ++at) {
            at->second.wanted.push_back(object.boxAt(at->first.second));
            at->second.owners.push_back(index);
        }
    }

    std::vector<bool> isSeen(wanted.size());
    for (const auto& [when, moment] : moments) {
        std::vector<blocks::Pairing> pairs = blocks::overlappingPairs(moment.wanted, moment.found);
        std::erase_if(pairs,
                      [](const blocks::Pairing& pair) { return pair.worth < leastOverlapOfSameObject; });
        for (const blocks::Pairing& pair : blocks::bestPairing(pairs))
            isSeen[moment.owners[pair.first]] = true;
    }
    std::vector<size_t> missed;
    for (size_t index = 0; index < wanted.size(); ++index)
        if (!isSeen[index]) missed.push_back(index);
    return missed;
}

}  // namespace framemill::plan
