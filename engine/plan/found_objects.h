#pragma once

// What a sample's rows show, in a form in which two runs can be held against each other.

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/plan/input_survey.h"

namespace framemill::inline workflow {
struct Workflow;
}

namespace framemill::results {
class ResultSet;
}

namespace framemill::plan {

/// A detection in an image, or a track in a video.
struct FoundObject {
    struct Sighting {
        double seconds = 0;
        /// In the input's pixels.
        Box box;
    };

    /// Its file's position in the sample.
    size_t input = 0;
    std::string className;
    /// In order; never empty.
    std::vector<Sighting> sightings;

    /// Between two sightings, it moves evenly.
    Box boxAt(double seconds) const;
};

struct FoundObjects {
    /// The Workflow's output that they come from; empty if none holds boxes.
    std::string output;
    std::vector<FoundObject> objects;
    /// Of all lines, both ways. Nothing unless the Workflow's outputs count them in a video.
    std::optional<int64_t> crossings;

    std::map<std::string, int64_t> countByClass() const;
};

/// In a video that the Workflow does not track, our tracker joins the detections. `inputs` are all that the
/// rows speak of. Throws Refusal if the objects have no known place.
FoundObjects findObjects(const results::ResultSet& rows, const Workflow& workflow,
                         std::span<const SurveyedInput> inputs);

/// The positions of those `wanted` that never lie on one of `found`, whatever their classes.
std::vector<size_t> missedObjects(std::span<const FoundObject> wanted, std::span<const FoundObject> found);

}  // namespace framemill::plan
