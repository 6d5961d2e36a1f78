#include "engine/jobs/time_left.h"

#include <cmath>

#include "engine/jobs/job.h"

namespace framemill::jobs {

std::optional<double> secondsLeft(const JobSummary& job) {
    if (job.progress <= 0 || job.machineSeconds <= 0) return std::nullopt;
    return job.machineSeconds * (1 - job.progress) / job.progress;
}

std::optional<double> timeoutToFinish(const JobSummary& job) {
    const std::optional<double> left = secondsLeft(job);
    return left ? std::optional(std::ceil(2 * *left)) : std::nullopt;
}

}  // namespace framemill::jobs
