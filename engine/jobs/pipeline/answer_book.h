#pragma once

#include "engine/jobs/pipeline/recorder.h"
#include "engine/jobs/prepared_job.h"

namespace framemill::jobs {

/// Has this process keep each answer of a language model in the output folder as soon as it comes. Work that
/// is done again, after a pause, a crash or for a replay, then costs no second request and gets the same
/// answers. The recorder hears of waits, and must live while steps run.
void keepAnswers(const PreparedJob& job, Recorder& recorder);

}  // namespace framemill::jobs
