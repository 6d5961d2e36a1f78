#pragma once

#include <optional>

#include "engine/jobs/runner/worker/worker_process.h"

namespace framemill::jobs {

/// Decides how to go on after a worker has died. The next one goes one by one through what this one had in
/// flight. An input that then kills two in a row is passed over; one death may have come from outside.
class CrashRecovery {
public:
    struct Decision {
        LogRecord record;
        std::optional<Failure> passedOver;
        /// For WorkerProcess::start().
        int halvings = 0;
        WorkerProcess::Activity suspects;
    };

    /// `rows` is the number committed so far. Throws Error (Crashed) if going on is hopeless.
    Decision after(const WorkerProcess::Ending& crash, const WorkerProcess::Activity& activity, int64_t rows);

private:
    int m_halvings = 0;
    int m_crashesWithoutProgress = 0;
    int64_t m_rowsAtLastCrash = 0;
    std::optional<std::pair<std::string, int64_t>> m_lastSuspect;
};

}  // namespace framemill::jobs
