#pragma once

// A job's Workflow as a form sees it, and the check of its shapes against the inputs.

#include <stop_token>
#include <string>
#include <vector>

#include "engine/jobs/job_inputs.h"
#include "engine/workflow/editing/outline.h"

namespace framemill::jobs {

Outline outlineOf(const JobSettings& settings);

struct MeasuredInput {
    std::string path;
    media::MediaKind kind = media::MediaKind::Image;
    Size size;
};

/// Throws Refusal if a line or a zone that is counted at lies wholly outside one of the videos or, where
/// there is none, of the images.
void checkShapes(const JobSettings& settings, const std::vector<MeasuredInput>& inputs,
                 const std::stop_token& stop = {});
/// The same by the headers of a few inputs, so that a large job starts at once. The blocks tell of the rest.
void checkShapes(const JobSettings& settings, const JobInputs& inputs);

}  // namespace framemill::jobs
