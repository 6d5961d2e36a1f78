#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/jobs/job.h"
#include "engine/jobs/job_settings.h"
#include "engine/jobs/job_store.h"
#include "engine/jobs/store/database.h"

namespace framemill::jobs {

/// The version of this Framemill.
std::string thisRelease();

/// Whoever holds this lock works on the job.
std::filesystem::path jobLockFile(const JobStore& store, const std::string& id);

/// If the process that works on the job is suspended, a message that names it; otherwise empty.
std::string suspensionOf(const JobStore& store, const std::string& id);

/// Holds what the tasks of the job with this token need and its output folder must not have. It goes with
/// the job.
std::filesystem::path secretsFolder(const std::filesystem::path& dataFolder, const std::string& token);

[[noreturn]] void throwUnknownJob(const JobStore& store, const std::string& id);

/// One job in a store, which must outlive it. Its inputs and rows are in a Ledger.
class JobRecord {
public:
    /// Throws Refusal if there is no such job.
    JobRecord(JobStore& store, std::string id);
    /// `settings.id` must be new. `token` is a random name that the output folder holds too.
    static JobRecord create(JobStore& store, const JobSettings& settings, const JobIdentity& identity,
                            const std::string& token);

    JobStore& store() const { return *m_store; }
    const std::string& id() const { return m_id; }
    /// The `job` column of the other tables.
    int64_t key() const { return m_key; }

    JobSummary summary() const { return m_store->get(m_id); }
    JobSettings settings() const;
    JobIdentity identity() const;
    std::string token() const;
    /// Oldest first. A negative `limit` is none.
    std::vector<LogRecord> logs(int64_t afterId = 0, Severity least = Severity::Info,
                                int64_t limit = -1) const;
    int64_t lastLogId() const;
    /// Those that still hold: each different text once, oldest first.
    std::vector<std::string> warnings(int64_t limit) const;
    /// Summed over workers, in the Workflow's order.
    std::vector<std::pair<std::string, double>> stepSeconds() const;
    std::vector<ThroughputSample> throughput() const;
    /// The state in which somebody has asked the running job to stop.
    std::optional<JobState> request() const;

    // What follows is for those who run and control jobs.

    void setSettings(const JobSettings& settings);
    void setIdentity(const JobIdentity& identity);
    void log(const LogRecord& record);
    /// As a run begins: what the last one said of the job as a whole is said again if it still holds.
    void outdateWarningsOfRun();
    /// Once the inputs are listed: what was said of those that are to be done anew no longer holds.
    void outdateWarningsOfInputs();
    /// The next run retries failed inputs, and has a new budget if `withNewBudget`.
    void prepareRestart(bool withNewBudget);
    bool retriesFailures() const;
    void enqueue();
    void beginProcessing();
    void setDevice(std::string_view machineType, std::string_view device, int workers);
    /// Charges the job and its budget.
    void addMachineSeconds(double seconds);
    void sampleThroughput();
    void requestStop(JobState state);
    void beginExport();
    /// Tells no webhook: see finishJob().
    void finish(const Outcome& outcome);
    /// With its secrets, and with its notifications that have been tried.
    void remove();

private:
    Database& database() const { return m_store->database(); }
    std::string column(const std::string& name) const;
    template <class... Values>
    void update(const std::string& assignments, const Values&... values);

    JobStore* m_store;
    std::string m_id;
    int64_t m_key;
};

}  // namespace framemill::jobs
