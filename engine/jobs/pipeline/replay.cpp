#include "engine/jobs/pipeline/replay.h"

#include <algorithm>

namespace framemill::jobs {
namespace {

/// A step that uses the network stays only if another one needs its answer.
Workflow withoutSinks(const Workflow& workflow) {
    Workflow quiet = workflow;
    std::erase_if(quiet.steps, [&](const Workflow::Step& step) {
        for (int output = 0; output < std::ssize(step.outputNames); ++output)
            if (workflow.isRead(step.firstColumn + output)) return false;
        return step.type->info.usesNetwork;
    });
    return quiet;
}

}  // namespace

bool Replay::isNeededFor(const Workflow& workflow) {
    return std::ranges::any_of(workflow.steps,
                               [](const Workflow::Step& step) { return step.type->info.hasUnsavedState; });
}

Replay::Replay(const Workflow& workflow, const Services& services, std::stop_token stop)
    : m_workflow(withoutSinks(workflow)), m_executor(m_workflow, services, std::move(stop)) {}

void Replay::run(WorkItem& frame) {
    WorkItem* const only = &frame;
    m_executor.runIndependentSteps({&only, 1});
    m_executor.runOrderedSteps(frame, m_state);
}

}  // namespace framemill::jobs
