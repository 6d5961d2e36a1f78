#pragma once

// How the window speaks of a job.

#include <QCoreApplication>
#include <string_view>

#include "engine/jobs/job.h"
#include "ui/theme/theme.h"

namespace framemill::ui {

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
    Q_DECLARE_TR_FUNCTIONS(framemill::ui::JobWords)
public:
    static StateLook lookOf(jobs::JobState state);
    /// "1,200 images, 3 videos".
    static QString inputsOf(const jobs::JobSummary& job);
    /// "survey · 1,200 images · GPU".
    static QString subtitleOf(const jobs::JobSummary& job);
    /// The figure that matters most in its state: "6 min left", "3 failed".
    static QString statusOf(const jobs::JobSummary& job);
    /// Of a job that stopped before it was done.
    static Explanation explainStop(const jobs::JobSummary& job);
    /// Of inputs that failed.
    static Explanation explainFailure(Cause cause);
};

bool canResume(jobs::JobState state);
/// Whether it ended early, and goes on only by a restart.
bool needsRestart(jobs::JobState state);
bool needsAttention(const jobs::JobSummary& job);

}  // namespace framemill::ui
