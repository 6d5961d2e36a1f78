#pragma once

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
    /// Single label: the classes that reach the threshold, best first. Multi-label: all, by id.
    std::vector<ClassScore> scores;
    /// Multi-label only: the classes that reach the threshold, by id.
    std::vector<std::string> predictedClasses;
    std::string inferenceId;
    std::shared_ptr<const Provenance> provenance;

    /// Single label only: the best class, or one with no name and no confidence.
    ClassScore top() const { return scores.empty() ? ClassScore{} : scores.front(); }
};

}  // namespace framemill::inline vision
