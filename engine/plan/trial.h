#pragma once

// What samples and benchmarks share: both try a job out on a few of its inputs.

#include <functional>
#include <string_view>
#include <vector>

namespace framemill::inline workflow {
struct Workflow;
}

namespace framemill::plan {

struct SurveyedInput;

/// At most `count`, spread evenly from the smallest input to the largest. At one size, a larger file shows
/// more.
std::vector<const SurveyedInput*> spreadOver(std::vector<const SurveyedInput*> all, size_t count);

double secondsOf(const std::function<void()>& action);

/// A trial repeats inputs, so it must send nothing. Throws Refusal, which ends in `remedy`.
void refuseNetworkSteps(const Workflow& workflow, std::string_view trial, std::string_view remedy);

}  // namespace framemill::plan
