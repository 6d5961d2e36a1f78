#include "engine/jobs/job_store.h"

#include <algorithm>

#include "engine/base/os/file_lock.h"
#include "engine/jobs/store/data_folder.h"
#include "engine/jobs/store/ledger.h"
#include "engine/jobs/store/schema.h"

namespace framemill::jobs {
namespace {

/// The finished size is a sum of fractions, which need not come to the whole.
constexpr std::string_view summaryColumns =
    "id, name, state, cause, message, input, output, created, updated, processing_started, export_started, "
    "images, videos, skipped, finished_inputs, row_count, failed, failed_images, "
    "iif(finished_inputs > 0 AND finished_inputs = images + videos, 1, finished_size / max(total_size, 1)), "
    "machine_seconds, budget_seconds, machine_type, device, workers, peak_memory, peak_gpu_memory, "
    "added, moved, replaced, missing";

JobSummary readSummary(const Statement& row) {
    int column = 0;
    const auto text = [&] { return row.text(column++); };
    const auto integer = [&] { return row.integer(column++); };
    const auto real = [&] { return row.real(column++); };
    return {.id = text(),
            .name = text(),
            .state = jobStateNamed(text()),
            .cause = Cause::named(text()),
            .message = text(),
            .input = text(),
            .output = text(),
            .created = integer(),
            .updated = integer(),
            .processingStarted = integer(),
            .exportStarted = integer(),
            .images = integer(),
            .videos = integer(),
            .skipped = integer(),
            .finishedInputs = integer(),
            .rows = integer(),
            .failed = integer(),
            .failedImages = integer(),
            .progress = std::clamp(real(), 0.0, 1.0),
            .machineSeconds = real(),
            .budgetSeconds = real(),
            .machineType = text(),
            .device = text(),
            .workers = int(integer()),
            .peakMemory = integer(),
            .peakGpuMemory = integer(),
            .inputChanges = {integer(), integer(), integer(), integer()}};
}

bool claimsToRun(const JobSummary& job) {
    return job.state == JobState::Running || job.state == JobState::Pausing;
}

}  // namespace

JobStore::JobStore(std::filesystem::path dataFolder)
    : m_dataFolder(std::move(dataFolder)), m_database(std::make_unique<Database>(openStore(m_dataFolder))) {
    m_dataFolder = followDataFolder(*m_database, m_dataFolder);
    createFolders(m_dataFolder / "locks");
    keepReserve(m_dataFolder);
}

JobStore::~JobStore() = default;

std::vector<JobSummary> JobStore::select(const std::string& condition, std::string_view parameter) {
    const std::string sql = "SELECT " + std::string(summaryColumns) + " FROM jobs WHERE ";
    std::vector<JobSummary> jobs;
    for (Statement rows = database().query(sql + condition + " ORDER BY key DESC", parameter); rows.next();)
        jobs.push_back(readSummary(rows));
    for (JobSummary& job : jobs) {
        if (claimsToRun(job)) job.message = suspensionOf(*this, job.id);
        if (!claimsToRun(job) || FileLock::isHeld(jobLockFile(*this, job.id))) continue;
        // It may have ended in good order since it was read.
        if (Statement row = database().query(sql + "id = ?", job.id); row.next()) job = readSummary(row);
        if (!claimsToRun(job) || FileLock::isHeld(jobLockFile(*this, job.id))) continue;
        job.state = JobState::Interrupted;
        job.cause = Cause::Killed;
        job.message = "Its process ended without warning. Resume the job, or run the same command again.";
    }
    return jobs;
}

std::vector<JobSummary> JobStore::list() {
    return select("id != ?", "");
}

std::optional<JobSummary> JobStore::find(const std::string& id) {
    std::vector<JobSummary> jobs = select("id = ?", id);
    if (jobs.empty()) return std::nullopt;
    return std::move(jobs.front());
}

JobSummary JobStore::get(const std::string& id) {
    std::optional<JobSummary> job = find(id);
    if (!job) throwUnknownJob(*this, id);
    return std::move(*job);
}

JobSettings JobStore::settingsOf(const std::string& id) {
    return JobRecord(*this, id).settings();
}

Findings JobStore::findingsOf(const std::string& id) {
    return Ledger({*this, id}).findings();
}

std::vector<LogRecord> JobStore::logsOf(const std::string& id, Severity least, int64_t limit) {
    return JobRecord(*this, id).logs(0, least, limit);
}

void JobStore::forEachFailureOf(const std::string& id, const std::function<void(const Failure&)>& visit) {
    Ledger({*this, id}).forEachFailure(visit);
}

std::vector<std::string> JobStore::queue() {
    std::vector<std::string> ids;
    Statement rows = database().query("SELECT id FROM jobs WHERE state = 'queued' ORDER BY queued");
    while (rows.next()) ids.push_back(rows.text(0));
    return ids;
}

void JobStore::moveInQueue(const std::string& id, const std::string& placeOf) {
    Transaction transaction(database());
    std::vector<std::string> ids = queue();
    for (const std::string& named : {id, placeOf})
        if (std::ranges::count(ids, named) == 0)
            throw Refusal("The job '" + named + "' is not queued. Only jobs that wait can change places.");
    const auto place = std::ranges::find(ids, placeOf) - ids.begin();
    std::erase(ids, id);
    ids.insert(ids.begin() + place, id);
    for (const std::string& next : ids)
        database().run(
            "UPDATE jobs SET queued = (SELECT max(queued) + 1 FROM jobs), updated = ? WHERE id = ?",
            timeOfDay(), next);
    transaction.commit();
}

std::vector<std::string> JobStore::recordDeaths() {
    std::vector<std::string> ids;
    for (const JobSummary& job : select("state IN (?, 'pausing')", "running")) {
        if (claimsToRun(job)) continue;
        // Unless it has been taken up again meanwhile.
        Transaction transaction(database());
        if (find(job.id) != job || job.cause != Cause::Killed) continue;
        JobRecord(*this, job.id).finish({job.state, job.cause, job.message});
        transaction.commit();
        ids.push_back(job.id);
    }
    return ids;
}

std::optional<std::string> JobStore::findDamage() {
    Statement row = database().query("PRAGMA quick_check(1)");
    if (!row.next() || row.text(0) == "ok") return std::nullopt;
    return row.text(0);
}

std::filesystem::path defaultOutput(const std::filesystem::path& dataFolder, const std::string& id) {
    return dataFolder / "jobs" / id;
}

}  // namespace framemill::jobs
