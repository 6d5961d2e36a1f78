#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "engine/vision/provenance.h"

namespace framemill::inline vision {

struct ClassScore {
    int classId = 0;
    std::string className;
    double confidence = 0;
};

/// A classifier's answer for one image.
struct Classification {
    bool multiLabel = false;
    /// Single label: the classes that reach the threshold, best first, or all as they were asked for.
    /// Multi-label: all, by id.
    std::vector<ClassScore> scores;
    /// Multi-label only: the classes that reach the threshold, by id.
    std::vector<std::string> predictedClasses;
    std::string inferenceId;
    std::shared_ptr<const Provenance> provenance;

    /// Single label only: the first of the best classes, or one with no name and no confidence.
    ClassScore top() const {
        return scores.empty() ? ClassScore{} : *std::ranges::max_element(scores, {}, &ClassScore::confidence);
    }
};

}  // namespace framemill::inline vision
