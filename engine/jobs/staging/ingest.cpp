#include <algorithm>
#include <map>

#include "engine/base/http.h"
#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/base/text_file.h"
#include "engine/base/units.h"
#include "engine/jobs/runner/notifier.h"
#include "engine/jobs/staging.h"
#include "engine/jobs/staging/batches.h"
#include "engine/jobs/store/batch_records.h"
#include "engine/jobs/store/outbox.h"
#include "engine/media/map_sidecars.h"
#include "engine/results/output_folder.h"
#include "engine/workflow/json.h"

namespace fs = std::filesystem;

namespace framemill::jobs {
namespace {

constexpr size_t mostNamesInNotification = 20'000;
/// Leaves room for an extension and a sidecar's within a file system's 255.
constexpr size_t longestName = 240;
constexpr int64_t gibibyte = 1 << 30;
constexpr int64_t largestList = gibibyte;
constexpr int64_t mostLines = 10'000'000;
constexpr std::string_view sidecarExtension = ".json";

using Files = std::map<std::string, fs::path>;

void writeFailures(JsonWriter& json, std::span<const IngestFailure> failures) {
    json.beginArray();
    for (const IngestFailure& failure : failures) {
        json.beginObject().key("type").string(failure.type).key("file_name").string(failure.fileName);
        json.key("reason").string(failure.reason).endObject();
    }
    json.endArray();
}

void writeIngestStatus(JsonWriter& json, const IngestReport& report) {
    json.key("type").string("ingest-status-notification-v1").key("success").boolean(report.failures.empty());
    json.key("error_details");
    if (report.failures.empty()) return void(json.null());
    const IngestFailure& first = report.failures.front();
    json.beginObject().key("type").string(first.type).key("reason");
    json.string(formatCount(std::ssize(report.failures), "file") + " failed. The first is " + first.fileName +
                ": " + first.reason);
    json.endObject();
}

void writeFilesStatus(JsonWriter& json, const IngestReport& report) {
    const auto cut = [](const auto& all) {
        return std::span(all).first(std::min(all.size(), mostNamesInNotification));
    };
    json.key("type").string("ingest-files-status-notification-v1");
    json.key("success").boolean(report.failures.empty()).key("ingested_files").beginArray();
    for (const std::string& name : cut(report.files)) json.string(name);
    writeFailures(json.endArray().key("failed_files"), cut(report.failures));
    json.key("content_truncated")
        .boolean(std::max(report.files.size(), report.failures.size()) > mostNamesInNotification);
}

/// An ingest that holds its batch's lock.
class OpenIngest {
public:
    OpenIngest(JobStore& store, Ingest ingest)
        : m_store(store), m_ingest(checked(std::move(ingest))), m_lock(lockBatch(store, m_ingest.batchId)) {
        report.id = m_ingest.id.empty() ? randomUuid() : m_ingest.id;
        const std::optional<Batch> batch = findBatch(store, m_ingest.batchId);
        if (!batch) {
            removePath(folder());  // A deleted namesake's downloads must not pass for this batch's.
            return;
        }
        if (batch->isOutput() || batch->contentType != contentTypeOf(m_ingest.kind))
            throw Refusal("The batch '" + batch->id + "' holds " +
                          (batch->isOutput() ? "a job's results" : batch->contentType) +
                          ". Choose another --batch-id.");
        for (BatchPart& part : partsOf(store, *batch))
            for (NamedFile& file : part.files) m_staged[file.name] = std::move(file.path);
    }

    media::MediaKind kind() const { return m_ingest.kind; }
    fs::path folder() const { return batchFolder(m_store, m_ingest.batchId); }

    /// The other file that has this name in the batch, if there is one.
    std::optional<fs::path> rivalOf(const std::string& name, const fs::path& path) const {
        const auto found = m_staged.find(name);
        if (found == m_staged.end() || found->second == path) return std::nullopt;
        return found->second;
    }

    /// Creates or renews the batch, and records the ingest as it stands.
    void record(bool isFinished) {
        Transaction transaction(m_store.database());
        BatchRecords batches(m_store);
        batches.renew(m_ingest.batchId, m_ingest.batchName, kind(), m_ingest.keepsBatch);
        batches.addIngest(m_ingest.batchId, {report.id, timeOfDay(), isFinished, std::ssize(report.files),
                                             report.failuresAsJson()});
        transaction.commit();
    }

    IngestReport finish(const Files& files) {
        for (const auto& [name, path] : files) report.files.push_back(name);
        Transaction transaction(m_store.database());
        record(true);
        BatchRecords(m_store).addFiles(m_ingest.batchId, files);
        if (m_ingest.notifiesOfIngest) notify(writeIngestStatus);
        if (m_ingest.notifiesOfFiles) notify(writeFilesStatus);
        transaction.commit();
        startNotifier(m_store);
        // So that a stopped job finds files that were added, or staged anew from another mount path.
        const Batch batch = getBatch(m_store, m_ingest.batchId);
        writeBatchInputs(m_store, batch, partsOf(m_store, batch).front());
        return std::move(report);
    }

    IngestReport report;

private:
    static Ingest checked(Ingest ingest) {
        const std::string& id = ingest.batchId;
        if (id.empty() || id.size() > 64 ||
            id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") != std::string::npos)
            throw Refusal("'" + id + "' cannot be a batch id. Use up to 64 characters of a-z, 0-9, _ and -.");
        return ingest;
    }

    void notify(void (*writeStatus)(JsonWriter&, const IngestReport&)) {
        std::string body;
        JsonWriter json(body);
        json.beginObject().key("type").string("roboflow-data-staging-notification-v1");
        json.key("event_id").string(randomUuid()).key("ingest_id").string(report.id);
        json.key("batch_id").string(m_ingest.batchId).key("shard_id").null();
        writeStatus(json.key("notification").beginObject(), report);
        json.endObject().endObject();
        Outbox(m_store).add(m_ingest.webhook, body);
    }

    JobStore& m_store;
    Ingest m_ingest;
    FileLock m_lock;
    Files m_staged;
};

std::vector<fs::path> subfoldersOf(const fs::path& folder) {
    std::vector<fs::path> subfolders;
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable))
        if (entry.is_directory(unreadable) && !entry.path().filename().string().starts_with('.') &&
            !fs::equivalent(entry.path(), folder, unreadable))
            subfolders.push_back(entry.path());
    return subfolders;
}

struct Reference {
    std::string name;
    std::string url;
};

/// The list holds signed URLs, so a downloaded one is not kept.
std::string downloadList(const std::string& url, OpenIngest& ingest, DownloadLimits limits,
                         const std::function<void(int64_t)>& progress) {
    if (!isSecureWebAddress(url)) throw Refusal("--references must be a local file or an https:// URL.");
    const Download list{url, ingest.folder() / "references.jsonl"};
    createFolders(ingest.folder());
    removePath(list.file);
    limits.bytes = largestList;
    if (const auto failure = downloadAll({&list, 1}, limits, progress).front())
        throw Refusal("Cannot download the references. " + failure->reason);
    std::string text = readTextFile(list.file, largestList >> 20);
    removePath(list.file);
    return text;
}

/// ", column 7," for a syntax error.
std::string columnOf(const Error& error) {
    const auto* syntax = dynamic_cast<const JsonSyntaxError*>(&error);
    return syntax ? ", column " + std::to_string(syntax->column()) + "," : "";
}

std::vector<Reference> parseReferences(std::string_view text) {
    if (std::ranges::count(text, '\n') > mostLines)
        throw Refusal(
            "The references have more than 10 million lines. Stage them in parts, under one --batch-id.");
    std::vector<Reference> references;
    int64_t number = 0;
    for (const std::string& line : split(text, '\n')) {
        ++number;
        if (trimmed(line).empty()) continue;
        try {
            const Value entry = parseJson(line);
            const Value *name = entry.find("name"), *url = entry.find("url");
            if (!name || !url) throw Refusal("");
            references.push_back({name->asString(), url->asString()});
        } catch (const Error& error) {
            throw Refusal(
                "Line " + std::to_string(number) + columnOf(error) +
                R"( of the references is not of the form {"name": "...", "url": "..."}. Correct it.)");
        }
    }
    if (references.empty()) throw Refusal("The references name no file. Add a line for each.");
    return references;
}

/// Whether it is one plain name, which can neither leave a folder nor be taken for a file of ours in it.
bool isSafeName(const std::string& name) {
    const auto isUnsafe = [](unsigned char byte) { return byte < ' ' || byte == '/' || byte == '\\'; };
    return !name.empty() && name.size() <= longestName && name[0] != '.' &&
           std::ranges::none_of(name, isUnsafe);
}

bool isSidecar(const std::string& name) {
    return name.ends_with(sidecarExtension) || media::namesMapSidecar(name);
}

/// A job tells images from videos by extension, so a file whose name has none that is known is given one.
std::string storedName(const std::string& name, media::MediaKind kind) {
    if (name.ends_with(sidecarExtension))
        return storedName(name.substr(0, name.size() - sidecarExtension.size()), kind)
            .append(sidecarExtension);
    if (media::mediaKindOf(name) || isSidecar(name)) return name;
    return name + (kind == media::MediaKind::Video ? ".untyped.mp4" : ".untyped.jpg");
}

std::optional<DownloadFailure> objectionTo(const Reference& reference, const fs::path& file,
                                           const OpenIngest& ingest) {
    const auto& [name, url] = reference;
    if (!isSafeName(name))
        return {{"unsafe-name-detected",
                 "Use a plain name of up to 240 bytes, with no slash and no dot at its start."}};
    if (!isWebAddress(url) || url.find('\0') != std::string::npos)
        return {{"unsafe-url-detected", "Use an https:// or http:// URL."}};
    if (media::mediaKindOf(name).value_or(ingest.kind()) != ingest.kind())
        return {{"wrong-content-type", "The batch holds " + contentTypeOf(ingest.kind()) + " only."}};
    if (ingest.rivalOf(name, file))
        return {{"duplicate-name", "The batch has a local file of this name. Use another."}};
    return std::nullopt;
}

}  // namespace

std::string IngestReport::failuresAsJson() const {
    std::string text;
    JsonWriter json(text);
    writeFailures(json, failures);
    return text;
}

IngestReport ingestFolder(JobStore& store, Ingest ingest, const fs::path& folder, bool isRecursive) {
    OpenIngest open(store, std::move(ingest));
    std::vector<fs::path> excluded = isRecursive ? std::vector<fs::path>() : subfoldersOf(folder);
    const std::string subfolderNote = excluded.empty()
                                          ? ""
                                          : "Passed over " + formatCount(std::ssize(excluded), "subfolder") +
                                                ": --recursive stages those too.";
    if (!isInside(folder, store.dataFolder())) excluded.push_back(store.dataFolder());
    media::InputListing listing;
    try {
        listing = media::listInputs(folder, excluded, {}, results::isMadeByAJob);
    } catch (const Refusal& refusal) {
        throw Refusal(std::string(trimmed(refusal.what() + (" " + subfolderNote))));
    }

    Files files;
    for (const media::InputFile& file : listing.files) {
        if (file.kind != open.kind()) continue;
        const fs::path path = listing.root / file.relativePath;
        if (const auto rival = open.rivalOf(file.relativePath, path); rival && pathExists(*rival))
            throw Refusal("The batch already has " + rival->string() + " as '" + file.relativePath +
                          "'. Rename " + path.string() + ", or stage a folder above both with --recursive.");
        files[file.relativePath] = path;
    }
    const std::string otherType = contentTypeOf(
        open.kind() == media::MediaKind::Image ? media::MediaKind::Video : media::MediaKind::Image);
    if (files.empty())
        throw Refusal(folder.string() + " has only " + otherType + ". Use create-batch-of-" + otherType +
                      ".");

    if (!subfolderNote.empty()) open.report.notes.push_back(subfolderNote);
    if (files.size() < listing.files.size())
        open.report.notes.push_back("Passed over its " + otherType + ": create-batch-of-" + otherType +
                                    " stages those.");
    for (const media::UnreadableFolder& unreadable : listing.unreadableFolders)
        open.report.failures.push_back({"unreadable-folder", unreadable.relativePath, unreadable.message});
    return open.finish(files);
}

IngestReport ingestReferences(JobStore& store, Ingest ingest, const std::string& references,
                              DownloadLimits limits, const std::function<void(int64_t, int64_t)>& progress) {
    if (limits.parallel < 1 || limits.parallel > 64)
        throw Refusal("--parallel-downloads must be from 1 to 64.");
    if (limits.attempts < 1) throw Refusal("--max-attempts must be at least 1.");
    if (limits.bytes <= 0) limits.bytes = ingest.kind == media::MediaKind::Video ? 64 * gibibyte : gibibyte;
    OpenIngest open(store, std::move(ingest));
    const bool isRemote = references.find("://") != std::string::npos;
    const std::vector<Reference> listed =
        parseReferences(isRemote ? downloadList(references, open, limits, [&](int64_t) { progress(0, 0); })
                                 : readTextFile(references, largestList >> 20));

    const fs::path folder = open.folder() / "files";
    std::vector<Download> downloads;
    std::vector<std::string> names;
    std::map<fs::path, const Reference*> claimed;
    for (const Reference& reference : listed) {
        const fs::path file =
            folder / (isSafeName(reference.name) ? storedName(reference.name, open.kind()) : "");
        std::optional<DownloadFailure> objection = objectionTo(reference, file, open);
        if (!objection && !claimed.emplace(file, &reference).second) {
            if (claimed[file]->url == reference.url) continue;
            objection = {"duplicate-name",
                         "An earlier line has this name and another URL. Use another name."};
        }
        if (objection) {
            open.report.failures.push_back({objection->type, reference.name, objection->reason});
            continue;
        }
        downloads.push_back({reference.url, file});
        names.push_back(reference.name);
    }

    // From here on the batch exists, and its downloads outlast an interruption.
    open.record(false);
    createFolders(folder);
    const auto failures =
        downloadAll(downloads, limits, [&](int64_t ended) { progress(ended, std::ssize(downloads)); });
    Files files;
    for (size_t i = 0; i < downloads.size(); ++i)
        if (failures[i])
            open.report.failures.push_back({failures[i]->type, names[i], failures[i]->reason});
        else if (!isSidecar(names[i]))
            files[names[i]] = downloads[i].file;
    return open.finish(files);
}

std::vector<std::string> listIngests(JobStore& store, const std::string& batchId) {
    std::vector<std::string> records;
    for (const IngestRecord& ingest : BatchRecords(store).ingestsOf(getBatch(store, batchId).id)) {
        const bool isFinished = ingest.isFinished, hasFailed = ingest.failures != "[]";
        JsonWriter json(records.emplace_back());
        json.beginObject().key("shard_id").string(ingest.id);
        json.key("status_name").string(!isFinished ? "unfinished" : hasFailed ? "failed" : "ingested");
        json.key("status_type").string(!isFinished ? "info" : hasFailed ? "error" : "success");
        json.key("event_timestamp").string(toIsoText({ingest.time}));
        json.key("shard_objects_count").integer(ingest.files);
        json.key("status_metadata")
            .beginObject()
            .key("failed_files")
            .raw(ingest.failures)
            .endObject()
            .endObject();
    }
    return records;
}

}  // namespace framemill::jobs
