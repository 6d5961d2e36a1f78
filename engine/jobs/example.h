#pragma once

#include "engine/jobs/job_settings.h"

namespace framemill::jobs {

/// The example that comes with Framemill, as a job without an output folder: five pictures and a sub-sampled
/// clip. Its files are in `../share/framemill/example`, seen from the running program's folder. Throws
/// Refusal if they are not.
JobSettings exampleJob();

}  // namespace framemill::jobs
