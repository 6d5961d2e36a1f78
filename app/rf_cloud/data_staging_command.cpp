#include <algorithm>
#include <chrono>
#include <memory>

#include "app/commands.h"
#include "app/rf_cloud/rf_cloud_command.h"
#include "app/terminal.h"
#include "engine/base/os/interruption.h"
#include "engine/base/units.h"
#include "engine/jobs/staging.h"
#include "engine/workflow/json.h"

namespace fs = std::filesystem;

namespace framemill::app {
namespace {

constexpr int defaultPageSize = 100;
constexpr size_t mostFailuresShown = 10;

void addBatchId(Command& command, std::string& id) {
    command.option("--batch-id,-b", id, "The batch.").shownAs("ID").required();
}

void addPartNames(Command& command, std::vector<std::string>& names) {
    command.option("--part-name,-pn", names, "Only this part of a job's output batch. May repeat.")
        .shownAs("NAME");
}

/// Prints a line now and then. From now on, Ctrl-C makes it throw Stopped.
std::function<void(int64_t, int64_t)> fileProgress() {
    catchInterruptions();
    return [last = std::chrono::steady_clock::now()](int64_t done, int64_t total) mutable {
        if (wasInterrupted()) throw Stopped();
        const auto now = std::chrono::steady_clock::now();
        if (now - last < std::chrono::seconds(2) || total == 0) return;
        last = now;
        printError(formatCount(done) + " of " + formatCount(total, "file"));
    };
}

/// Leaves the object open.
void writeBatch(JsonWriter& json, jobs::JobStore& store, const jobs::Batch& batch) {
    json.beginObject().key("batch_id").string(batch.id).key("name").string(batch.name);
    json.key("batch_type").string(batch.type()).key("content_type").string(batch.contentType);
    json.key("created_at").string(toIsoText({batch.created})).key("expires_at");
    batch.expires != 0 ? json.string(toIsoText({batch.expires})) : json.null();
    batch.isOutput() ? json.key("job_id").string(batch.jobId) : json.key("job_id").null();
    json.key("stored_bytes").integer(jobs::storedBytesOf(store, batch));
}

std::string describeExpiry(const jobs::Batch& batch, const char* format) {
    return batch.expires != 0 ? formatTime(batch.expires, format) : "never";
}

struct Paging {
    std::optional<int> pages;
    std::optional<int> pageSize;
};

int printBatches(const Paging& paging, const CloudContext& context) {
    std::vector<jobs::Batch> batches = jobs::listBatches(context.store);
    const size_t total = batches.size();
    if (paging.pages || paging.pageSize || !context.asJson)
        batches.resize(
            std::min(total, size_t(paging.pages.value_or(1)) * paging.pageSize.value_or(defaultPageSize)));
    if (context.asJson) {
        std::vector<std::string> records;
        for (const jobs::Batch& batch : batches) {
            JsonWriter json(records.emplace_back());
            writeBatch(json, context.store, batch);
            json.endObject();
        }
        printJsonList(records);
        return 0;
    }
    Table table{{"ID", "Name", "Content", "Expiry", "Batch Type", "Stored"}};
    for (const jobs::Batch& batch : batches)
        table.push_back({batch.id, batch.name, batch.contentType, describeExpiry(batch, "%d/%m/%Y"),
                         std::string(batch.type()), formatBytes(jobs::storedBytesOf(context.store, batch))});
    batches.empty() ? printLine("No batches found") : printTable(table);
    if (batches.size() < total) printError("There are older batches: raise --pages.");
    return 0;
}

Command listBatchesCommand() {
    const auto paging = std::make_shared<Paging>();
    Command command =
        cloudCommand("list-batches", "List batches, newest first.",
                     [paging](const CloudContext& context) { return printBatches(*paging, context); });
    addCount(command, "--pages,-p", paging->pages, "How many pages to show. Default: 1, or all with --json.");
    addCount(command, "--page-size", paging->pageSize, "Default: 100.");
    return command;
}

int showBatch(const std::string& id, const CloudContext& context) {
    const jobs::Batch batch = jobs::getBatch(context.store, id);
    const std::vector<jobs::BatchPart> parts = jobs::partsOf(context.store, batch);
    const auto countOf = [&](const jobs::BatchPart& part) {
        return batch.isCompressed() ? std::min<int64_t>(1, std::ssize(part.files)) : std::ssize(part.files);
    };
    int64_t files = 0;
    for (const jobs::BatchPart& part : parts) files += countOf(part);

    if (context.asJson) {
        std::string text;
        JsonWriter json(text);
        writeBatch(json, context.store, batch);
        json.key("files_count").integer(files).key("parts").beginArray();
        for (const jobs::BatchPart& part : parts)
            if (batch.isOutput()) {
                json.beginObject().key("name").string(part.name).key("content_type").string(part.contentType);
                json.key("files_count").integer(countOf(part)).endObject();
            }
        json.endArray().endObject();
        printLine(text);
        return 0;
    }
    printLine("Staging Batch Overview [id=" + batch.id + "]");
    printTable({{"Name", batch.name},
                {"Type", std::string(batch.type())},
                {"Created At", formatTime(batch.created, "%d %b %Y")},
                {"Expiring At", describeExpiry(batch, "%d %b %Y")},
                {"Files Count", std::to_string(files)},
                {"Stored", formatBytes(jobs::storedBytesOf(context.store, batch))}});
    if (!batch.isOutput()) return 0;
    Table table{{}, {"Name", "Description", "Content Type", "Files Count"}};
    for (const jobs::BatchPart& part : parts)
        table.push_back({part.name, part.description, part.contentType, std::to_string(countOf(part))});
    printTable(table);
    return 0;
}

Command showBatchDetailsCommand() {
    const auto id = std::make_shared<std::string>();
    Command command = cloudCommand("show-batch-details", "Show a batch and its parts.",
                                   [id](const CloudContext& context) { return showBatch(*id, context); });
    addBatchId(command, *id);
    return command;
}

struct Listing {
    std::string id;
    std::vector<std::string> partNames;
    std::optional<int> limit;
    fs::path file;

    void addTo(Command& command) {
        addBatchId(command, id);
        command
            .option("--output-file,-o", file, "Write the list to this file as JSONL, instead of printing it.")
            .shownAs("FILE");
    }
};

Command listBatchContentCommand() {
    const auto listing = std::make_shared<Listing>();
    Command command =
        cloudCommand("list-batch-content", "List a batch's files.", [listing](const CloudContext& context) {
            std::vector<std::string> records =
                jobs::listBatchContent(context.store, listing->id, listing->partNames);
            if (listing->limit) records.resize(std::min(records.size(), size_t(*listing->limit)));
            printRecords(records, listing->file, context.asJson);
            return 0;
        });
    listing->addTo(command);
    addPartNames(command, listing->partNames);
    addCount(command, "--limit,-l", listing->limit, "At most this many files.");
    return command;
}

Command listIngestDetailsCommand() {
    const auto listing = std::make_shared<Listing>();
    Command command = cloudCommand(
        "list-ingest-details", "List the ingests into a batch, with their failures.",
        [listing](const CloudContext& context) {
            printRecords(jobs::listIngests(context.store, listing->id), listing->file, context.asJson);
            return 0;
        });
    listing->addTo(command);
    acceptUnused(command, "--page-size", "all are listed.");
    return command;
}

enum class DataSource { LocalDirectory, ReferencesFile, CloudStorage, Roboql };

struct Creation {
    jobs::Ingest ingest;
    DataSource source = DataSource::LocalDirectory;
    fs::path folder;
    bool isRecursive = false;
    std::string references;
    std::string bucketPath;
    std::string query;
    DownloadLimits limits;
    std::string notificationsUrl;
    std::vector<std::string> categories;

    std::string folderOption() const { return "--" + jobs::contentTypeOf(ingest.kind) + "-dir"; }
};

void refuseCloudSources(const Creation& creation) {
    if (creation.source == DataSource::Roboql || !creation.query.empty())
        throw Refusal(
            "RoboQL searches Roboflow's platform, which Framemill does not use. Download those images, "
            "and stage their folder with --images-dir.");
    const bool isBucket = creation.folder.string().find("://") != std::string::npos;
    if (creation.source == DataSource::CloudStorage || !creation.bucketPath.empty() || isBucket)
        throw Refusal(
            "Framemill does not list buckets. Mount the bucket (with rclone, for one) and pass " +
            creation.folderOption() +
            ", or list signed URLs in a file and pass --data-source references-file --references FILE.");
}

jobs::IngestReport runIngest(const Creation& creation, jobs::JobStore& store) {
    refuseCloudSources(creation);
    jobs::Ingest ingest = creation.ingest;
    ingest.webhook = jobs::Webhook::at(creation.notificationsUrl);
    ingest.notifiesOfIngest =
        creation.categories.empty() || std::ranges::count(creation.categories, "ingest-status") > 0;
    ingest.notifiesOfFiles = std::ranges::count(creation.categories, "files-status") > 0;
    if (creation.source == DataSource::ReferencesFile) {
        if (creation.references.empty()) throw Refusal("--data-source references-file needs --references.");
        return jobs::ingestReferences(store, ingest, creation.references, creation.limits, fileProgress());
    }
    if (creation.folder.empty())
        throw Refusal("Name a folder with " + creation.folderOption() +
                      ", or pass --data-source references-file --references FILE.");
    return jobs::ingestFolder(store, ingest, creation.folder, creation.isRecursive);
}

int createBatch(const Creation& creation, const CloudContext& context) {
    const jobs::IngestReport report = runIngest(creation, context.store);
    for (const std::string& note : report.notes) printError(note);
    if (context.asJson) {
        std::string text;
        JsonWriter json(text);
        json.beginObject().key("batch_id").string(creation.ingest.batchId).key("ingest_id").string(report.id);
        json.key("files_count")
            .integer(std::ssize(report.files))
            .key("failed_files")
            .raw(report.failuresAsJson());
        json.endObject();
        printLine(text);
    } else {
        if (creation.source == DataSource::ReferencesFile) printLine("Your ingest ID: " + report.id);
        printLine("Staged " + formatCount(std::ssize(report.files), "file") + " in the batch " +
                  creation.ingest.batchId + ".");
    }
    if (report.failures.empty()) return 0;
    for (size_t i = 0; i < std::min(report.failures.size(), mostFailuresShown); ++i)
        printError(report.failures[i].fileName + ": " + report.failures[i].reason);
    throw Refusal(
        formatCount(std::ssize(report.failures), "file") +
        " could not be staged. list-ingest-details names them, and the same command again retries them.");
}

Command createBatchCommand(media::MediaKind kind) {
    const auto options = std::make_shared<Creation>();
    jobs::Ingest& ingest = options->ingest;
    ingest.kind = kind;
    Command command =
        cloudCommand("create-batch-of-" + jobs::contentTypeOf(kind),
                     "Stage " + jobs::contentTypeOf(kind) + " in a new batch, or add them to one.",
                     [options](const CloudContext& context) { return createBatch(*options, context); });
    addBatchId(command, ingest.batchId);
    command.option("--batch-name,-bn", ingest.batchName, "A name to show for it.").shownAs("NAME");
    command.flag("--keep", ingest.keepsBatch, "Never let it expire.");
    command.choice(
        "--data-source,-ds", options->source,
        {{"local-directory", DataSource::LocalDirectory},
         {"references-file", DataSource::ReferencesFile},
         {"cloud-storage", DataSource::CloudStorage},
         {"roboql", DataSource::Roboql}},
        "Where the files come from. Default: local-directory. cloud-storage and roboql are not supported.");
    command
        .option(options->folderOption() + (kind == media::MediaKind::Video ? ",-v" : ""), options->folder,
                "The folder to stage. Its files stay where they are, and are not copied.")
        .shownAs("FOLDER");
    command.flag("--recursive", options->isRecursive, "Take its subfolders too.");
    command
        .option("--references,-r", options->references,
                "JSONL with the name and url of each file to download.")
        .shownAs("FILE|URL");
    command.option("--parallel-downloads", options->limits.parallel, "Default: 8.").shownAs("N");
    command.option("--max-attempts", options->limits.attempts, "How often to try each download. Default: 5.")
        .shownAs("N");
    command.custom(
        "--max-file-size", "SIZE", "The largest file to download. Default: 1G for images, 64G for videos.",
        [&limits = options->limits](const std::string& text) { limits.bytes = parseByteSize(text); });
    command.option("--ingest-id,-i", ingest.id, "An id for this ingest. Default: a new one.").shownAs("ID");
    command.option("--notifications-url", options->notificationsUrl, "A webhook to tell when it ends.")
        .shownAs("URL");
    command
        .custom("--notification-category", "ingest-status|files-status",
                "Which events the webhook is told of. Default: ingest-status. May repeat.",
                [&categories = options->categories](const std::string& text) {
                    if (text != "ingest-status" && text != "files-status")
                        refuseValue(text, "ingest-status or files-status");
                    categories.push_back(text);
                })
        .repeats = true;
    command.option("--bucket-path,-bp", options->bucketPath,
                   "Not supported. The error message says what to do instead.");
    if (kind == media::MediaKind::Image)
        command.option("--query,-q", options->query,
                       "Not supported. The error message says what to do instead.");
    return command;
}

int runExport(const jobs::BatchExport& request, const CloudContext& context) {
    const jobs::BatchExportReport report = jobs::exportBatch(context.store, request, fileProgress());
    std::string text;
    if (context.asJson) {
        JsonWriter json(text);
        json.beginObject()
            .key("copied")
            .integer(report.copied)
            .key("already_there")
            .integer(report.alreadyThere);
        json.endObject();
    } else {
        text = "Exported " + formatCount(report.copied, "file") + " to " + request.target.string();
        text +=
            report.alreadyThere > 0 ? ", which had " + formatCount(report.alreadyThere) + " already." : ".";
    }
    printLine(text);
    return 0;
}

Command exportBatchCommand() {
    const auto request = std::make_shared<jobs::BatchExport>();
    Command command =
        cloudCommand("export-batch", "Copy a batch's files to a folder.",
                     [request](const CloudContext& context) { return runExport(*request, context); });
    addBatchId(command, request->batchId);
    command
        .option("--target-dir,-t", request->target,
                "The folder to copy to. Each part of the batch gets a subfolder.")
        .shownAs("FOLDER")
        .required();
    addPartNames(command, request->partNames);
    command.flag("--override-existing", request->overridesExisting,
                 "Replace files that are already in the folder.");
    command.flag("--no-override-existing", request->overridesExisting, "The default.", false);
    command.flag("--keep-archives", request->keepsArchives, "Give an export batch as .tar.gz, not unpacked.");
    return command;
}

struct Keeping {
    std::string id;
    bool isKept = true;
};

Command keepBatchCommand() {
    const auto keeping = std::make_shared<Keeping>();
    Command command =
        cloudCommand("keep-batch", "Never let a batch expire.", [keeping](const CloudContext& context) {
            jobs::keepBatch(context.store, keeping->id, keeping->isKept);
            return showBatch(keeping->id, context);
        });
    addBatchId(command, keeping->id);
    command.flag("--undo", keeping->isKept, "Let the batch expire again.", false);
    return command;
}

std::string describeDeletion(const jobs::Deletion& deletion) {
    const std::vector<std::string>& ids = deletion.batchIds;
    if (ids.size() == 1) return "Deleted the batch " + ids.front() + ".";
    return "Deleted the batches " + ids.front() + " and " + ids.back() +
           (deletion.results.empty() ? ". The job's --output folder stays."
                                     : ", and the job's results in " + deletion.results.string() + ".");
}

std::string deletionAsJson(const jobs::Deletion& deletion) {
    std::string text;
    JsonWriter json(text);
    json.beginObject().key("status").string("ok").key("deleted_batches").beginArray();
    for (const std::string& id : deletion.batchIds) json.string(id);
    json.endArray().key("deleted_results");
    deletion.results.empty() ? json.null() : json.string(deletion.results.native());
    json.endObject();
    return text;
}

Command deleteBatchCommand() {
    const auto id = std::make_shared<std::string>();
    Command command =
        cloudCommand("delete-batch",
                     "Delete a batch. A job's two output batches are deleted together. Your own files stay.",
                     [id](const CloudContext& context) {
                         const jobs::Deletion deletion = jobs::deleteBatch(context.store, *id);
                         printLine(context.asJson ? deletionAsJson(deletion) : describeDeletion(deletion));
                         return 0;
                     });
    addBatchId(command, *id);
    return command;
}

}  // namespace

Command dataStagingCommand() {
    Command command("data-staging", "Stage files in batches and export results, with Roboflow's commands.");
    command.subcommands = {
        createBatchCommand(media::MediaKind::Image),
        createBatchCommand(media::MediaKind::Video),
        listBatchesCommand(),
        showBatchDetailsCommand(),
        listBatchContentCommand(),
        listIngestDetailsCommand(),
        exportBatchCommand(),
        keepBatchCommand(),
        deleteBatchCommand(),
    };
    return command;
}

}  // namespace framemill::app
