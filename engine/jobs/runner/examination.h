#pragma once

#include <functional>
#include <vector>

#include "engine/jobs/job.h"
#include "engine/jobs/job_inputs.h"

namespace framemill::jobs {

/// All that can be known of a job without touching anything.
struct Examined {
    JobIdentity identity;
    JobInputs inputs;
    std::vector<LogRecord> notes;
};

/// What examine() does about an input that is missing or empty.
enum class IfNoInput { Refuse, ThrowDiskGone };

/// Reads the job's models, and lists its inputs. Throws Refusal, and as readPatiently() does.
Examined examine(const JobSettings& settings, const std::filesystem::path& dataFolder,
                 const std::function<bool()>& isInterrupted = {}, IfNoInput ifNoInput = IfNoInput::Refuse);

}  // namespace framemill::jobs
