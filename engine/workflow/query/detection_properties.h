#pragma once

#include "engine/workflow/query/operations.h"

namespace framemill::query {

/// ExtractDetectionProperty: the `property_name` of one detection; null for data that it lacks.
Operation extractProperty(const Node& node);

/// DetectionsPropertyExtract: the same for each of a set. Points are rounded, and missing data is an error.
Operation extractProperties(const Node& node);

}  // namespace framemill::query
