#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "engine/plan/plan.h"
#include "engine/workflow/work_item.h"

namespace framemill::jobs {
class PreparedJob;
}

namespace framemill::inline workflow {
class StreamState;
}

namespace framemill::plan {

bool isSlicer(const Workflow::Step& step);

/// Counts slices and inferences by running the steps that lead to them, so that no block's arithmetic has a
/// second copy here. It never runs a step that uses the network. Throws as Executor does.
class WorkCounter {
public:
    /// The job must outlive it.
    WorkCounter(jobs::PreparedJob& job, std::stop_token stop);

    /// For a blank picture in which the models, which are not loaded, find nothing.
    ItemWork count(media::MediaKind kind, Size size) const;
    /// For a real item, with the real models.
    ItemWork count(WorkItem& item, StreamState& state) const;

    /// The model and slicing steps for which those two may differ.
    const std::vector<std::string>& contentDependentSteps() const { return m_contentDependentSteps; }
    /// Of each step that asks a language model, all but the count.
    const std::vector<Requests>& requests() const { return m_requests; }

private:
    ItemWork run(WorkItem& item, StreamState& state, bool loadsModels) const;

    jobs::PreparedJob& m_job;
    std::stop_token m_stop;
    /// The job's, with only the steps that matter here.
    Workflow m_workflow;
    std::vector<std::string> m_contentDependentSteps;
    std::vector<Requests> m_requests;
};

}  // namespace framemill::plan
