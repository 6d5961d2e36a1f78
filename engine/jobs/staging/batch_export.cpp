#include <cctype>
#include <map>

#include <fmt/format.h>

#include "engine/base/archive.h"
#include "engine/base/files.h"
#include "engine/base/http.h"
#include "engine/base/sha256.h"
#include "engine/base/text.h"
#include "engine/jobs/staging.h"
#include "engine/jobs/staging/batches.h"
#include "engine/workflow/json.h"

namespace fs = std::filesystem;

namespace framemill::jobs {
namespace {

/// Changes when the file does.
std::string versionOf(const fs::path& file) {
    std::error_code missing;
    return fmt::format("{}:{}", sizeOfFile(file),
                       fs::last_write_time(file, missing).time_since_epoch().count());
}

std::string fileUrl(const fs::path& path) {
    return "file://" + percentEncodedPath(path.native());
}

/// Reuses the archive unless the part's files have changed.
NamedFile archiveOf(const JobStore& store, const Batch& batch, const BatchPart& part) {
    const FileLock lock = lockBatch(store, batch.id);
    const std::string name = part.name + ".tar.gz";
    const fs::path folder = batchFolder(store, batch.id), stamp = folder / (name + ".contents");
    std::string contents;
    for (const NamedFile& file : part.files) contents += file.name + '\0' + versionOf(file.path) + '\0';
    contents = sha256(contents);
    if (!pathExists(folder / name) || !pathExists(stamp) || readFile(stamp) != contents) {
        createFolders(folder);
        writeArchive(folder / name, part.files);
        replaceFile(stamp, contents);
    }
    // The archive's life is counted from its folder's time.
    std::error_code ignored;
    fs::last_write_time(folder, fs::file_time_type::clock::now(), ignored);
    return {name, folder / name};
}

/// A batch's files, which stay as they are while this lives.
struct OpenBatch {
    OpenBatch(JobStore& store, const std::string& id, const std::vector<std::string>& partNames,
              bool asArchives)
        : batch(getBatch(store, id)) {
        if (batch.isOutput()) lock = lockOutput(store, batch);
        parts = partsOf(store, batch, partNames);
        if (batch.isCompressed() && asArchives)
            for (BatchPart& part : parts) part.files = {archiveOf(store, batch, part)};
    }

    Batch batch;
    std::optional<FileLock> lock;
    std::vector<BatchPart> parts;
};

std::string describeFile(const BatchPart& part, const NamedFile& file) {
    std::string text;
    JsonWriter json(text);
    json.beginObject().key("download_url").string(fileUrl(file.path)).key("file_name").string(file.name);
    part.name.empty() ? json.key("part_name").null() : json.key("part_name").string(part.name);
    json.key("shard_id").null().key("content_type").string(part.contentType).key("nested_content_type");
    part.contentType == "archives" ? json.string("mixed") : json.null();
    json.endObject();
    return text;
}

/// `.export_log.jsonl`: which file of the target came from which batch, and in what version.
class ExportLog {
public:
    struct Entry {
        std::string batchId;
        std::string sourceVersion;
        std::string copyVersion;
    };

    explicit ExportLog(const fs::path& path) : m_file(path, File::Mode::Update) {
        const std::string text = readFile(path);
        m_bytes = int64_t(text.rfind('\n') + 1);  // A line that was cut off is written over.
        for (const std::string& line : split(std::string_view(text).substr(0, m_bytes), '\n')) read(line);
    }

    const Entry* find(const fs::path& copy) const {
        const auto found = m_entries.find(fileUrl(copy));
        return found == m_entries.end() ? nullptr : &found->second;
    }

    /// Needs no sync: a file that the log has lost is known again by its contents.
    void add(const fs::path& copy, const std::string& metadata, const Entry& entry) {
        std::string line;
        JsonWriter json(line);
        json.beginObject().key("file_metadata").raw(metadata).key("local_path").string(copy.native());
        json.key("local_url").string(fileUrl(copy)).key("batch_id").string(entry.batchId);
        json.key("source_version").string(entry.sourceVersion).key("copy_version").string(entry.copyVersion);
        json.endObject();
        m_file.write(m_bytes, line + '\n');
        m_bytes += std::ssize(line) + 1;
    }

private:
    /// Passes over a line that is damaged, or that Roboflow's tool wrote.
    void read(const std::string& line) try {
        const Value record = parseJson(line);
        const auto text = [&](const char* key) {
            return record.find(key) ? record.find(key)->asString() : std::string();
        };
        m_entries[text("local_url")] = {text("batch_id"), text("source_version"), text("copy_version")};
    } catch (const Error&) {
        return;
    }

    File m_file;
    int64_t m_bytes = 0;
    std::map<std::string, Entry> m_entries;
};

struct Copy {
    const BatchPart* part;
    NamedFile source;
    fs::path target;
};

/// A staged file's sidecar goes with it.
std::vector<Copy> copiesOf(const OpenBatch& open, const fs::path& target) {
    std::vector<Copy> copies;
    for (const BatchPart& part : open.parts)
        for (const NamedFile& file : part.files) {
            copies.push_back({&part, file, target / part.name / file.name});
            const NamedFile sidecar{file.name + ".json", file.path.native() + ".json"};
            if (!open.batch.isOutput() && pathExists(sidecar.path))
                copies.push_back({&part, sidecar, target / sidecar.name});
        }
    return copies;
}

/// Refuses to replace anything but an unedited copy of the batch's own file.
bool isNeeded(const Copy& copy, const ExportLog& log, const BatchExport& request) {
    const fs::path& source = copy.source.path;
    if (!pathExists(source))
        throw Refusal(source.string() + " has gone since it was staged. Put it back, or stage a new batch.");
    if (!pathExists(copy.target)) return true;
    if (fs::equivalent(source, copy.target)) return false;
    if (request.overridesExisting) return true;
    if (const ExportLog::Entry* entry = log.find(copy.target); entry && entry->batchId == request.batchId) {
        if (entry->sourceVersion == versionOf(source)) return false;
        if (entry->copyVersion == versionOf(copy.target)) return true;
    }
    if (sizeOfFile(source) == sizeOfFile(copy.target) && sha256OfFile(source) == sha256OfFile(copy.target))
        return false;
    throw Refusal(copy.target.string() +
                  " is in the way. Choose another --target-dir, or pass --override-existing to replace it.");
}

void copyWhole(const fs::path& from, const fs::path& to) {
    createFolders(to.parent_path());
    const fs::path temporary = to.parent_path() / ".export.partial";
    try {
        const File copy(temporary, File::Mode::Replace);
        copy.copy(0, File(from, File::Mode::Read), 0, sizeOfFile(from));
        copy.sync();
        // Rows read a still's modification time, so a copy gives the same rows only if it keeps that.
        std::error_code unsupported;
        fs::last_write_time(temporary, fs::last_write_time(from), unsupported);
        moveFile(temporary, to);
    } catch (const StorageError&) {
        removePath(temporary);
        throw;
    }
}

}  // namespace

std::vector<std::string> listBatchContent(JobStore& store, const std::string& id,
                                          const std::vector<std::string>& partNames) {
    const OpenBatch open(store, id, partNames, true);
    std::vector<std::string> records;
    for (const BatchPart& part : open.parts)
        for (const NamedFile& file : part.files) records.push_back(describeFile(part, file));
    return records;
}

BatchExportReport exportBatch(JobStore& store, const BatchExport& request,
                              const std::function<void(int64_t, int64_t)>& progress) {
    const OpenBatch open(store, request.batchId, request.partNames, request.keepsArchives);
    const fs::path target = fs::weakly_canonical(fs::absolute(request.target));
    const fs::path logFile = target / ".export_log.jsonl";
    createFolders(target);
    const std::optional<FileLock> lock = FileLock::acquire(logFile, std::chrono::seconds(30));
    if (!lock) throw Refusal("Another command is still exporting to " + target.string() + ". Wait for it.");
    ExportLog log(logFile);

    std::vector<Copy> copies = copiesOf(open, target);
    BatchExportReport report;
    report.alreadyThere =
        int64_t(std::erase_if(copies, [&](const Copy& copy) { return !isNeeded(copy, log, request); }));
    for (const Copy& copy : copies) {
        const std::string version = versionOf(copy.source.path);
        copyWhole(copy.source.path, copy.target);
        log.add(copy.target, describeFile(*copy.part, copy.source),
                {request.batchId, version, versionOf(copy.target)});
        ++report.copied;
        if (progress) progress(report.copied, std::ssize(copies));
    }
    return report;
}

}  // namespace framemill::jobs
