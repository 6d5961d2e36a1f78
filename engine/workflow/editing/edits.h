#pragma once

// Changes to a job's Workflow. Each gives new settings, or nothing where the change cannot be made safely, as
// in a step of an inner Workflow. The definition must be valid, and comes back without Roboflow's wrapper.

#include <optional>
#include <string>
#include <vector>

#include "engine/jobs/job_settings.h"
#include "engine/workflow/value.h"

namespace framemill::inline workflow {

/// Sets fields of a step. A field that reads a Workflow parameter has that parameter set instead.
std::optional<jobs::JobSettings> withFields(jobs::JobSettings settings, const std::string& step,
                                            const Value::Object& fields);

/// Sets a field of a step to a literal, whatever it read before.
std::optional<jobs::JobSettings> withLiteral(jobs::JobSettings settings, const std::string& step,
                                             const std::string& field, Value value);

jobs::JobSettings withParameter(jobs::JobSettings settings, const std::string& name, Value value);

/// Puts a resize to `width`, in proportion, between the Workflow's image and every step that reads it.
jobs::JobSettings withResizedInput(jobs::JobSettings settings, const std::string& imageInput, int width);

std::optional<jobs::JobSettings> withoutSteps(jobs::JobSettings settings,
                                              const std::vector<std::string>& names);

}  // namespace framemill::inline workflow
