#include "engine/plan/trial.h"

#include <algorithm>
#include <chrono>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/plan/input_survey.h"
#include "engine/workflow/workflow.h"

namespace framemill::plan {

std::vector<const SurveyedInput*> spreadOver(std::vector<const SurveyedInput*> all, size_t count) {
    std::ranges::stable_sort(
        all, {}, [](const SurveyedInput* input) { return std::pair(input->size.area(), input->fileBytes); });
    std::vector<const SurveyedInput*> chosen(std::min(count, all.size()));
    for (size_t i = 0; i < chosen.size(); ++i)
        chosen[i] = all[(2 * i + 1) * all.size() / (2 * chosen.size())];
    return chosen;
}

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
