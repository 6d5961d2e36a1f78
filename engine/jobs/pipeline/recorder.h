#pragma once

#include <chrono>
#include <exception>
#include <map>
#include <mutex>
#include <set>
#include <span>

#include "engine/base/os/file.h"
#include "engine/jobs/pipeline/item.h"
#include "engine/jobs/work_stage.h"

namespace framemill::jobs {

/// Appends rows to the row file, and gathers checkpoints. Thread-safe; throws StorageError, and after that
/// refuses all work, since what the file holds is then unknown.
///
/// Rows that are early wait a moment for their turn, so that the file usually is in its final order and
/// the export is a rename. Any other order is right too, and costs the export a copy.
class Recorder {
public:
    using Clock = std::chrono::steady_clock;

    /// Continues after the first `bytes` of `file`. `stepNames` label the times of addStepSeconds().
    Recorder(const std::filesystem::path& file, int64_t bytes, std::vector<std::string> stepNames);

    /// The pieces of one input must come in order.
    void add(int64_t inputNumber, Rows rows);
    void addStepSeconds(std::span<const double> seconds);
    /// Returns the time at which it ended.
    Clock::time_point addTimeSince(Clock::time_point start, WorkStage stage);
    void log(LogRecord record);
    /// Logs a warning, unless it has logged the same before.
    void noteOnce(const std::string& message);
    /// Drops the rows that wait, and expects input number 0 next.
    void restartNumbering();

    /// Syncs the file, and gives what is new since the last call. For one thread at a time.
    Checkpoint takeCheckpoint();
    /// From a handler: the last checkpoint was not kept, so no later one may be. Its exception is thrown.
    void abandon();

    struct Totals {
        int64_t inputs = 0;
        int64_t frames = 0;
    };
    /// Since restartNumbering(), in all checkpoints but the last one taken, which may not be kept yet.
    Totals committed();

private:
    void append(Rows rows);
    void appendWaiting();

    File m_file;
    /// Until a row has transforms, the file that is then to be marked.
    std::filesystem::path m_unmarkedFile;
    std::vector<std::string> m_stepNames;

    std::mutex m_mutex;
    Checkpoint m_checkpoint;
    std::vector<double> m_stepSeconds;
    std::map<WorkStage, double> m_stageSeconds;
    std::set<std::string> m_notes;
    std::exception_ptr m_fault;
    Totals m_taken;
    Totals m_committed;

    /// By input number; equal keys keep their order.
    std::multimap<int64_t, Rows> m_waiting;
    int64_t m_waitingBytes = 0;
    Clock::time_point m_waitingSince;
    int64_t m_nextInput = 0;
    bool m_keepsOrder = true;
};

}  // namespace framemill::jobs
