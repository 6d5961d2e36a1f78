#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "engine/jobs/job.h"
#include "engine/jobs/job_settings.h"
#include "engine/jobs/system/process.h"

namespace framemill {

/// A worker, as its supervisor sees it. It starts at once, so that it opens the GPU while the supervisor
/// lists the inputs, and is killed with this object.
class WorkerProcess {
public:
    /// What the worker was about when last heard from: see worker_protocol.h.
    struct Activity {
        int64_t inputsAhead = 0;
        int64_t framesAhead = 0;
        /// A path and a frame.
        std::optional<std::pair<std::string, int64_t>> aloneOn;
    };

    /// How it ended: with no cause if all is done, "crashed" if it died, or else its error's.
    struct Ending {
        std::string cause;
        std::string message;
    };

    WorkerProcess(const std::filesystem::path& dataFolder, MachineType machineType);

    /// Throws Refusal if it cannot have the machine type. Any other ending is left for poll().
    void waitUntilReady();
    /// Before start(), and at most once: lets it warm up the decoder for such a file meanwhile.
    void expect(const std::string& firstInput) const;
    /// It first goes one by one through what `before` was ahead by.
    void start(const std::string& jobId, int halvings, const Activity& before);
    void askToStop() const { m_process.channel().hangUp(); }

    /// Waits up to `timeout` for news, and gives the ending once there is one.
    const std::optional<Ending>& poll(std::chrono::milliseconds timeout);
    const Activity& activity() const { return m_activity; }

private:
    void receive();

    ChildProcess m_process;
    bool m_isReady = false;
    Activity m_activity;
    std::optional<Ending> m_ending;
};

}  // namespace framemill
