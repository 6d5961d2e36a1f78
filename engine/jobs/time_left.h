#pragma once

#include <optional>

namespace framemill::jobs {

struct JobSummary;

/// The machine time that the rest of a job would take at its rate so far; nothing before it has a rate.
std::optional<double> secondsLeft(const JobSummary& job);

/// A timeout, in whole seconds, within which the rest should be done with room to spare.
std::optional<double> timeoutToFinish(const JobSummary& job);

}  // namespace framemill::jobs
