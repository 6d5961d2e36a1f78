#include "engine/models/heads/query_keypoints.h"

#include <algorithm>
#include <cmath>

namespace framemill::models {
namespace {

/// The expected squared error of the points, each weighed by the chance of finding it.
double meanSquaredError(std::span<const float> points, size_t values) {
    double sum = 0, weights = 0;
    for (; !points.empty(); points = points.subspan(values)) {
        const double first = std::exp(-2.0 * points[4]), second = std::exp(-2.0 * points[6]);
        const double weight = std::max<double>(sigmoid(points[2]), 1e-12);
        sum += weight * (first + second + double(points[5]) * points[5] * first * second);
        weights += weight;
    }
    return sum / weights;
}

size_t pointsOfClass(const ModelSpec& spec, int classId) {
    const auto names = spec.keypointNames.find(classId);
    const auto most = size_t(spec.keypointCount);
    return names == spec.keypointNames.end() ? most : std::min(names->second.size(), most);
}

}  // namespace

int keypointsOfEachClass(const Shape& logits, const Shape& keypoints) {
    if (logits.size() != 3 || keypoints.size() != 4 || logits[2] <= 0 || keypoints[2] <= 0) return 0;
    // The logit for no object may have room for keypoints too.
    const int64_t places = keypoints[2], classes = logits[2];
    const bool fitsAll = places % classes == 0, fitsFewer = classes > 1 && places % (classes - 1) == 0;
    return fitsAll == fitsFewer ? 0 : int(places / (fitsAll ? classes : classes - 1));
}

bool addQueryKeypoints(const ModelSpec& spec, const Tensor& keypoints, float threshold,
                       std::vector<ChosenObject>& objects) {
    const std::vector<float> all = keypoints.values();
    if (!std::ranges::all_of(all, [](float value) { return isFinite(value); })) return false;
    const auto places = size_t(keypoints.shape()[2]), values = size_t(keypoints.shape()[3]);
    const Size input = spec.info.inputSize;
    for (auto& [object, extras] : objects) {
        const std::span<const float> points = std::span(all).subspan(
            (object.row * places + size_t(object.classId) * spec.keypointCount) * values,
            pointsOfClass(spec, object.classId) * values);
        for (size_t at = 0; at < points.size(); at += values)
            extras.insert(extras.end(), {points[at] * float(input.width),
                                         points[at + 1] * float(input.height), sigmoid(points[at + 2])});
        if (values < 7 || points.empty()) continue;
        const double odds = object.score * std::pow(meanSquaredError(points, values), -0.2);
        object.score = float(1 - 1 / (1 + odds));
    }
    std::erase_if(objects, [&](const ChosenObject& object) { return !(object.candidate.score > threshold); });
    std::ranges::stable_sort(objects, std::greater(),
                             [](const ChosenObject& object) { return object.candidate.score; });
    return true;
}

}  // namespace framemill::models
