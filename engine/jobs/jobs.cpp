#include "engine/jobs/jobs.h"

#include "engine/base/os/interruption.h"
#include "engine/jobs/job_outline.h"
#include "engine/jobs/patience.h"
#include "engine/jobs/prepared_job.h"
#include "engine/jobs/runner/examination.h"
#include "engine/jobs/runner/export_stage.h"
#include "engine/jobs/runner/input_changes.h"
#include "engine/jobs/runner/notifier.h"
#include "engine/jobs/runner/queue.h"
#include "engine/jobs/runner/shards/attempt.h"
#include "engine/jobs/runner/shards/sharded_run.h"
#include "engine/jobs/runner/supervisor.h"
#include "engine/jobs/runner/worker/worker.h"
#include "engine/jobs/runner/worker/worker_protocol.h"
#include "engine/jobs/store/data_folder.h"
#include "engine/results/output_folder.h"

namespace fs = std::filesystem;

namespace framemill::jobs {
namespace {

/// In another process, so that this one never holds the GPU.
void requireMachine(const JobSettings& settings, const fs::path& dataFolder) {
    if (settings.backend == Backend::Local && settings.gpus.empty() &&
        settings.machineType != MachineType::Gpu)
        return;
    if (const auto worker = startWorker(settings, dataFolder)) worker->waitUntilReady();
}

/// The queue could only withdraw the manifest that the tasks use, and write one that nobody hears of.
void requireOwnScheduler(const JobSettings& settings) {
    if (settings.backend == Backend::External)
        throw Refusal("The job '" + settings.id +
                      "' was split for another scheduler. Go on with `framemill shard run` and `merge`, or "
                      "`split` again; or resume or restart it with --backend local or --backend slurm.");
}

[[noreturn]] void refuseInState(const JobSummary& job, const std::string& advice) {
    throw Refusal("The state of the job '" + job.id + "' is " + std::string(nameOf(job.state)) + ". " +
                  advice);
}

/// The store has the truth, and the next run writes the files again, so a missing disk is no obstacle.
void refreshOutput(JobRecord job) {
    try {
        const Claim claim = claimExisting(job);
        closeAbandonedRound(job);
        exportResults(job);
        writeJobReport(job, job.summary());
    } catch (const Error& error) {
        job.log({Severity::Info, error.cause().name(),
                 std::string("The output was not updated. ") + error.what()});
    }
}

void stopJob(JobStore& store, const std::string& id, const Outcome& outcome) {
    Transaction transaction(store.database());
    JobRecord job(store, id);
    const JobSummary summary = job.summary();
    if (summary.state == outcome.state) return;
    if (summary.state == JobState::Running || summary.state == JobState::Pausing) {
        if (job.request() != JobState::Aborted) job.requestStop(outcome.state);
        return transaction.commit();
    }
    if (beginsNewBudget(summary.state)) refuseInState(summary, "It has stopped already.");
    finishJob(job, outcome);
    transaction.commit();
    refreshOutput(job);
    startNotifier(store);
}

void queueAgain(JobStore& store, const std::string& id, const JobOverrides& overrides, bool isRestart) {
    JobRecord job(store, id);
    const JobSettings settings = overrides.appliedTo(job.settings());
    requireOwnScheduler(settings);
    awaitOutput(settings.output);
    const Examined examined = examine(settings, store.dataFolder());
    requireSameModels(job, examined.identity);
    requireSamePlaces(job, settings, examined.inputs);
    requireMachine(settings, store.dataFolder());
    {
        const FileLock lock = lockJob(store, id);
        Transaction transaction(store.database());
        job.setSettings(settings);
        if (isRestart) job.prepareRestart(true);
        job.enqueue();
        transaction.commit();
        refreshJobReport(store, id);
    }
    startQueue(store);
}

/// A job that is on its way to a stop is as good as stopped to whoever wants it to go on.
JobSummary settled(JobStore& store, const std::string& id) {
    const JobRecord job(store, id);
    const auto isInVain = [&] { return !job.request() || !suspensionOf(store, id).empty(); };
    while (true) {
        JobSummary summary = waitForJob(store, id, {.isInterrupted = isInVain});
        if (isActive(summary.state) && !summary.message.empty()) throw Refusal(summary.message);
        if (!isActive(summary.state) || !job.request()) return summary;
    }
}

}  // namespace

void requireInput(const fs::path& input) {
    const auto look = [input](const std::stop_token& /*stop*/) {
        if (!pathExists(input))
            throw Refusal("Cannot read the input " + input.string() + ": it does not exist. Check the path.");
    };
    readPatiently(input.string(), look, wasInterrupted);
}

void checkJob(const JobSettings& settings, const fs::path& dataFolder) {
    checkPlaces(settings);
    const PreparedJob compiled(settings, dataFolder);
}

JobSummary runJob(const fs::path& dataFolder, JobSettings settings, IfOutputExists existing,
                  const RunObserver& observer) {
    settings = checkedSettings(std::move(settings));
    awaitOutput(settings.output, observer.isInterrupted);
    auto worker = startWorker(settings, dataFolder);
    const std::optional<LogRecord> note =
        existing == IfOutputExists::Overwrite ? std::nullopt : keepEarlierTemplate(settings, dataFolder);
    Examined examined = examine(settings, dataFolder, observer.isInterrupted);
    if (note) examined.notes.push_back(*note);
    checkShapes(settings, examined.inputs);
    JobStore store(dataFolder);
    if (worker) worker->waitUntilReady(observer.isInterrupted);
    Claim claim = claimFor(store, std::move(settings), examined.identity, examined.inputs,
                           existing == IfOutputExists::Overwrite);
    claim.job.beginProcessing();
    return supervise(claim, std::move(examined.inputs), examined.notes, std::move(worker), observer);
}

std::string submitJob(JobStore& store, JobSettings settings, IfOutputExists existing) {
    settings = checkedSettings(std::move(settings));
    requireOwnScheduler(settings);
    awaitOutput(settings.output);
    if (existing != IfOutputExists::Overwrite) keepEarlierTemplate(settings, store.dataFolder());
    const Examined examined = examine(settings, store.dataFolder());
    checkShapes(settings, examined.inputs);
    const std::optional<JobSummary> same = store.find(settings.id);
    if (same && isActive(same->state) && same->input == settings.input &&
        (settings.output.empty() || settings.output == same->output) &&
        JobRecord(store, same->id).identity().hash == examined.identity.hash) {
        startQueue(store);
        return same->id;
    }
    requireMachine(settings, store.dataFolder());
    std::string id;
    {
        Claim claim = claimFor(store, std::move(settings), examined.identity, examined.inputs,
                               existing == IfOutputExists::Overwrite);
        takeInInputs(claim.job, examined.inputs, wasInterrupted);
        claim.job.enqueue();
        writeJobReport(claim.job, claim.job.summary());
        id = claim.job.id();
    }
    startQueue(store);
    return id;
}

void pauseJob(JobStore& store, const std::string& id) {
    const JobRecord job(store, id);
    if (job.settings().backend == Backend::External && !beginsNewBudget(job.summary().state))
        throw Refusal("The job '" + id +
                      "' was split for another scheduler. Stop its tasks there, or abort the job, which "
                      "stops them and keeps their work.");
    stopJob(store, id, pausedOutcome());
}

void abortJob(JobStore& store, const std::string& id) {
    stopJob(store, id, abortedOutcome());
}

void resumeJob(JobStore& store, const std::string& id, const JobOverrides& overrides) {
    const JobSummary job = settled(store, id);
    if (isActive(job.state)) return startQueue(store);
    if (beginsNewBudget(job.state))
        refuseInState(job, "Only a paused or interrupted job can be resumed. Restart this one.");
    queueAgain(store, id, overrides, false);
}

void restartJob(JobStore& store, const std::string& id, const JobOverrides& overrides) {
    const JobSummary job = settled(store, id);
    if (isActive(job.state)) refuseInState(job, "Pause or abort it first.");
    queueAgain(store, id, overrides, true);
}

void continueJob(JobStore& store, const std::string& id, const JobOverrides& overrides) {
    if (beginsNewBudget(store.get(id).state)) return restartJob(store, id, overrides);
    resumeJob(store, id, overrides);
}

void restartJobAfresh(JobStore& store, const std::string& id, const JobOverrides& overrides) {
    const JobSettings settings = overrides.appliedTo(JobRecord(store, id).settings());
    // Its folder may have been deleted, and the name taken by another job since.
    const results::OutputFolder output(settings.output);
    const std::optional<results::OutputFolder::Owner> owner = output.owner();
    const bool holdsOtherWork = owner ? owner->id != id : output.isInUse();
    submitJob(store, settings, holdsOtherWork ? IfOutputExists::ContinueOrRefuse : IfOutputExists::Overwrite);
}

void deleteJob(JobStore& store, const std::string& id) {
    const JobSummary job = settled(store, id);
    const FileLock lock = lockJob(store, id);
    JobRecord record(store, id);
    discardRounds(record);
    // The files go first, since on a full disk the store needs their room.
    releaseReserve(store.dataFolder());
    if (job.output == defaultOutput(store.dataFolder(), id)) results::OutputFolder(job.output).discard();
    record.remove();
    store.database().eraseLog();
}

void startQueue(JobStore& store) {
    if (!store.queue().empty() && !isQueueRunning(store))
        startDetached({framemillProgram(), queueArgument, fs::absolute(store.dataFolder())});
}

void reportWaitsTo(std::function<void(const std::string&)> listener) {
    setWaitListener(std::move(listener));
}

std::optional<int> runEngineProcess(std::span<char* const> arguments) {
    thisIsFramemill();
    if (arguments.size() == 5 && std::string_view(arguments[1]) == protocol::workerArgument)
        runWorker(arguments[2], MachineType(std::stoi(arguments[3])), arguments[4],
                  [&](const std::string& work) {
                      return work.starts_with('/') ? openAttemptRecords(work)
                                                   : openStoreRecords(arguments[2], work);
                  });
    if (arguments.size() == 3 && std::string_view(arguments[1]) == notifierArgument)
        return runNotifier(arguments[2]), 0;
    if (arguments.size() != 3 || std::string_view(arguments[1]) != queueArgument) return std::nullopt;
    runQueue(arguments[2]);
    return 0;
}

}  // namespace framemill::jobs
