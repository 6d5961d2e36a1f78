#include "engine/jobs/runner/shards/sharded_run.h"

#include "engine/base/units.h"

namespace fs = std::filesystem;
using namespace std::chrono_literals;

namespace framemill::jobs {
namespace {

constexpr auto localMergeInterval = 100ms;
/// A shared file system is slower, and is other people's too.
constexpr auto remoteMergeInterval = 500ms;
constexpr auto taskStopGrace = 1s;
constexpr int mostIdleRounds = 3;

/// A task that still writes there may keep some of it alive, until the next time.
void removeRounds(const fs::path& output) {
    std::error_code ignored;
    fs::remove_all(roundsIn(output), ignored);
}

/// Gives the manifest if the round was this job's, and not that of one it has replaced or was copied from.
std::optional<Manifest> stopOpenRound(const JobRecord& job) {
    std::optional<Manifest> manifest = openManifestIn(job.summary().output);
    if (!manifest || manifest->jobToken != job.token()) return std::nullopt;
    if (manifest->settings.backend == Backend::Slurm) cancelSlurmArray(*manifest);
    return manifest;
}

}  // namespace

ShardedRun::ShardedRun(JobRecord job, std::unique_ptr<Scheduler> scheduler)
    : m_job(std::move(job)), m_scheduler(std::move(scheduler)) {}

ShardedRun::~ShardedRun() {
    // After an error the round's files stay, for the next run to take in.
    if (m_merger) m_scheduler->cancel();
}

void ShardedRun::wait(std::chrono::milliseconds timeout) {
    if (m_merger) m_hasTasks = m_scheduler->wait(timeout);
}

std::optional<WorkerProcess::Ending> ShardedRun::advance() {
    if (!m_merger) {
        openRound();
        return std::nullopt;
    }
    const bool isLocal = m_site.localTasks > 0;
    if (const Clock::time_point now = Clock::now(); now >= m_nextMerge) {
        m_merger->takeNews();
        m_nextMerge = now + (isLocal ? localMergeInterval : remoteMergeInterval);
    }
    // An error on one node of a cluster says little about the others.
    if (m_hasTasks && !isDone() && !(isLocal && m_merger->error())) return std::nullopt;
    return concludeRound();
}

void ShardedRun::openRound() {
    m_manifest = splitJob(m_job, m_site);
    m_atOpening = m_job.summary();
    m_merger.emplace(m_job, m_manifest);
    m_scheduler->start(m_manifest);
}

std::optional<WorkerProcess::Ending> ShardedRun::concludeRound() {
    m_merger->takeEverything();
    std::optional<WorkerProcess::Ending> error = m_merger->error();
    closeRound();
    if (isDone()) return WorkerProcess::Ending{};
    const JobSummary job = m_job.summary();
    const bool isIdle = job.rows == m_atOpening.rows && job.finishedInputs == m_atOpening.finishedInputs;
    if (error && (isIdle || m_site.localTasks > 0)) return error;
    m_idleRounds = isIdle ? m_idleRounds + 1 : 0;
    if (m_idleRounds == mostIdleRounds)
        return WorkerProcess::Ending{
            Cause::TasksLost,
            "The tasks ended three times without doing any work. Check that every node sees this program, "
            "the "
            "input and the output at the same paths; the job's log says where their messages are."};
    m_job.log({Severity::Warning, "tasks_lost",
               "The tasks have ended with " + formatCount(job.inputs() - job.finishedInputs, "input") +
                   " left. Starting new ones for those."});
    return std::nullopt;
}

void ShardedRun::closeRound() {
    if (!m_merger) return;
    const auto awaitLastWords = [this] {
        const Clock::time_point deadline = Clock::now() + taskStopGrace;
        do m_merger->takeNews();
        while (m_merger->hasOpenAttempts() && Clock::now() < deadline && m_scheduler->wait(50ms));
    };
    // Tasks that have finished are about to leave, and should not go down as cancelled.
    if (isDone()) awaitLastWords();
    m_scheduler->cancel();
    if (!isDone()) awaitLastWords();
    m_merger->takeEverything();
    m_merger.reset();
    removePath(m_manifest.file());
    removeRounds(m_manifest.settings.output);
}

bool ShardedRun::isDone() const {
    const JobSummary job = m_job.summary();
    return job.finishedInputs == job.inputs();
}

void closeAbandonedRound(const JobRecord& job) {
    const results::OutputFolder output(job.summary().output);
    if (!pathExists(roundsIn(output.path()))) return;
    if (const std::optional<Manifest> manifest = stopOpenRound(job)) {
        output.requireRows(Ledger(job).rowFile());
        Merger(job, *manifest).takeEverything();
        // Its pieces must never be read again once inputs have been changed or retried.
        removePath(manifest->file());
        syncFolder(manifest->folder);
    }
    removeRounds(output.path());
}

void finishRound(const Manifest& manifest) {
    if (manifest.settings.backend == Backend::Slurm) cancelSlurmArray(manifest);
    if (pathExists(manifest.file())) moveFile(manifest.file(), manifest.finishedFile());
    std::error_code ignored;
    for (const fs::path& entry : fs::directory_iterator(manifest.folder, ignored))
        if (entry != manifest.finishedFile()) fs::remove_all(entry, ignored);
}

void discardRounds(const JobRecord& job) {
    if (stopOpenRound(job)) removeRounds(job.summary().output);
}

}  // namespace framemill::jobs
