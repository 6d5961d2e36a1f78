#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/jobs/job.h"
#include "engine/jobs/job_settings.h"

namespace framemill::jobs {

class Database;

/// The jobs of one data folder: the one source of truth, and the only channel between the window, the
/// command line and running jobs. A connection, for one thread at a time. Throws StorageError, and Refusal
/// for an id that is no job's. To start and stop jobs, see jobs.h.
class JobStore {
public:
    /// Creates or updates the store. Throws Refusal for a network file system, or a store from a newer
    /// release.
    explicit JobStore(std::filesystem::path dataFolder);
    JobStore(const JobStore&) = delete;
    ~JobStore();

    const std::filesystem::path& dataFolder() const { return m_dataFolder; }

    /// Newest first. A job whose process has died is `Interrupted`.
    std::vector<JobSummary> list();
    std::optional<JobSummary> find(const std::string& id);
    JobSummary get(const std::string& id);

    JobSettings settingsOf(const std::string& id);
    Findings findingsOf(const std::string& id);
    /// Oldest first. A negative `limit` is none.
    std::vector<LogRecord> logsOf(const std::string& id, Severity least = Severity::Info, int64_t limit = -1);
    /// In the order of the results.
    void forEachFailureOf(const std::string& id, const std::function<void(const Failure&)>& visit);

    /// The ids of the queued jobs, in the order in which they will run.
    std::vector<std::string> queue();
    /// Gives a queued job the place of another, and shifts those between. Throws Refusal unless both are
    /// queued.
    void moveInQueue(const std::string& id, const std::string& placeOf);

    /// Records as interrupted the jobs whose process has died since the last call, and gives their ids.
    std::vector<std::string> recordDeaths();

    /// The first fault that SQLite finds in the file. It reads all of it.
    std::optional<std::string> findDamage();

    /// For the rest of this library.
    Database& database() { return *m_database; }

private:
    std::vector<JobSummary> select(const std::string& condition, std::string_view parameter);

    std::filesystem::path m_dataFolder;
    std::unique_ptr<Database> m_database;
};

/// Where a job's results go unless its settings say otherwise.
std::filesystem::path defaultOutput(const std::filesystem::path& dataFolder, const std::string& id);

}  // namespace framemill::jobs
