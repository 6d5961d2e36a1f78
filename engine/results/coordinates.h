#pragma once

// Rows give positions as Roboflow does, which records where a crop lies but not that a picture was resized,
// turned or warped. The Workflow tells the rest. docs/results.md describes the form, and InputMapping reads
// it.

#include "engine/jobs/job_settings.h"
#include "engine/workflow/value.h"

namespace framemill::inline workflow {
struct Workflow;
}

namespace framemill::results {

/// By their keys in the rows, the outputs whose positions are not the input's, each with the changes that its
/// picture went through, or why those cannot be undone. Needs no model. Null if the Workflow does not
/// compile.
Value describeCoordinates(const jobs::JobSettings& settings);

/// The same for one column of slices or crops, whose positions include all their offsets. Null if they are
/// the input's.
Value describeCoordinatesOfImages(const Workflow& workflow, int column);

}  // namespace framemill::results
