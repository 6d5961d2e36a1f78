#include "engine/plan/trial.h"

#include <chrono>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/workflow/workflow.h"

namespace framemill::plan {

double secondsOf(const std::function<void()>& action) {
    const auto start = std::chrono::steady_clock::now();
    action();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void refuseNetworkSteps(const Workflow& workflow, std::string_view trial, std::string_view remedy) {
    for (const Workflow::Step& step : workflow.steps)
        if (step.type->info.usesNetwork)
            throw Refusal(fmt::format("A {} would make step '{}' send real requests, many of them twice. {}",
                                      trial, step.name, remedy));
}

}  // namespace framemill::plan
