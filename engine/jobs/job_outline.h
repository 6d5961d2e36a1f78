#pragma once

// A job's Workflow as a form sees it, and the check of its shapes against the inputs.

#include <mutex>
#include <optional>
#include <set>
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

/// Finds the inputs that a line or a zone, at which the job counts, lies wholly outside. Thread-safe.
class ShapeCheck {
public:
    explicit ShapeCheck(const JobSettings& settings);

    /// In sentences, with the remedy. Throws Stopped.
    std::optional<std::string> whyNothingCounts(const MeasuredInput& input,
                                                const std::stop_token& stop = {}) const;

private:
    Outline m_outline;
    bool m_countsAtShapes;
    mutable std::mutex m_mutex;
    mutable std::set<std::pair<int, int>> m_goodSizes;
};

/// Throws Refusal if a line or a zone that is counted at lies wholly outside one of the videos or, where
/// there is none, of the images.
void checkShapes(const JobSettings& settings, const std::vector<MeasuredInput>& inputs,
                 const std::stop_token& stop = {});
/// The same by the headers of a few inputs, so that a large job starts at once. The job fails each of the
/// rest as it opens it.
void checkShapes(const JobSettings& settings, const JobInputs& inputs);

}  // namespace framemill::jobs
