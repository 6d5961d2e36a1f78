#pragma once

// What the store knows about a job, as plain values.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "engine/base/cause.h"
#include "engine/media/input_listing.h"
#include "engine/results/failure.h"

namespace framemill::jobs {

enum class JobState { Queued, Running, Pausing, Paused, Interrupted, Done, Failed, TimedOut, Aborted };

/// As in job.json: "queued", "timed_out".
std::string_view nameOf(JobState state);
JobState jobStateNamed(std::string_view name);
/// Whether it is queued or being worked on, so that its state will change by itself.
bool isActive(JobState state);

/// How a run of a job ended.
struct Outcome {
    JobState state = JobState::Done;
    /// The message gives the remedy. Both are empty for a job that is done.
    Cause cause;
    std::string message;
};

/// How many inputs differ from those of a job's earlier runs.
struct InputChanges {
    int64_t added = 0;
    int64_t moved = 0;
    /// Their contents or their sidecars have changed.
    int64_t replaced = 0;
    /// They are gone, and keep their rows.
    int64_t missing = 0;

    bool operator==(const InputChanges&) const = default;
};

/// A sentence; empty if there are none.
std::string describe(const InputChanges& changes);

/// Times of day are microseconds since 1970 UTC, and 0 for what has not happened.
struct JobSummary {
    std::string id;
    std::string name;
    JobState state = JobState::Queued;
    /// Why it stopped: see Outcome. A running job has a message only while its process is suspended.
    Cause cause;
    std::string message;
    std::filesystem::path input;
    std::filesystem::path output;

    int64_t created = 0;
    int64_t updated = 0;
    /// When the latest run entered its stages `processing` and `export`.
    int64_t processingStarted = 0;
    int64_t exportStarted = 0;

    int64_t images = 0;
    int64_t videos = 0;
    /// Files that are neither.
    int64_t skipped = 0;
    /// Inputs that need no more work, failed ones included.
    int64_t finishedInputs = 0;
    int64_t rows = 0;
    /// Lines of failures.jsonl: inputs, and single frames.
    int64_t failed = 0;
    int64_t failedImages = 0;
    /// From 0 to 1, by the inputs' sizes on disk.
    double progress = 0;

    /// Over all runs.
    double machineSeconds = 0;
    /// The part of that which counts against the present timeout.
    double budgetSeconds = 0;
    /// "cpu" or "gpu", and the processor's name; empty until work starts.
    std::string machineType;
    std::string device;
    int workers = 0;
    /// In bytes.
    int64_t peakMemory = 0;
    int64_t peakGpuMemory = 0;
    /// Since it was last run again or restarted.
    InputChanges inputChanges;

    int64_t inputs() const { return images + videos; }
    /// "processing", "export", or "" before the first run.
    std::string_view stage() const;
    bool operator==(const JobSummary&) const = default;
};

/// The exit status of `framemill run` for a job that has stopped.
int exitStatusOf(const JobSummary& job);

/// The machine time that the rest of a job would take at its rate so far; nothing before it has a rate.
std::optional<double> secondsLeft(const JobSummary& job);

/// A timeout, in whole seconds, within which the rest should be done with room to spare.
std::optional<double> timeoutToFinish(const JobSummary& job);

/// What tells a job's rows from those of any other.
struct JobIdentity {
    /// Covers the definition, parameters, models, frame rate and image options.
    std::string hash;
    /// A JSON object with the hashes of the definition and of each model.
    std::string parts;
    /// What release 0.1.0, which read fewer of a model's files, gave for `hash`. It is not stored.
    std::string hashOfFirstRelease;
};

enum class Severity { Info, Warning, Error };

std::string_view nameOf(Severity severity);

struct LogRecord {
    Severity severity = Severity::Info;
    /// To group like records by: the name of a Cause, or a topic such as "plan".
    std::string cause;
    std::string message;
    /// Set by the store. Ids grow with time.
    int64_t id = 0;
    int64_t time = 0;
    std::string stage;
    /// The path of the input that it is about, if any. The store keeps it, but does not give it back.
    std::string input;
};

using results::Failure;

/// How many detections or top classes there are, by output and class name.
using Findings = std::map<std::pair<std::string, std::string>, int64_t>;

/// Consecutive images, or one video: what Roboflow calls a task.
struct Chunk {
    std::string firstPath;
    media::MediaKind kind = media::MediaKind::Image;
    int64_t inputs = 0;
    int64_t finished = 0;
    /// Inputs with a failure.
    int64_t failed = 0;
    /// From 0 to 1.
    double progress = 0;
};

struct ThroughputSample {
    double machineSeconds = 0;
    /// All rows up to then.
    int64_t rows = 0;
};

/// Each member may be empty. They are called on the thread that runs the job, about ten times a second.
struct RunObserver {
    std::function<void(const JobSummary&)> progress;
    std::function<void(const LogRecord&)> log;
    /// True stops the job, which is then `Interrupted`.
    std::function<bool()> isInterrupted;
};

/// Microseconds since 1970 UTC.
int64_t timeOfDay();

}  // namespace framemill::jobs
