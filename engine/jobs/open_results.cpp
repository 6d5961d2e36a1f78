#include <mutex>
#include <thread>

#include "engine/jobs/job_details.h"
#include "engine/jobs/store/ledger.h"
#include "engine/results/output_folder.h"
#include "engine/results/result_set.h"

namespace fs = std::filesystem;

namespace framemill::jobs {
namespace {

/// The connection that a ResultSet keeps, for all its threads.
struct SharedStore {
    explicit SharedStore(const fs::path& dataFolder) : store(dataFolder) {}

    JobStore store;
    std::mutex mutex;
};

std::optional<results::CommittedRows> readCommittedRows(const Ledger& ledger, const fs::path& output) {
    const Statement moment = ledger.holdMoment();
    const RowFileRecord record = ledger.rowFile();
    const std::optional<fs::path> found = results::OutputFolder(output).findRows(record);
    if (!found) return std::nullopt;
    results::CommittedRows rows{.outputFolder = output, .rowFile = *found, .end = record.bytes};
    if (rows.end > 0) rows.file.emplace(rows.rowFile, File::Mode::Read);
    ledger.forEachSpan([&runs = rows.runs](const Span& span) {
        if (runs.empty() || runs.back().offset + runs.back().bytes != span.offset)
            runs.push_back({span.offset, 0});
        runs.back().bytes += span.bytes;
    });
    rows.isComplete = ledger.pendingAfter("", 1).empty();
    rows.inputRoot = ledger.inputRoot();
    return rows;
}

/// Nothing if the rows have been edited or removed. A job moves them as it starts and stops, hence the tries.
std::optional<results::CommittedRows> findCommittedRows(const JobRecord& job, const fs::path& output) {
    constexpr int mostTries = 5;
    for (int tries = 1; tries <= mostTries; ++tries) {
        try {
            const bool isActiveNow = isActive(job.summary().state);
            if (auto rows = readCommittedRows(Ledger(job), output); rows || !isActiveNow) return rows;
        } catch (const StorageError&) {
            if (tries == mostTries) throw;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    return std::nullopt;
}

/// `folder` is the job's output, or a copy of it, of whose rows the store knows nothing.
results::ResultSet openResultsOf(const std::shared_ptr<SharedStore>& shared, const JobRecord& job,
                                 const fs::path& folder) {
    const JobSettings settings = job.settings();
    std::error_code error;
    const bool isOriginal = folder == settings.output || fs::equivalent(folder, settings.output, error);
    std::optional<results::CommittedRows> rows;
    if (isOriginal) rows = findCommittedRows(job, settings.output);
    if (rows) {
        if (!settings.inputIsList) rows->input = settings.input;
        rows->bands = media::parseBands(settings.bands);
        rows->sourceOf = [shared, job](const std::string& path) {
            const std::scoped_lock lock(shared->mutex);
            return Ledger(job).sourceOf(path);
        };
        rows->fingerprintOf = [shared, job](const std::string& path) {
            const std::scoped_lock lock(shared->mutex);
            return Ledger(job).fingerprintOf(path);
        };
        rows->headerOf = [shared, job](const std::string& path) {
            const std::scoped_lock lock(shared->mutex);
            return Ledger(job).headerOf(path);
        };
        rows->doubts = [shared, job] {
            const std::scoped_lock lock(shared->mutex);
            return Ledger(job).doubts();
        };
        // A connection of its own, so that `visit` may ask for sources.
        rows->forEachFailure = [dataFolder = shared->store.dataFolder(), id = job.id()](const auto& visit) {
            JobStore(dataFolder).forEachFailureOf(id, visit);
        };
    }
    results::ResultSet set = rows ? results::ResultSet(std::move(*rows)) : results::ResultSet(folder);
    set.setWorkflow(settings.definition, settings.parameters);
    return set;
}

results::ResultSet openJobById(const std::shared_ptr<SharedStore>& shared, const std::string& id) {
    const JobRecord job(shared->store, id);
    const results::OutputFolder output(job.settings().output);
    if (const auto owner = output.owner(); owner && owner->id != id)
        throw Refusal(output.path().string() + " now holds the results of the job '" + owner->id +
                      "'. If those of '" + id + "' were moved, name their folder instead.");
    return openResultsOf(shared, job, output.path());
}

results::ResultSet openOutputFolder(const std::shared_ptr<SharedStore>& shared, const fs::path& folder) {
    const auto owner = results::OutputFolder(folder).owner();
    if (owner && shared && shared->store.find(owner->id))
        if (const JobRecord job(shared->store, owner->id); job.token() == owner->token)
            return openResultsOf(shared, job, folder);
    return results::ResultSet(folder);
}

results::ResultSet openJobOrPath(const fs::path& dataFolder, const std::string& jobOrPath) {
    std::shared_ptr<SharedStore> shared;
    if (pathExists(dataFolder)) shared = std::make_shared<SharedStore>(dataFolder);
    const fs::path path = jobOrPath.empty() ? fs::path() : fs::absolute(jobOrPath).lexically_normal();
    if (shared && !results::OutputFolder(path).owner() && shared->store.find(jobOrPath))
        return openJobById(shared, jobOrPath);

    std::error_code error;
    const results::OutputFolder parent(path.parent_path());
    if (fs::is_directory(path, error))
        return openOutputFolder(shared, path.has_filename() ? path : parent.path());
    if (path == parent.results(AggregationFormat::Csv) && pathExists(path))
        return openOutputFolder(shared, parent.path());
    if (fs::is_regular_file(path, error)) return results::ResultSet(path);
    throw Refusal("'" + jobOrPath +
                  "' is neither a job nor an output folder. `framemill batch-processing list-jobs` lists "
                  "the jobs.");
}

}  // namespace

results::ResultSet openResults(const fs::path& dataFolder, const std::string& jobOrPath,
                               const fs::path& movedInput) {
    results::ResultSet set = openJobOrPath(dataFolder, jobOrPath);
    if (!movedInput.empty()) set.setMovedInput(movedInput);
    return set;
}

}  // namespace framemill::jobs
