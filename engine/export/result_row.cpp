#include "engine/export/result_row.h"

namespace framemill {

int64_t ResultRow::countPredictions() const {
    int64_t count = 0;
    for (const ResultOutput& output : outputs) count += std::ssize(output.predictions);
    return count;
}

bool ResultFilter::keeps(std::string_view className, double confidence) const {
    // Confidences are single precision, so 0.7 is written as 0.699999988.
    return float(confidence) >= float(minConfidence) && (classes.empty() || classes.contains(className));
}

bool ResultFilter::apply(ResultRow& row) const {
    if (!output.empty())
        std::erase_if(row.outputs, [&](const ResultOutput& set) { return set.name != output; });
    for (ResultOutput& set : row.outputs)
        std::erase_if(set.predictions,
                      [&](const Prediction& found) { return !keeps(found.className, found.confidence); });
    return !onlyMatchingRows || row.countPredictions() > 0;
}

}  // namespace framemill
