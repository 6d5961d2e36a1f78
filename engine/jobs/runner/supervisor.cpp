#include "engine/jobs/runner/supervisor.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/os/disk_watch.h"
#include "engine/base/os/gpu_choice.h"
#include "engine/base/os/machine.h"
#include "engine/base/units.h"
#include "engine/jobs/runner/export_stage.h"
#include "engine/jobs/runner/input_changes.h"
#include "engine/jobs/runner/notifier.h"
#include "engine/jobs/runner/shards/sharded_run.h"
#include "engine/jobs/runner/worker/crash_recovery.h"
#include "engine/results/output_folder.h"

using namespace std::chrono_literals;

namespace framemill::jobs {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr auto tick = 100ms;
/// A worker that takes longer to stop is killed, which costs only the work in flight.
constexpr auto stopGrace = 1s;
/// No machine falls asleep this soon after a command.
constexpr double secondsBeforeStayingAwake = 2;
constexpr size_t mostShardsNamed = 100;

std::string whatIsLeft(const JobSummary& job) {
    return fmt::format("{} of {} left", formatCount(job.inputs() - job.finishedInputs),
                       formatCount(job.inputs(), "input"));
}

std::string timeoutMessage(const JobSummary& job, double limit) {
    std::string text = fmt::format("The timeout of {} ran out with {}. Finished rows are kept. ",
                                   formatDuration(limit), whatIsLeft(job));
    const std::optional<double> needed = secondsLeft(job);
    if (!needed) return text + "Restart the job with a much longer --max-runtime-seconds, or none.";
    return text + fmt::format("The rest should take about {}: restart the job with --max-runtime-seconds {}.",
                              formatDuration(*needed), std::llround(*timeoutToFinish(job)));
}

Outcome awaitingShards(const Manifest& manifest) {
    return {JobState::Paused, Cause::AwaitingShards,
            fmt::format("The job waits for the {} of {}. Run each with `framemill shard run`, then "
                        "`framemill shard merge`.",
                        formatCount(manifest.shards, "shard"), manifest.file().string())};
}

Outcome missingShards(std::vector<int> shards) {
    const std::string more =
        shards.size() > mostShardsNamed ? fmt::format(" and {} more", shards.size() - mostShardsNamed) : "";
    shards.resize(std::min(shards.size(), mostShardsNamed));
    return {JobState::Paused, Cause::AwaitingShards,
            fmt::format("Unfinished shards: {}{}. Run those and merge again, or split what is left anew.",
                        fmt::join(shards, ", "), more)};
}

/// The nodes work in the output folder, and the data folder is on a disk of this machine alone.
void requireSharedOutput(const JobSettings& settings, const std::filesystem::path& dataFolder) {
    if (settings.output.empty() || isInside(settings.output, dataFolder))
        throw Refusal(
            "A job on Slurm needs an output folder that every node sees, outside the data folder. Name one "
            "on a shared file system with --output, after moving any results of the job there.");
}

class Supervisor {
public:
    Supervisor(const Claim& claim, std::unique_ptr<WorkerProcess> worker, const RunObserver& observer)
        : m_job(claim.job), m_observer(observer), m_worker(std::move(worker)) {}

    JobSummary run(JobInputs inputs, const std::vector<LogRecord>& notes);
    JobSummary merge(const Manifest& manifest);

private:
    JobSummary conclude();
    void prepare(JobInputs inputs, const std::vector<LogRecord>& notes);
    Outcome process();
    Outcome processInShards(std::unique_ptr<Scheduler> scheduler);
    void exportRows();
    WorkerProcess::Ending watchWorker();
    void recoverFrom(const WorkerProcess::Ending& crash);
    void giveUpGpuIfFatal(const WorkerProcess::Ending& crash);
    std::optional<Outcome> requestToStop() const;
    std::optional<Outcome> reasonToStop(const JobSummary& job) const;
    std::optional<Outcome> tooManyFailures(const JobSummary& job) const;
    void passTime(Clock::duration waited);
    void chargeTime();
    void keepOutputResumable();
    void report(const JobSummary& job);
    void attempt(const std::function<void()>& action);
    Outcome outcomeOf(Cause cause, const std::string& message) const;

    JobRecord m_job;
    const RunObserver& m_observer;
    std::unique_ptr<WorkerProcess> m_worker;
    Ledger m_ledger{m_job};
    JobSettings m_settings = m_job.settings();
    results::OutputFolder m_output{m_settings.output};
    DiskWatch m_outputDisk{m_output.hidden()};
    JobSummary m_summary = m_job.summary();
    /// What was logged while a new job took over its folder has not been shown yet.
    int64_t m_lastLogId = m_summary.inputs() == 0 ? 0 : m_job.lastLogId();
    std::optional<SleepInhibitor> m_inhibitor;
    Outcome m_outcome;
    std::optional<Outcome> m_stop;

    Clock::time_point m_lastTick = Clock::now();
    double m_secondsInThisRun = 0;
    double m_secondsAtLastReport = 0;
    double m_unchargedSeconds = 0;
    double m_nextSample = 0;
    double m_nextLedgerCopy = 0;

    CrashRecovery m_recovery;
    int m_deathsAtStart = 0;
    std::string m_whyNoGpu;
};

JobSummary Supervisor::run(JobInputs inputs, const std::vector<LogRecord>& notes) {
    attempt([&] {
        try {
            prepare(std::move(inputs), notes);
        } catch (const Stopped&) {
            if (!m_stop) throw;
            m_outcome = *m_stop;
            return;
        }
        if (m_summary.finishedInputs < m_summary.inputs()) m_outcome = process();
    });
    return conclude();
}

JobSummary Supervisor::merge(const Manifest& manifest) {
    attempt([&] {
        if (pathExists(manifest.file())) Merger(m_job, manifest).takeEverything();
        if (std::vector<int> unfinished = unfinishedShards(m_job, manifest); !unfinished.empty())
            m_outcome = missingShards(std::move(unfinished));
        else
            finishRound(manifest);
    });
    return conclude();
}

JobSummary Supervisor::conclude() {
    // A worker that has said its last word writes no more, and may take its time to let go of the GPU.
    if (m_worker && (m_outcome.state != JobState::Done || !m_worker->poll({}))) m_worker.reset();
    attempt([&] { exportRows(); });
    // The files come before the record that says they are there.
    const auto writeReport = [&] {
        m_summary.state = m_outcome.state;
        m_summary.cause = m_outcome.cause;
        m_summary.message = m_outcome.message;
        m_outputDisk.check();
        writeJobReport(m_job, m_summary);
    };
    attempt(writeReport);
    attempt([&] { finishJob(m_job, m_outcome); });
    if (m_summary.state != m_outcome.state) attempt(writeReport);
    return m_summary;
}

/// Turns an error into the job's outcome, unless an earlier one is that already.
void Supervisor::attempt(const std::function<void()>& action) {
    Outcome outcome;
    try {
        action();
        return;
    } catch (const Error& error) {
        outcome = outcomeOf(error.cause(), error.what());
    } catch (const std::exception& error) {
        outcome = outcomeOf(Cause::Internal, error.what());
    }
    if (m_outcome.state != JobState::Failed) m_outcome = outcome;
}

Outcome Supervisor::outcomeOf(Cause cause, const std::string& message) const {
    try {
        m_outputDisk.check();
    } catch (const DiskGone& gone) {
        return {JobState::Paused, gone.cause(), gone.what()};
    }
    return {cause == Cause::DiskGone ? JobState::Paused : JobState::Failed, cause, message};
}

void Supervisor::prepare(JobInputs inputs, const std::vector<LogRecord>& notes) {
    m_job.outdateWarningsOfRun();
    takeInInputs(m_job, inputs, [this] { return m_stop || (m_stop = requestToStop()); });
    Transaction transaction(m_job.store().database());
    m_job.outdateWarningsOfInputs();
    for (const LogRecord& note : notes) m_job.log(note);
    transaction.commit();
    inputs = {};
    trimHeap();
    m_summary = m_job.summary();
}

Outcome Supervisor::process() {
    m_output.reclaimRows(m_ledger.rowFile());
    if (m_settings.backend == Backend::External)
        return awaitingShards(splitJob(m_job, {m_settings.machineType}));
    if (m_settings.backend == Backend::Slurm) return processInShards(makeSlurmScheduler(m_job));
    if (m_worker->hasGpu() || !m_settings.gpus.empty())
        if (std::vector<std::string> gpus = chooseGpus(m_settings.gpus); gpus.size() > 1)
            return processInShards(makeGpuScheduler(m_settings, std::move(gpus)));

    m_worker->start(m_job.id(), 0, {});
    writeJobReport(m_job, m_summary);
    while (true) {
        const WorkerProcess::Ending ending = watchWorker();
        if (ending.cause.empty()) return {};
        if (m_stop && (ending.isCrash() || ending.cause == Cause::Stopped)) return *m_stop;
        if (!ending.isCrash()) return outcomeOf(ending.cause, ending.message);
        recoverFrom(ending);
    }
}

Outcome Supervisor::processInShards(std::unique_ptr<Scheduler> scheduler) {
    m_worker.reset();
    writeJobReport(m_job, m_summary);
    ShardedRun run(m_job, std::move(scheduler));
    while (true) {
        const std::optional<WorkerProcess::Ending> ending = run.advance();
        const Clock::time_point before = Clock::now();
        run.wait(tick);
        passTime(Clock::now() - before);
        if (ending) return ending->cause.empty() ? Outcome{} : outcomeOf(ending->cause, ending->message);
        m_summary = m_job.summary();
        report(m_summary);
        if (const std::optional<Outcome> stop = reasonToStop(m_summary)) {
            run.closeRound();
            return *stop;
        }
    }
}

void Supervisor::exportRows() {
    Transaction transaction(m_job.store().database());
    chargeTime();
    m_job.sampleThroughput();
    m_job.beginExport();
    transaction.commit();
    m_summary = m_job.summary();
    report(m_summary);
    if (m_outcome.state == JobState::Done) m_outcome = tooManyFailures(m_summary).value_or(m_outcome);
    if (m_outcome.state == JobState::TimedOut)
        m_outcome.message = timeoutMessage(m_summary, m_settings.maxRuntimeSeconds);
    m_outputDisk.check();
    exportResults(m_job);
    report(m_summary);
}

WorkerProcess::Ending Supervisor::watchWorker() {
    Clock::time_point killTime = Clock::time_point::max();
    while (Clock::now() < killTime) {
        const Clock::time_point before = Clock::now();
        const std::optional<WorkerProcess::Ending>& ending = m_worker->poll(tick);
        passTime(Clock::now() - before);
        if (ending) return *ending;
        m_summary = m_job.summary();
        report(m_summary);
        if (m_stop) continue;
        m_stop = reasonToStop(m_summary);
        if (!m_stop) continue;
        m_worker->askToStop();
        killTime = Clock::now() + stopGrace;
    }
    return {Cause::Stopped, ""};
}

void Supervisor::recoverFrom(const WorkerProcess::Ending& crash) {
    const WorkerProcess::Activity activity = m_worker->activity();
    const bool hadGpu = m_worker->hasGpu();
    if (!m_worker->isReady()) giveUpGpuIfFatal(crash);
    m_worker.reset();
    m_outputDisk.check();
    DiskWatch(m_ledger.inputRoot()).check();

    // A GPU that has broken down must not give way to the CPU in silence.
    if (activity.inputsAhead > 0 && hadGpu) m_settings.machineType = MachineType::Gpu;

    const CrashRecovery::Decision decision = m_recovery.after(crash, activity, m_job.summary().rows);
    if (decision.passedOver) m_ledger.fail(*decision.passedOver);
    m_job.log(decision.record);
    m_worker = startWorker(m_settings, m_job.store().dataFolder());
    m_worker->start(m_job.id(), decision.halvings, decision.suspects, m_whyNoGpu);
}

/// After a worker has died while it opened its device. One death may have come from outside.
void Supervisor::giveUpGpuIfFatal(const WorkerProcess::Ending& crash) {
    if (m_settings.machineType != MachineType::Automatic || !m_settings.gpus.empty()) return;
    if (!m_worker->isStuck() && ++m_deathsAtStart < 2) return;
    m_settings.machineType = MachineType::Cpu;
    m_whyNoGpu = m_worker->isStuck() ? crash.message
                                     : "No usable GPU: opening it causes a crash (" + crash.message + ").";
    m_job.log({Severity::Warning, "no_gpu", m_whyNoGpu + " The job runs on the CPU."});
}

std::optional<Outcome> Supervisor::requestToStop() const {
    const std::optional<JobState> request = m_job.request();
    if (request == JobState::Aborted) return abortedOutcome();
    if (request == JobState::Paused) return pausedOutcome();
    if (m_observer.isInterrupted && m_observer.isInterrupted())
        return Outcome{JobState::Interrupted, Cause::Interrupted,
                       "The job was interrupted. Resume it, or run the same command again."};
    return std::nullopt;
}

std::optional<Outcome> Supervisor::reasonToStop(const JobSummary& job) const {
    if (std::optional<Outcome> request = requestToStop()) return request;
    const double limit = m_settings.maxRuntimeSeconds;
    if (limit > 0 && job.budgetSeconds + m_unchargedSeconds >= limit)
        return Outcome{JobState::TimedOut, Cause::TimedOut};
    return tooManyFailures(job);
}

/// The share is of the whole job, so that it does not depend on the order or the chunks of its images.
std::optional<Outcome> Supervisor::tooManyFailures(const JobSummary& job) const {
    if (job.failedImages == 0 ||
        double(job.failedImages) / double(job.images) <= m_settings.maxImageFailureRate)
        return std::nullopt;
    return Outcome{JobState::Failed, Cause::TooManyFailures,
                   fmt::format("More than {:g}% of the job's {} failed. See failures.jsonl, then repair them "
                               "or raise --max-image-failure-rate, and restart the job.",
                               100 * m_settings.maxImageFailureRate, formatCount(job.images, "image"))};
}

/// The clock stands still while the machine sleeps. A wait that overran means the process was suspended.
void Supervisor::passTime(Clock::duration waited) {
    const Clock::time_point now = Clock::now();
    const Clock::duration suspended = std::max<Clock::duration>(waited - 4 * tick, {});
    const double seconds = Seconds(now - std::exchange(m_lastTick, now) - suspended).count();
    m_secondsInThisRun += seconds;
    // Tasks on other machines report their own time, and waiting for them costs none.
    if (m_settings.backend == Backend::Local) m_unchargedSeconds += seconds;
    if (!m_inhibitor && m_secondsInThisRun >= secondsBeforeStayingAwake)
        m_inhibitor.emplace("The job " + m_job.id() + " is running");
    if (m_secondsInThisRun - m_secondsAtLastReport < 1) return;
    m_secondsAtLastReport = m_secondsInThisRun;

    Transaction transaction(m_job.store().database());
    chargeTime();
    m_summary = m_job.summary();
    if (m_summary.machineSeconds >= m_nextSample) {
        m_job.sampleThroughput();
        m_nextSample = m_summary.machineSeconds * 1.005;  // A week makes under 2,000 samples.
    }
    transaction.commit();
    writeJobReport(m_job, m_summary);
    keepOutputResumable();
}

/// For a job that is killed and loses its data folder, as in a container. The copy takes longer the more
/// inputs there are, and so is made less often then.
void Supervisor::keepOutputResumable() {
    constexpr double usualPause = 10, leastPausePerCopyTime = 50;
    if (m_settings.backend != Backend::Local || m_secondsInThisRun < m_nextLedgerCopy) return;
    const Clock::time_point before = Clock::now();
    exportLedger(m_job);
    const double leastPause = leastPausePerCopyTime * Seconds(Clock::now() - before).count();
    m_nextLedgerCopy = m_secondsInThisRun + std::max(std::min(m_secondsInThisRun, usualPause), leastPause);
}

void Supervisor::chargeTime() {
    m_job.addMachineSeconds(m_unchargedSeconds);
    m_unchargedSeconds = 0;
}

void Supervisor::report(const JobSummary& job) {
    if (m_observer.log)
        for (const LogRecord& record : m_job.logs(m_lastLogId)) {
            m_observer.log(record);
            m_lastLogId = record.id;
        }
    if (m_observer.progress) m_observer.progress(job);
}

}  // namespace

Outcome pausedOutcome() {
    return {JobState::Paused, Cause::Paused, "The job is paused. Resume it, or run the same command again."};
}

Outcome abortedOutcome() {
    return {JobState::Aborted, Cause::Aborted, "The job was aborted. Restart it to do what is left."};
}

std::unique_ptr<WorkerProcess> startWorker(const JobSettings& settings,
                                           const std::filesystem::path& dataFolder) {
    if (settings.backend == Backend::Slurm) {
        requireSharedOutput(settings, dataFolder);
        requireSlurm(settings);
    }
    if (settings.backend != Backend::Local) return nullptr;
    if (settings.gpus.empty()) return std::make_unique<WorkerProcess>(dataFolder, settings.machineType);
    const MachineType type = settings.machineType == MachineType::Cpu ? MachineType::Cpu : MachineType::Gpu;
    return std::make_unique<WorkerProcess>(dataFolder, type, chooseGpus(settings.gpus).front());
}

JobSummary superviseMerge(const Claim& claim, const Manifest& manifest, const RunObserver& observer) {
    return Supervisor(claim, nullptr, observer).merge(manifest);
}

JobSummary supervise(const Claim& claim, JobInputs inputs, const std::vector<LogRecord>& notes,
                     std::unique_ptr<WorkerProcess> worker, const RunObserver& observer) {
    return Supervisor(claim, std::move(worker), observer).run(std::move(inputs), notes);
}

}  // namespace framemill::jobs
