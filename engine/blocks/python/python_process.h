#pragma once

// Python for any block that needs it. A block names a service of resources/python/framemill_python/server.py:
//
//     const Value answer = leasePython(call)->ask("bar_codes", image, call);

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "engine/base/os/process.h"
#include "engine/base/os/shared_memory.h"
#include "engine/workflow/call.h"
#include "engine/workflow/value.h"

namespace framemill::blocks {

class Exchange;

/// Whether to give up a wait and throw Stopped. May be empty.
using IsStopped = std::function<bool()>;

/// A Python process, which ends with this object or this program. For one thread at a time.
class PythonProcess {
public:
    /// Runs $FRAMEMILL_PYTHON, or else the user's environment, which the first use makes. Throws StepError.
    explicit PythonProcess(const IsStopped& isStopped);

    /// Throws StepError with the service's reason, or Error (Crashed, TimedOut), which ends the process.
    Value ask(const std::string& service, const Value& request, Call& call);
    /// For a request without images or detections, whose answer does not matter.
    void tell(const std::string& service, const Value& request, const IsStopped& isStopped);

    bool isAlive() const { return m_isInStep && !m_child.channel().wait({}); }

private:
    PythonProcess(const std::vector<std::string>& command, bool silenced);
    static std::vector<std::string> serverCommand(const IsStopped& isStopped);

    Value converse(const std::string& service, const Value& request, Exchange& exchange,
                   const IsStopped& isStopped);
    Channel::Message receive(const IsStopped& isStopped, std::chrono::seconds patience);
    std::string lastFrames() const;

    SharedMemory m_memory;
    ChildProcess m_child;
    /// False while an answer is due, and so for good once a request is cut short.
    bool m_isInStep = true;
};

/// An idle process of this program's, or a new one. It is idle again once the last copy of the pointer has
/// gone, so there are as many as were ever in use at once. Thread-safe.
std::shared_ptr<PythonProcess> leasePython(const Call& call);

}  // namespace framemill::blocks
