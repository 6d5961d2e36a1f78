#pragma once

// What jobs and forecasts know of the steps that ask a language model.

#include <functional>
#include <optional>
#include <string>

#include "engine/workflow/workflow.h"

namespace framemill::blocks {

/// Where a step's requests go.
struct Destination {
    /// With the port, if the address names one.
    std::string host;
    bool isThisComputer = false;
    /// In flight at once, from one process.
    int mostRequests = 1;
    /// As it was given; empty if there is none, or if only the running job knows it.
    std::string key;
};

/// Nothing for a step that asks no language model.
std::optional<Destination> destinationOf(const Workflow::Step& step);

/// What the process of a job does for those steps. Each member may be empty, and is called on any thread.
struct AskingHost {
    /// The answer that keep() was given under this name. Names are hexadecimal, and one for each call of a
    /// step and its request.
    std::function<std::optional<std::string>(const std::string& name)> recall;
    std::function<void(const std::string& name, const std::string& answer)> keep;
    /// Tells the user at once, where Call::note() would wait for the row.
    std::function<void(const std::string& text)> note;
};

/// Before any step runs.
void setAskingHost(AskingHost host);

}  // namespace framemill::blocks
