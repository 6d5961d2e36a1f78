#include "engine/jobs/runner/worker/crash_recovery.h"

namespace framemill::jobs {
namespace {

/// With no row between them. An input that is passed over takes three.
constexpr int mostCrashesWithoutSuspect = 6;
constexpr int mostCrashes = 30;

}  // namespace

CrashRecovery::Decision CrashRecovery::after(const WorkerProcess::Ending& crash,
                                             const WorkerProcess::Activity& activity, int64_t rows) {
    if (rows != std::exchange(m_rowsAtLastCrash, rows)) m_crashesWithoutProgress = 0;
    const bool isSuspected = activity.aloneOn || activity.inputsAhead > 0;
    if (++m_crashesWithoutProgress > (isSuspected ? mostCrashes : mostCrashesWithoutSuspect))
        throw Error(Cause::Crashed,
                    "The job keeps crashing (" + crash.message +
                        "). Check the machine's memory and GPU, or try another --machine-type.");

    if (!activity.silentInput.empty()) {
        const std::string message = crash.message + ". Check its disk or share, then run the job again.";
        return {{Severity::Warning, "no_answer", message},
                Failure{.path = activity.silentInput, .cause = Cause::Unreadable, .message = message},
                m_halvings};
    }
    if (activity.aloneOn && activity.aloneOn == m_lastSuspect) {
        const std::string& path = activity.aloneOn->first;
        const std::string message =
            path + " crashes the job every time (" + crash.message +
            "). It may be damaged, or too large for the memory: convert it, or make it smaller.";
        m_halvings = 0;
        m_lastSuspect.reset();
        return {{Severity::Warning, "crashed", message},
                Failure{.path = path, .cause = Cause::Crashed, .message = message}};
    }
    if (!activity.aloneOn) ++m_halvings;
    m_lastSuspect = activity.aloneOn;
    return {.record = {Severity::Warning, "crashed",
                       "The job crashed (" + crash.message +
                           "). It continues from its last checkpoint, with smaller batches."},
            .halvings = m_halvings,
            .suspects = activity};
}

}  // namespace framemill::jobs
