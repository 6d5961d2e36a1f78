#include "engine/jobs/staging/batches.h"

#include <algorithm>
#include <map>

#include "engine/jobs/job_inputs.h"
#include "engine/jobs/runner/export_stage.h"
#include "engine/jobs/runner/notifier.h"
#include "engine/jobs/store/batch_records.h"
#include "engine/jobs/store/data_folder.h"
#include "engine/results/output_folder.h"

namespace fs = std::filesystem;
using namespace std::chrono_literals;

namespace framemill::jobs {
namespace {

constexpr const char* folderExtension = ".batch";

std::vector<NamedFile> filesBelow(const fs::path& folder, const fs::path& namedFrom) {
    std::vector<NamedFile> files;
    if (!pathExists(folder)) return files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder))
        if (entry.is_regular_file())
            files.push_back({entry.path().lexically_relative(namedFrom), entry.path()});
    std::ranges::sort(files, {}, &NamedFile::name);
    return files;
}

/// Saved images and videos lie in one folder, but a part has one type of content.
BatchPart savedPart(std::string name, const fs::path& folder, media::MediaKind kind) {
    BatchPart part{std::move(name), "Saved " + contentTypeOf(kind), contentTypeOf(kind),
                   filesBelow(folder, folder)};
    std::erase_if(part.files, [&](const NamedFile& file) {
        return media::mediaKindOf(file.path.filename().native()) != kind ||
               file.name.starts_with(results::replacedFilesFolder);
    });
    return part;
}

std::vector<BatchPart> outputParts(JobStore& store, const Batch& batch) {
    const JobSettings settings = store.settingsOf(batch.jobId);
    const results::OutputFolder output(settings.output);
    const fs::path images = output.savedImages();
    std::vector<NamedFile> files;
    if (batch.isCompressed()) files = filesBelow(images, output.path());
    for (const fs::path& file :
         {output.results(settings.aggregationFormat), output.failures(), output.doubts(), output.report()})
        if (pathExists(file)) files.push_back({file.filename(), file});
    std::ranges::sort(files, {}, &NamedFile::name);

    if (batch.isCompressed()) return {{"results", "The job's output folder", "archives", std::move(files)}};
    std::vector<BatchPart> parts{
        {"results", "Rows, failures and the job's report", "metadata", std::move(files)}};
    if (settings.saveImageOutputs)
        parts.push_back(savedPart(results::savedImagesFolder, images, media::MediaKind::Image));
    if (settings.saveVideo) parts.push_back(savedPart("video-outputs", images, media::MediaKind::Video));
    return parts;
}

fs::path batchLockFile(const JobStore& store, const std::string& id) {
    return store.dataFolder() / "locks" / (id + folderExtension);
}

/// The ids of the batches that share their files with this one, and its own.
std::vector<std::string> familyOf(const Batch& batch) {
    if (!batch.isOutput()) return {batch.id};
    return {outputBatchId(batch.jobId, processingStage), outputBatchId(batch.jobId, exportStage)};
}

std::optional<std::string> keptSiblingOf(JobStore& store, const Batch& batch) {
    if (!batch.isOutput()) return std::nullopt;
    for (const std::string& id : familyOf(batch))
        if (id != batch.id && BatchRecords(store).isOutputKept(batch.jobId, id)) return id;
    return std::nullopt;
}

/// Which unfinished jobs read which batches. A job that has failed, timed out or been aborted can be
/// restarted, and so is unfinished too. It reads the jobs again only when another connection has written.
class Readers {
public:
    explicit Readers(JobStore& store) : m_store(store) {}

    std::optional<std::string> anyOf(const Batch& batch) {
        if (const int64_t now = m_store.database().version(); std::exchange(m_version, now) != now) read();
        std::vector<fs::path> folders;
        for (const std::string& id : familyOf(batch)) folders.push_back(batchFolder(m_store, id));
        if (batch.isOutput()) folders.push_back(defaultOutput(m_store.dataFolder(), batch.jobId));
        for (const fs::path& folder : folders)
            for (const std::string& job : m_jobsByFolder[resolved(folder)])
                if (job != batch.jobId) return job;
        return std::nullopt;
    }

private:
    static fs::path resolved(const fs::path& path) {
        std::error_code error;
        const fs::path result = fs::weakly_canonical(path, error);
        return error ? path : result;
    }

    void read() {
        m_jobsByFolder.clear();
        for (const JobSummary& job : m_store.list()) {
            if (job.state == JobState::Done) continue;
            for (fs::path folder = resolved(job.input); folder.has_filename(); folder = folder.parent_path())
                m_jobsByFolder[folder].push_back(job.id);
        }
    }

    JobStore& m_store;
    std::optional<int64_t> m_version;
    /// A job is listed under its input and every folder above that.
    std::map<fs::path, std::vector<std::string>> m_jobsByFolder;
};

std::optional<std::string> reasonToStay(JobStore& store, const Batch& batch, Readers& readers) {
    if (const std::optional<std::string> sibling = keptSiblingOf(store, batch))
        return "Its files are also those of the kept batch '" + *sibling +
               "'. Stop keeping that batch first: keep-batch --undo -b " + *sibling;
    const bool isBeingMade = batch.isOutput() && store.get(batch.jobId).state != JobState::Done;
    if (const std::optional<std::string> job = isBeingMade ? batch.jobId : readers.anyOf(batch))
        return "The unfinished job '" + *job + "' needs it. Finish or delete that job first.";
    return std::nullopt;
}

/// Nothing if the user chose the folder.
std::optional<fs::path> resultsInDataFolder(JobStore& store, const Batch& batch) {
    fs::path folder = defaultOutput(store.dataFolder(), batch.jobId);
    if (!batch.isOutput() || store.get(batch.jobId).output != folder) return std::nullopt;
    return folder;
}

/// Gives the reason if the batch has to stay.
std::optional<std::string> tryToRemove(JobStore& store, const Batch& batch, Readers& readers) {
    std::vector<fs::path> lockFiles;
    for (const std::string& id : familyOf(batch)) lockFiles.push_back(batchLockFile(store, id));
    if (batch.isOutput()) lockFiles.push_back(jobLockFile(store, batch.jobId));
    // Looking before locking leaves a job that is about to run undisturbed.
    if (std::optional<std::string> reason = reasonToStay(store, batch, readers)) return reason;
    std::vector<std::optional<FileLock>> locks;
    for (const fs::path& file : lockFiles)
        if (!locks.emplace_back(FileLock::acquire(file, 200ms))) return "It is in use. Try again later.";
    const std::optional<Batch> latest = findBatch(store, batch.id);
    if (!latest) return std::nullopt;
    if (latest->expires != batch.expires || reasonToStay(store, batch, readers))
        return "It has just been used. Try again.";

    // The files go first, since on a full disk the store needs their room.
    releaseReserve(store.dataFolder());
    if (const std::optional<fs::path> folder = resultsInDataFolder(store, batch))
        results::OutputFolder(*folder).discard();
    for (const std::string& id : familyOf(batch)) removePath(batchFolder(store, id));
    BatchRecords(store).remove(batch);
    return std::nullopt;
}

void removeOrphanedFolders(JobStore& store) {
    std::error_code missing;
    for (const fs::path& folder : fs::directory_iterator(batchFolder(store, "").parent_path(), missing)) {
        const std::string id = folder.stem();
        if (folder.extension() != folderExtension || findBatch(store, id)) continue;
        const std::optional<FileLock> lock = FileLock::acquire(batchLockFile(store, id));
        if (lock && !findBatch(store, id)) removePath(folder);
    }
}

/// An archive is made again whenever it is asked for.
void expireArchive(JobStore& store, const Batch& batch) {
    const fs::path folder = batchFolder(store, batch.id);
    const auto isOld = [&] {
        std::error_code missing;
        const fs::file_time_type lastUse = fs::last_write_time(folder, missing);
        return !missing && fs::file_time_type::clock::now() - lastUse >= batchLifetime;
    };
    if (!isOld() || keptSiblingOf(store, batch) || BatchRecords(store).isOutputKept(batch.jobId, batch.id))
        return;
    const std::optional<FileLock> lock = FileLock::acquire(batchLockFile(store, batch.id));
    if (lock && isOld()) removePath(folder);
}

int64_t bytesBelow(const fs::path& folder) {
    int64_t bytes = 0;
    // A running job moves its files meanwhile.
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error))
        if (std::error_code gone; entry->is_regular_file(gone))
            bytes += std::max<int64_t>(sizeOfFile(entry->path()), 0);
    return bytes;
}

}  // namespace

std::vector<Batch> listBatches(JobStore& store) {
    return BatchRecords(store).list();
}

std::optional<Batch> findBatch(JobStore& store, const std::string& id) {
    return BatchRecords(store).find(id);
}

Batch getBatch(JobStore& store, const std::string& id) {
    std::optional<Batch> batch = findBatch(store, id);
    if (!batch)
        throw Refusal("There is no batch '" + id + "' in " + store.dataFolder().string() +
                      ", or it has expired. `framemill data-staging list-batches` lists those that exist.");
    return std::move(*batch);
}

std::vector<BatchPart> partsOf(JobStore& store, const Batch& batch, const std::vector<std::string>& names) {
    if (!batch.isOutput()) {
        if (!names.empty())
            throw Refusal("The batch '" + batch.id + "' has no parts. Leave out --part-name.");
        return {{.contentType = batch.contentType, .files = BatchRecords(store).filesOf(batch.id)}};
    }
    std::vector<BatchPart> parts = outputParts(store, batch);
    std::string known;
    for (const BatchPart& part : parts) known += (known.empty() ? "" : ", ") + part.name;
    for (const std::string& name : names)
        if (std::ranges::count(parts, name, &BatchPart::name) == 0)
            throw Refusal("The batch '" + batch.id + "' has no part '" + name + "'. It has: " + known + ".");
    if (!names.empty())
        std::erase_if(parts,
                      [&](const BatchPart& part) { return std::ranges::count(names, part.name) == 0; });
    return parts;
}

int64_t storedBytesOf(JobStore& store, const Batch& batch) {
    const std::optional<fs::path> results =
        batch.isCompressed() ? std::nullopt : resultsInDataFolder(store, batch);
    return bytesBelow(batchFolder(store, batch.id)) + (results ? bytesBelow(*results) : 0);
}

void keepBatch(JobStore& store, const std::string& id, bool isKept) {
    const FileLock lock = lockBatch(store, getBatch(store, id).id);
    BatchRecords(store).setKept(getBatch(store, id), isKept);
}

Deletion deleteBatch(JobStore& store, const std::string& id) {
    const Batch batch = getBatch(store, id);
    Deletion deletion{familyOf(batch), resultsInDataFolder(store, batch).value_or(fs::path())};
    Readers readers(store);
    if (const std::optional<std::string> reason = tryToRemove(store, batch, readers))
        throw Refusal("The batch '" + id + "' cannot be deleted. " + *reason);
    removeOrphanedFolders(store);
    return deletion;
}

void deleteJobWithBatches(JobStore& store, const std::string& jobId) {
    {
        const Batch output{.id = outputBatchId(jobId, processingStage), .jobId = store.get(jobId).id};
        // Keeps a new reader from being submitted meanwhile.
        const FileLock lock = lockBatch(store, output.id);
        if (const std::optional<std::string> reader = Readers(store).anyOf(output))
            throw Refusal("The job '" + jobId + "' cannot be deleted. The unfinished job '" + *reader +
                          "' needs its results. Finish or delete that job first.");
        deleteJob(store, jobId);
    }
    removeOrphanedFolders(store);
}

void expireBatches(JobStore& store) {
    Readers readers(store);
    for (const Batch& batch : listBatches(store))
        if (batch.isCompressed())
            expireArchive(store, batch);
        else if (batch.expires != 0 && batch.expires <= timeOfDay())
            tryToRemove(store, batch, readers);
    removeOrphanedFolders(store);
}

void catchUp(JobStore& store) {
    startNotifier(store);
    expireBatches(store);
    for (const std::string& id : store.recordDeaths()) refreshJobReport(store, id);
}

fs::path batchFolder(const JobStore& store, const std::string& id) {
    return store.dataFolder() / "staging" / (id + folderExtension);
}

fs::path writeBatchInputs(const JobStore& store, const Batch& batch, const BatchPart& part) {
    std::map<std::string, fs::path> files;
    for (const NamedFile& file : part.files) files[file.name] = file.path;
    fs::path list = batchFolder(store, batch.id) / (part.contentType + "-" + std::to_string(batch.created));
    createFolders(list.parent_path());
    writeInputList(list, files);
    return list;
}

FileLock lockBatch(const JobStore& store, const std::string& id) {
    std::optional<FileLock> lock = FileLock::acquire(batchLockFile(store, id), 30s);
    if (!lock) throw Refusal("Another command is still working on the batch '" + id + "'. Wait for it.");
    return std::move(*lock);
}

FileLock lockOutput(JobStore& store, const Batch& batch) {
    const JobRecord job(store, batch.jobId);
    const auto refuse = [&](const std::string& reason) {
        return Refusal("The batch '" + batch.id + "' is not ready: the job '" + job.id() + "' " + reason);
    };
    const auto requireStopped = [&] {
        const JobSummary summary = job.summary();
        if (isActive(summary.state))
            throw refuse("is still " + std::string(nameOf(summary.state)) +
                         ". Wait for it (show-job-details --wait), or pause it to get the rows that it has.");
        if (summary.cause == Cause::Killed)
            throw refuse("was killed. Resume it, or pause it to get its rows.");
    };
    requireStopped();
    std::optional<FileLock> lock = FileLock::acquire(jobLockFile(store, job.id()), 30s);
    if (!lock) throw refuse("is in use by another command. Wait for it.");
    requireStopped();
    const JobSettings settings = job.settings();
    const results::OutputFolder output(settings.output);
    if (output.owner() != results::OutputFolder::Owner{job.id(), job.token()} ||
        !pathExists(output.results(settings.aggregationFormat)))
        throw refuse("has no results in " + settings.output.string() +
                     ". Plug their disk in, or restart it.");
    return std::move(*lock);
}

}  // namespace framemill::jobs
