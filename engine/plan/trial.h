#pragma once

// What samples and benchmarks share: both try a job out on a few of its inputs.

#include <functional>
#include <string_view>

namespace framemill::inline workflow {
struct Workflow;
}

namespace framemill::plan {

double secondsOf(const std::function<void()>& action);

/// A trial repeats inputs, so it must send nothing. Throws Refusal, which ends in `remedy`.
void refuseNetworkSteps(const Workflow& workflow, std::string_view trial, std::string_view remedy);

}  // namespace framemill::plan
