#pragma once

// How the job's own Workflow counted: its lines, its zones and its tracker.

#include <string>
#include <vector>

#include "engine/results/objects/setup.h"
#include "engine/workflow/editing/workflow_draft.h"

namespace framemill::results::objects {

/// Empty if the output folder does not record it.
WorkflowDraft workflowOf(const ResultSet& results);

/// A step that counts at a line or times in zones, in the input's own pixels.
struct CountingStep {
    std::string name;
    std::vector<Line> lines;
    std::vector<Zone> zones;
    /// They are a parameter's default, so nobody has drawn them for this job.
    bool isDefault = false;
    /// The Workflow's outputs that have all the objects that it counts, and no other tracks than it was
    /// given.
    std::vector<std::string> outputs;
};

/// None if the output folder does not record the Workflow.
std::vector<CountingStep> countingStepsOf(const ResultSet& results);

/// If an output has only the objects that are in some zones, those; an empty list if they are not known.
std::optional<std::vector<Zone>> zonesAround(const ResultSet& results, const std::string& output);

/// Whether the job's tracker gives a track's last sighting its final class.
bool settlesClasses(const ResultSet& results);
/// For how many seconds it lets a hidden object keep its id.
double patienceOf(const ResultSet& results);

}  // namespace framemill::results::objects
