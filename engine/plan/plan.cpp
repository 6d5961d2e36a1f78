#include "engine/plan/plan.h"

#include <algorithm>
#include <chrono>
#include <cmath>

#include <fmt/ranges.h>

#include "engine/base/os/file.h"
#include "engine/base/os/machine.h"
#include "engine/base/os/usage.h"
#include "engine/base/units.h"
#include "engine/jobs/class_check.h"
#include "engine/jobs/job_inputs.h"
#include "engine/jobs/job_outline.h"
#include "engine/models/gpu.h"
#include "engine/plan/advice.h"

namespace fs = std::filesystem;

namespace framemill::plan {
namespace {

void countInputs(const InputSurvey& survey, Plan& plan) {
    const auto count = [&](media::MediaKind kind) {
        ++(kind == media::MediaKind::Image ? plan.images : plan.videos);
    };
    for (const jobs::Failure& failure : survey.unreadable) count(failure.kind);
    for (const SurveyedInput& file : survey.inputs) {
        count(file.input.kind);
        if (file.input.kind == media::MediaKind::Video) plan.areFramesExact &= file.areFramesExact;
    }
    plan.skipped = survey.skipped;
    plan.unreadable = std::ssize(survey.unreadable);
}

std::vector<jobs::MeasuredInput> measuredInputsOf(const Forecast& forecast) {
    std::vector<jobs::MeasuredInput> inputs;
    inputs.reserve(forecast.groups.size());
    for (const SizeGroup& group : forecast.groups) inputs.push_back({group.example, group.kind, group.size});
    return inputs;
}

std::vector<PlanWarning> warningsOf(const Planner& planner, Estimate& estimate) {
    std::vector<PlanWarning> warnings;
    for (const jobs::LogRecord& note :
         estimate.job().notes({.unreadableFolders = planner.survey.unreadableFolders}))
        warnings.push_back({note.message});
    if (const std::vector<jobs::Failure>& unreadable = planner.survey.unreadable; !unreadable.empty())
        warnings.push_back({fmt::format("{} cannot be read, and will fail. The first is {}: {}",
                                        formatCount(std::ssize(unreadable), "input"), unreadable.front().path,
                                        unreadable.front().message)});
    for (const SurveyedInput& file : planner.survey.inputs)
        if (file.input.kind == media::MediaKind::Video && file.fpsIn(estimate.job().settings()) <= 0) {
            warnings.push_back({"Raw streams such as " + file.input.path +
                                " state no frame rate, and will fail. Give it with --raw-video-fps."});
            break;
        }

    const Forecast& forecast = estimate.forecast();
    const auto fails = [](const SizeGroup& group) { return !group.work.failure.empty(); };
    if (const auto group = std::ranges::find_if(forecast.groups, fails); group != forecast.groups.end())
        warnings.push_back({fmt::format(
            "The Workflow fails on a blank picture the size of {}, so the counts may be too low. {}",
            group->example, group->work.failure)});
    if (forecast.basis == Basis::Sample)
        for (const std::string& warning : planner.sample->warnings) warnings.push_back({warning});
    else if (!forecast.contentDependentSteps.empty())
        warnings.push_back(
            {fmt::format("How often '{}' runs depends on what the pictures show, and is counted here as if "
                         "they showed nothing.{}",
                         fmt::join(forecast.contentDependentSteps, "', '"),
                         forecast.requests.empty() ? " Measure it with --sample." : ""),
             true});
    return warnings;
}

}  // namespace

models::Gpu* Machine::gpuFor(jobs::MachineType type) const {
    if (type == jobs::MachineType::Gpu && !gpu)
        throw Refusal(whyNoGpu + " Pass --machine-type cpu to plan without one.");
    return type == jobs::MachineType::Cpu ? nullptr : gpu;
}

Machine thisMachine(const fs::path& output) {
    Machine machine{.cores = usableCores(), .freeMemory = availableMemory()};
    if (const Usage disk = diskUsage(output); disk.total > 0) machine.freeDisk = disk.free;
    try {
        const auto start = std::chrono::steady_clock::now();
        machine.gpu = &models::openGpu();
        // Only the first call pays for it.
        static const std::chrono::duration<double> opening = std::chrono::steady_clock::now() - start;
        machine.secondsToOpenGpu = opening.count();
        machine.gpuRates = ratesOf(*machine.gpu);
    } catch (const models::NoGpu& refusal) {
        machine.whyNoGpu = refusal.what();
    }
    return machine;
}

double ItemWork::allInferences() const {
    double total = 0;
    for (const auto& [id, count] : inferences) total += count;
    return total;
}

void ItemWork::add(const ItemWork& more) {
    slices = std::max(slices + more.slices, 0.0);
    for (const auto& [id, count] : more.inferences) inferences[id] = std::max(inferences[id] + count, 0.0);
}

Plan Planner::plan(const jobs::JobSettings& settings, const std::stop_token& stop) const {
    Estimate estimate(*this, settings, stop);
    jobs::checkPlaces(estimate.job().settings());
    jobs::checkClasses(estimate.job());
    Plan plan{.settings = estimate.job().settings(), .forecast = estimate.forecast()};
    jobs::checkShapes(plan.settings, measuredInputsOf(plan.forecast), stop);
    countInputs(survey, plan);
    plan.suggestedTimeoutSeconds = suggestTimeout(plan.forecast.totals.seconds);
    plan.advice = advise(*this, estimate, stop);
    plan.warnings = warningsOf(*this, estimate);
    return plan;
}

std::string_view nameOf(Basis basis) {
    constexpr std::string_view names[] = {"typical", "other_jobs", "similar_jobs", "sample"};
    return names[int(basis)];
}

}  // namespace framemill::plan
