#include "engine/jobs/runner/claim.h"

#include "engine/base/os/disk_watch.h"
#include "engine/base/random.h"
#include "engine/jobs/migrations/changed_results.h"
#include "engine/jobs/migrations/earlier_templates.h"
#include "engine/jobs/runner/export_stage.h"
#include "engine/jobs/runner/input_changes.h"
#include "engine/jobs/runner/shards/sharded_run.h"
#include "engine/jobs/runner/users_work.h"
#include "engine/jobs/store/ledger.h"
#include "engine/jobs/store/ledger_copy.h"
#include "engine/results/output_folder.h"

namespace fs = std::filesystem;
using namespace std::chrono_literals;

namespace framemill::jobs {
namespace {

bool owns(const JobRecord& job, const fs::path& folder) {
    return results::OutputFolder(folder).owner() == results::OutputFolder::Owner{job.id(), job.token()};
}

/// The job of this store whose output the folder is, or was moved or copied from.
std::optional<JobRecord> jobIn(JobStore& store, const results::OutputFolder& output) {
    const std::optional<results::OutputFolder::Owner> owner = output.owner();
    if (!owner || !store.find(owner->id)) return std::nullopt;
    JobRecord job(store, owner->id);
    return owns(job, output.path()) ? std::optional(job) : std::nullopt;
}

bool hasFolderElsewhere(const JobRecord& job, const results::OutputFolder& output) {
    const fs::path own = job.summary().output;
    return !isSamePlace(own, output.path()) && owns(job, own);
}

/// How the job differs from the one that is asked for; empty if it does not.
std::string difference(const JobRecord& job, const JobSettings& wanted, const JobIdentity& identity,
                       const JobInputs& inputs) {
    if (!wanted.id.empty() && wanted.id != job.id()) return "another id";
    if (job.identity().parts != identity.parts) return "another definition or other models";
    if (job.identity().hash != identity.hash)
        return "other parameters, model settings, frame rate or image options";
    const JobSummary summary = job.summary();
    if (isSamePlace(summary.input, wanted.input) || summary.inputs() == 0) return "";
    if (wanted.inputIsList && summary.input.filename() != wanted.input.filename())
        return "the files of another batch, or of an earlier one with this id";
    if (isGone(summary.input) && recognisesInputs(job, inputs)) return "";
    return "another input, " + summary.input.string();
}

[[noreturn]] void refuseOtherWork(const results::OutputFolder& output, const std::string& what) {
    throw Refusal(output.path().string() + " holds other work: " + what +
                  ". Choose another --output, or pass --overwrite to replace it.");
}

/// An unfinished job whose folder is missing may only have lost its disk for a while, and could never go on
/// without its records.
void protectUnfinished(JobStore& store, const JobSettings& settings) {
    const std::optional<JobSummary> holder = store.find(settings.id);
    if (!holder || holder->state == JobState::Done || holder->inputs() == 0) return;
    if (pathExists(results::OutputFolder(settings.output).ledgerCopy())) return;
    if (isSamePlace(holder->output, settings.output) && !owns(JobRecord(store, holder->id), holder->output))
        throw Refusal(
            "The job '" + holder->id + "' is unfinished, and its results are no longer in " +
            holder->output.string() +
            ". Plug their disk in, name their new place with --output, or pass --overwrite to start "
            "afresh.");
}

/// A job whose output folder was deleted gives way to the same command.
void freeId(JobStore& store, const JobSettings& settings) {
    const std::optional<JobSummary> holder = store.find(settings.id);
    if (!holder) return;
    if (!isSamePlace(holder->output, settings.output))
        throw Refusal("There is a job '" + settings.id + "' already, with its results in " +
                      holder->output.string() + ". Choose another --job-id, or delete that job.");
    JobRecord(store, settings.id).remove();
}

results::OutputFolder::Owner newOwner(const JobSettings& settings) {
    return {settings.id.empty() ? "job-" + randomName(12) : settings.id, randomName(16)};
}

FileLock lockOrRefuse(const JobStore& store, const results::OutputFolder& output) try {
    if (const std::optional<results::OutputFolder::Owner> owner = output.owner())
        if (const std::string suspension = suspensionOf(store, owner->id); !suspension.empty())
            throw Refusal(suspension);
    return output.lock();
} catch (const StorageError& error) {
    throw Refusal(error.what());
}

void requireSameWork(const JobRecord& job, const JobSettings& settings, const JobIdentity& identity,
                     const JobInputs& inputs) {
    const results::OutputFolder output(settings.output);
    upgradeIdentity(job, identity);
    if (const std::string what = difference(job, settings, identity, inputs); !what.empty())
        refuseOtherWork(output, "the job '" + output.owner().value_or(results::OutputFolder::Owner()).id +
                                    "', which has " + what);
    output.requireRows(Ledger(job).rowFile());
    requireSameFiles(job, inputs);
}

/// The job is forgotten again if `prepare` fails.
JobRecord createJob(JobStore& store, const JobSettings& settings, const JobIdentity& identity,
                    const std::string& token, const std::function<void(JobRecord&)>& prepare) {
    freeId(store, settings);
    JobRecord job = JobRecord::create(store, settings, identity, token);
    try {
        prepare(job);
    } catch (const Error&) {
        job.remove();
        throw;
    }
    return job;
}

/// A copy of an output folder, or one from another data folder, goes on as a job of its own.
JobRecord adoptFolder(JobStore& store, const JobSettings& settings, const JobIdentity& identity,
                      const JobInputs& inputs, const results::OutputFolder::Owner& owner) {
    const results::OutputFolder output(settings.output);
    return createJob(store, settings, identity, owner.token, [&](JobRecord& job) {
        if (!loadLedgerCopy(job, output.ledgerCopy()))
            refuseOtherWork(output, "results whose records are damaged, or of a later release");
        Ledger(job).recount();
        requireSameWork(job, settings, identity, inputs);
        job.setSettings(settings);
        job.prepareRestart(true);
        output.setOwner(owner);
    });
}

/// Only the folder's own records say which files its corrections and settings were for.
void keepUsersWorkInCopy(JobStore& store, const JobSettings& settings, const JobIdentity& identity,
                         const JobInputs& inputs, const results::OutputFolder::Owner& owner) {
    const results::OutputFolder output(settings.output);
    JobRecord copy = createJob(store, settings, identity, owner.token, [&](const JobRecord& job) {
        if (loadLedgerCopy(job, output.ledgerCopy())) keepUsersWork(job, inputs, output);
    });
    copy.remove();
}

}  // namespace

bool beginsNewBudget(JobState previous) {
    return !isActive(previous) && previous != JobState::Paused && previous != JobState::Interrupted;
}

FileLock lockJob(const JobStore& store, const std::string& id) {
    std::optional<FileLock> lock = FileLock::acquire(jobLockFile(store, id), 200ms);
    if (lock) return std::move(*lock);
    if (const std::string suspension = suspensionOf(store, id); !suspension.empty())
        throw Refusal(suspension);
    throw Refusal("The job '" + id + "' is already running. Wait for it, or pause or abort it.");
}

Claim claimFor(JobStore& store, JobSettings settings, const JobIdentity& identity, const JobInputs& inputs,
               bool overwrite) {
    const results::OutputFolder::Owner owner = newOwner(settings);
    if (settings.output.empty()) settings.output = defaultOutput(store.dataFolder(), owner.id);
    checkPlaces(settings);
    // Before the lock, which would create the folder where the disk was.
    if (!overwrite) protectUnfinished(store, settings);
    const results::OutputFolder output(settings.output);
    FileLock outputLock = lockOrRefuse(store, output);

    std::optional<JobRecord> previous = jobIn(store, output);
    if (previous && hasFolderElsewhere(*previous, output)) previous.reset();
    if (previous && !overwrite) {
        requireSameWork(*previous, settings, identity, inputs);
        const JobSummary summary = previous->summary();
        FileLock jobLock = lockJob(store, summary.id);
        settings.id = summary.id;
        if (settings.name.empty()) settings.name = summary.name;
        Transaction transaction(store.database());
        previous->setSettings(settings);
        previous->prepareRestart(beginsNewBudget(summary.state));
        transaction.commit();
        return {*previous, std::move(jobLock), std::move(outputLock)};
    }
    const bool isAdopted = !overwrite && output.isInUse();
    if (isAdopted && !pathExists(output.ledgerCopy()))
        refuseOtherWork(output, "results that belong to no job in " + store.dataFolder().string());

    settings.id = owner.id;
    FileLock jobLock = lockJob(store, owner.id);
    if (isAdopted)
        return {adoptFolder(store, settings, identity, inputs, owner), std::move(jobLock),
                std::move(outputLock)};
    if (previous) {
        keepUsersWork(*previous, inputs, output);
        discardRounds(*previous);
    } else if (hasUsersWork(output) && pathExists(output.ledgerCopy())) {
        keepUsersWorkInCopy(store, settings, identity, inputs, owner);
    }
    // The old job is forgotten before its files go, so that no record points to what is missing.
    Transaction transaction(store.database());
    if (previous) previous->remove();
    freeId(store, settings);
    JobRecord job = JobRecord::create(store, settings, identity, owner.token);
    transaction.commit();
    output.clear(setAsideLogOf(job));
    output.setOwner(owner);
    return {job, std::move(jobLock), std::move(outputLock)};
}

std::optional<LogRecord> keepEarlierTemplate(JobSettings& settings, const fs::path& dataFolder) {
    const results::OutputFolder output(settings.output.empty() ? defaultOutput(dataFolder, settings.id)
                                                               : settings.output);
    if (!output.hasOwner()) return std::nullopt;
    JobStore store(dataFolder);
    const std::optional<JobRecord> job = jobIn(store, output);
    if (!job || !isEarlierFormOfTemplate(job->settings().definition, settings.definition))
        return std::nullopt;
    settings.definition = job->settings().definition;
    return LogRecord{
        Severity::Warning, "earlier_template",
        "The job continues with the version of the template that it began with. The current version counts "
        "more exactly. To use that, choose another --output or pass --overwrite."};
}

void requireSameModels(const JobRecord& job, const JobIdentity& identity) {
    upgradeIdentity(job, identity);
    if (job.identity().hash != identity.hash)
        throw Refusal("A model of the job '" + job.id() +
                      "' has changed since the job began, so the rows would come from two models. Put the "
                      "old model back, or start a new job.");
}

void requireSamePlaces(const JobRecord& job, const JobSettings& settings, const JobInputs& inputs) {
    if (!owns(job, settings.output))
        throw Refusal("The results of the job '" + job.id() + "' are not in " + settings.output.string() +
                      ". Plug their disk in, or name their new place with --output.");
    if (const std::string what = difference(job, settings, job.identity(), inputs); !what.empty())
        throw Refusal("The job '" + job.id() + "' has " + what + ". Start a new job for other files.");
    if (const results::OutputFolder output(settings.output); !output.findRows(Ledger(job).rowFile())) {
        const FileLock lock = output.lock();
        output.requireRows(Ledger(job).rowFile());
    }
    requireSameFiles(job, inputs);
}

Claim claimExisting(const JobRecord& job) {
    const results::OutputFolder output(job.summary().output);
    awaitOutput(output.path());
    if (!owns(job, output.path())) throw DiskGone(output.path());
    FileLock outputLock = output.lock();
    return {job, lockJob(job.store(), job.id()), std::move(outputLock)};
}

}  // namespace framemill::jobs
