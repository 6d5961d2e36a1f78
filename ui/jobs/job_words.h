#pragma once

// How the window speaks of a job.

#include <QCoreApplication>
#include <string_view>

#include "engine/jobs/job.h"
#include "ui/theme/theme.h"

namespace framemill {

/// A state is always shown as an icon and a word, never by colour alone.
struct StateLook {
    QString word;
    const char* icon;
    Token color;
};

/// What went wrong, and what to do about it.
struct Explanation {
    QString heading;
    QString remedy;
};

class JobWords {
    Q_DECLARE_TR_FUNCTIONS(framemill::JobWords)
public:
    static StateLook lookOf(JobState state);
    /// "1,200 images, 3 videos".
    static QString inputsOf(const JobSummary& job);
    /// "survey · 1,200 images · GPU".
    static QString subtitleOf(const JobSummary& job);
    /// The figure that matters most in its state: "6 min left", "3 failed".
    static QString statusOf(const JobSummary& job);
    /// Of a job that stopped before it was done.
    static Explanation explainStop(const JobSummary& job);
    /// Of inputs that failed.
    static Explanation explainFailure(std::string_view cause);
};

bool canResume(JobState state);
/// Whether it ended early, and goes on only by a restart.
bool needsRestart(JobState state);
bool needsAttention(const JobSummary& job);

}  // namespace framemill
