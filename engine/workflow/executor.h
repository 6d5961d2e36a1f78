#pragma once

#include <span>
#include <stop_token>
#include <vector>

#include "engine/workflow/stream_state.h"
#include "engine/workflow/work_item.h"

namespace framemill::inline workflow {

/// Runs a Workflow's steps over items. Each thread needs its own.
///
/// A step's error becomes the `failure` of the item at fault and leaves the others alone. OutOfMemory,
/// GpuError, ServiceUnusable and Stopped are thrown: after runIndependentSteps() the same items may be run
/// again, while after runOrderedSteps() the state is half advanced and must be restored.
class Executor {
public:
    Executor(const Workflow& workflow, const Services& services, std::stop_token stop = {});

    /// Runs the steps that need no frame order, one step at a time over the whole batch, so that a model
    /// sees the slices and crops of all items at once.
    void runIndependentSteps(std::span<WorkItem* const> items);
    /// Runs the rest. The frames of a video come in order and share a state; a still takes a new one.
    void runOrderedSteps(WorkItem& item, StreamState& state);

    /// The seconds spent in each of the Workflow's steps since the last call.
    std::vector<double> takeStepSeconds();

private:
    void runTimedStep(size_t index, std::span<WorkItem* const> items, StreamState* state);
    void runBatched(const Workflow::Step& step, std::span<WorkItem* const> items, StreamState* state);
    void runUnbatched(const Workflow::Step& step, WorkItem& item, StreamState* state);

    const Workflow& m_workflow;
    Services m_services;
    std::stop_token m_stop;
    std::vector<double> m_stepSeconds;
};

}  // namespace framemill::inline workflow
