#include "engine/jobs/staging/batches.h"

#include <algorithm>

#include "engine/jobs/job_inputs.h"
#include "engine/jobs/runner/notifier.h"
#include "engine/jobs/store/batch_records.h"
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
        return media::mediaKindOf(file.path.filename().native()) != kind;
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
         {output.results(settings.aggregationFormat), output.failures(), output.report()})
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

/// A job that has failed, timed out or been aborted can be restarted, and so is unfinished too.
std::optional<std::string> unfinishedJobThatReads(JobStore& store, const Batch& batch) {
    std::vector<fs::path> folders;
    for (const std::string& id : familyOf(batch)) folders.push_back(batchFolder(store, id));
    if (batch.isOutput()) folders.push_back(defaultOutput(store.dataFolder(), batch.jobId));
    for (const JobSummary& job : store.list()) {
        const auto holdsInput = [&](const fs::path& folder) { return isInside(job.input, folder); };
        if (job.state != JobState::Done && job.id != batch.jobId && std::ranges::any_of(folders, holdsInput))
            return job.id;
    }
    return std::nullopt;
}

std::optional<std::string> reasonToStay(JobStore& store, const Batch& batch) {
    if (const std::optional<std::string> sibling = keptSiblingOf(store, batch))
        return "Its files are also those of the kept batch '" + *sibling +
               "'. End that first: keep-batch --undo -b " + *sibling;
    const bool isBeingMade = batch.isOutput() && store.get(batch.jobId).state != JobState::Done;
    if (const std::optional<std::string> job =
            isBeingMade ? batch.jobId : unfinishedJobThatReads(store, batch))
        return "The unfinished job '" + *job + "' needs it. Finish or delete that job first.";
    return std::nullopt;
}

/// Nothing if the user chose the folder.
std::optional<fs::path> resultsInDataFolder(JobStore& store, const Batch& batch) {
    fs::path folder = defaultOutput(store.dataFolder(), batch.jobId);
    if (!batch.isOutput() || store.get(batch.jobId).output != folder) return std::nullopt;
    return folder;
}

/// Gives the reason if the batch has to stay. Its own folder is left to removeOrphanedFolders().
std::optional<std::string> tryToRemove(JobStore& store, const Batch& batch) {
    std::vector<fs::path> lockFiles;
    for (const std::string& id : familyOf(batch)) lockFiles.push_back(batchLockFile(store, id));
    if (batch.isOutput()) lockFiles.push_back(jobLockFile(store, batch.jobId));
    // Looking before locking leaves a job that is about to run undisturbed.
    if (std::optional<std::string> reason = reasonToStay(store, batch)) return reason;
    std::vector<std::optional<FileLock>> locks;
    for (const fs::path& file : lockFiles)
        if (!locks.emplace_back(FileLock::acquire(file, 200ms))) return "It is in use. Try again later.";
    const std::optional<Batch> latest = findBatch(store, batch.id);
    if (!latest) return std::nullopt;
    if (latest->expires != batch.expires || reasonToStay(store, batch))
        return "It has just been used. Try again.";

    if (const std::optional<fs::path> folder = resultsInDataFolder(store, batch))
        results::OutputFolder(*folder).discard();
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
                      ", or it has expired. `framemill data-staging list-batches` shows those that are.");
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

void keepBatch(JobStore& store, const std::string& id, bool isKept) {
    const FileLock lock = lockBatch(store, getBatch(store, id).id);
    BatchRecords(store).setKept(getBatch(store, id), isKept);
}

Deletion deleteBatch(JobStore& store, const std::string& id) {
    const Batch batch = getBatch(store, id);
    Deletion deletion{familyOf(batch), resultsInDataFolder(store, batch).value_or(fs::path())};
    if (const std::optional<std::string> reason = tryToRemove(store, batch))
        throw Refusal("The batch '" + id + "' cannot be deleted. " + *reason);
    removeOrphanedFolders(store);
    return deletion;
}

void deleteJobWithBatches(JobStore& store, const std::string& jobId) {
    {
        const Batch output{.id = outputBatchId(jobId, processingStage), .jobId = store.get(jobId).id};
        // Keeps a new reader from being submitted meanwhile.
        const FileLock lock = lockBatch(store, output.id);
        if (const std::optional<std::string> reader = unfinishedJobThatReads(store, output))
            throw Refusal("The job '" + jobId + "' cannot be deleted. The unfinished job '" + *reader +
                          "' needs its results. Finish or delete that job first.");
        deleteJob(store, jobId);
    }
    removeOrphanedFolders(store);
}

void expireBatches(JobStore& store) {
    for (const Batch& batch : listBatches(store))
        if (batch.expires != 0 && batch.expires <= timeOfDay()) tryToRemove(store, batch);
    removeOrphanedFolders(store);
}

void catchUp(JobStore& store) {
    startNotifier(store);
    expireBatches(store);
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
            throw refuse("is " + std::string(nameOf(summary.state)) +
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
