#pragma once

#include <stop_token>

#include "engine/workflow/executor.h"

namespace framemill::jobs {

/// Brings back the state of a video whose steps cannot save it, by running its earlier frames again. Their
/// rows are recorded already, so nothing is written or sent.
class Replay {
public:
    static bool isNeededFor(const Workflow& workflow);

    Replay(const Workflow& workflow, const Services& services, std::stop_token stop);
    Replay(const Replay&) = delete;

    /// Each frame in turn. Throws as the executor does.
    void run(WorkItem& frame);
    StreamState takeState() { return std::move(m_state); }

private:
    Workflow m_workflow;
    Executor m_executor;
    StreamState m_state;
};

}  // namespace framemill::jobs
