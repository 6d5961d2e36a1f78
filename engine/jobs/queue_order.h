#pragma once

#include <string>
#include <vector>

namespace framemill::jobs {

class JobStore;

/// The ids of the queued jobs, in the order in which they will run.
std::vector<std::string> queuedJobs(JobStore& store);

/// Gives a queued job the place of another, and shifts those between. Throws Refusal unless both are queued.
void moveInQueue(JobStore& store, const std::string& id, const std::string& placeOf);

}  // namespace framemill::jobs
