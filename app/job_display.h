#pragma once

#include <chrono>
#include <deque>
#include <string>

#include "engine/jobs/jobs.h"

namespace framemill::app {

/// Shows a running job on standard error: a bar on a terminal, a line now and then elsewhere; and warnings.
class ProgressDisplay {
public:
    ProgressDisplay();
    ProgressDisplay(const ProgressDisplay&) = delete;
    ~ProgressDisplay() { eraseBar(); }

    /// Feeds this display, and is interrupted by SIGINT and SIGTERM, which it starts to catch.
    jobs::RunObserver observer();

private:
    using Clock = std::chrono::steady_clock;

    struct Sample {
        Clock::time_point time;
        int64_t rows;
        double progress;
    };

    void show(const jobs::JobSummary& job);
    void show(const jobs::LogRecord& record);
    std::string describe(const jobs::JobSummary& job) const;
    void eraseBar();

    bool m_isTerminal;
    bool m_showsBar = false;
    int m_warnings = 0;
    Clock::time_point m_lastLine = Clock::now();
    /// Of the last few seconds, for the rate.
    std::deque<Sample> m_samples;
};

/// Tells a person how a job ended: what was found, what failed, and where the results are.
void printJobSummary(jobs::JobStore& store, const jobs::JobSummary& job);

}  // namespace framemill::app
