#pragma once

// Changing a job that exists. These throw as the functions of jobs.h do.

#include <functional>
#include <string>

#include "engine/jobs/jobs.h"

namespace framemill::jobs {

/// In any state. Its id and its output folder stay.
void renameJob(JobStore& store, const std::string& id, const std::string& name);

/// Whether it is queued and has done nothing yet, so that replacing it loses nothing.
bool isWaitingToBegin(const JobSummary& job);

/// submitJob() or the like.
using Submit = std::function<std::string(const JobSettings&, IfOutputExists)>;

/// Puts a new job in the place that a waiting one has in the queue, and gives its id. It may take over the
/// old one's output folder. If the new job is refused, the old one waits on.
std::string replaceWaitingJob(JobStore& store, const std::string& id, JobSettings settings,
                              IfOutputExists existing, const Submit& submit);

}  // namespace framemill::jobs
