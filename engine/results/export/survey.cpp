#include "engine/results/export/survey.h"

#include <algorithm>

namespace framemill::results {
namespace {

/// Formats list every id up to the largest, so one far beyond any real model's is replaced.
constexpr int64_t largestId = 100'000;
constexpr int mostKeypoints = 1000;

void addPrediction(OutputSurvey& output, const Prediction& found) {
    // A correction may name a class before the model does, and has no id for it.
    int64_t& id = output.classIds.try_emplace(found.className, found.classId).first->second;
    if (id < 0) id = found.classId;
    output.hasPolygons |= !found.polygon.empty();
    output.hasTimesInZone |= found.timeInZone.has_value();
    for (const Keypoint& point : found.keypoints) {
        if (point.classId < 0 || point.classId >= mostKeypoints) continue;
        std::vector<std::string>& names = output.keypointNames;
        while (std::ssize(names) <= point.classId) names.push_back(std::to_string(names.size()));
        names[point.classId] = point.className;
    }
}

}  // namespace

void Survey::add(const ResultRow& row) {
    if (row.frame)
        videos.try_emplace(row.input, row.timestamp, row.timestamp)
            .first->second.add(*row.frame, row.timestamp);
    for (const auto& [name, number] : row.numbers) numbers.insert(name);
    for (const ResultOutput& set : row.outputs) {
        auto output = std::ranges::find(outputs, set.name, &OutputSurvey::name);
        if (output == outputs.end()) output = outputs.insert(output, {set.name, set.isClassification});
        if (output->obstacle.empty()) output->obstacle = set.obstacle;
        for (const Prediction& found : set.predictions) addPrediction(*output, found);
    }
}

void Survey::narrow(const ResultFilter& filter) {
    if (!filter.output.empty())
        std::erase_if(outputs, [&](const OutputSurvey& output) { return output.name != filter.output; });
    if (filter.classes.empty()) return;
    for (OutputSurvey& output : outputs)
        std::erase_if(output.classIds,
                      [&](const auto& entry) { return !filter.classes.contains(entry.first); });
}

std::map<std::string, int64_t> distinctClassIds(const OutputSurvey& output) {
    std::map<std::string, int64_t> ids;
    std::set<int64_t> taken;
    for (const auto& [name, id] : output.classIds)
        if (id >= 0 && id <= largestId && taken.insert(id).second) ids[name] = id;
    int64_t next = taken.empty() ? 0 : *taken.rbegin() + 1;
    for (const auto& [name, id] : output.classIds)
        if (!ids.contains(name)) ids[name] = next++;
    return ids;
}

}  // namespace framemill::results
