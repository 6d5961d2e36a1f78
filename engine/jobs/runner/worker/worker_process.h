#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "engine/base/cause.h"
#include "engine/base/os/process.h"
#include "engine/jobs/job.h"
#include "engine/jobs/job_settings.h"

namespace framemill::jobs {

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
        /// The input that it gave up waiting for, if any.
        std::string silentInput;
    };

    /// How it ended: with no cause if all is done, Crashed if it died, or else its error's.
    struct Ending {
        Cause cause;
        std::string message;

        /// Whether another worker may well succeed.
        bool isCrash() const { return cause == Cause::Crashed || cause == Cause::GpuFault; }
    };

    /// It sees only `gpu`, as chooseGpus() names it, unless that is empty.
    WorkerProcess(const std::filesystem::path& dataFolder, MachineType machineType,
                  const std::string& gpu = {});

    /// Throws Refusal if it cannot have the machine type. Any other ending is left for poll(). Throws Stopped
    /// if `isInterrupted`, which may be empty.
    void waitUntilReady(const std::function<bool()>& isInterrupted = {});
    /// `work` is a job's id or Attempt::folder(). It begins one by one, with what `before` was ahead by.
    void start(const std::string& work, int halvings, const Activity& before,
               const std::string& whyNoGpu = {});
    void askToStop() const { m_process.channel().hangUp(); }

    /// Waits up to `timeout` for news, and gives the ending once there is one.
    const std::optional<Ending>& poll(std::chrono::milliseconds timeout);
    /// Whether it has opened its device.
    bool isReady() const { return m_isReady; }
    /// Whether it was given up because its GPU did not open in five minutes.
    bool isStuck() const;
    /// Once it is ready.
    bool hasGpu() const { return m_hasGpu; }
    const Activity& activity() const { return m_activity; }

private:
    void receive();
    void waitForGpu(std::chrono::milliseconds waited);

    ChildProcess m_process;
    MachineType m_machineType;
    std::chrono::milliseconds m_waitForGpu{0};
    bool m_isReady = false;
    bool m_hasGpu = false;
    Activity m_activity;
    std::optional<Ending> m_ending;
};

}  // namespace framemill::jobs
