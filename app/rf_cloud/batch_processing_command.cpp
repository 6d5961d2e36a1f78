#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "app/commands.h"
#include "app/job_display.h"
#include "app/job_options.h"
#include "app/rf_cloud/rf_cloud_command.h"
#include "app/terminal.h"
#include "engine/base/json.h"
#include "engine/base/units.h"
#include "engine/jobs/job_details.h"
#include "engine/jobs/staging.h"
#include "engine/workflow/json.h"

namespace framemill::app {
namespace {

constexpr size_t jobsOnAPage = 10;

void addJobId(Command& command, std::string& id) {
    command.option("--job-id,-j", id, "The job.").shownAs("ID").required();
}

void addWait(Command& command, bool& waits) {
    command.flag("--wait", waits, "Return once the job has stopped.");
}

/// Ctrl-C ends the waiting, and leaves the job alone.
jobs::JobSummary follow(jobs::JobStore& store, const std::string& id) {
    jobs::JobSummary job = jobs::waitForJob(store, id, ProgressDisplay().observer());
    if (jobs::isActive(job.state)) throw Stopped();
    return job;
}

/// The fields of job.json, then the batches and stages.
std::string describeAsJson(jobs::JobStore& store, const jobs::JobSummary& job) {
    const JsonDocument report(jobs::reportOf(store, job), JsonAuthor::Framemill);
    std::string text;
    JsonWriter json(text);
    json.beginObject();
    for (const Json member : report.root()) json.key(member.key()).raw(member.compact());
    json.key("input_batch").string(jobs::inputBatchOf(store.settingsOf(job.id))).key("stages").beginArray();
    for (const jobs::Stage& stage : jobs::stagesOf(store, job)) {
        json.beginObject().key("name").string(stage.name).key("state").string(jobs::nameOf(stage.state));
        json.key("output_batch").string(stage.outputBatch).key("progress").number(stage.progress);
        json.key("started_at");
        stage.started != 0 ? json.string(toIsoText({stage.started})) : json.null();
        json.key("tasks").beginObject().key("waiting").integer(stage.waitingTasks);
        json.key("running").integer(stage.runningTasks).key("succeeded").integer(stage.succeededTasks);
        json.key("failed").integer(stage.failedTasks).endObject().endObject();
    }
    json.endArray().endObject();
    return text;
}

/// Ends a command that has queued a job. After waiting, the exit status is that of `framemill run`.
int reportQueued(const CloudContext& context, const std::string& id, bool waits) {
    const jobs::JobSummary job = waits ? follow(context.store, id) : context.store.get(id);
    if (context.asJson)
        printLine(describeAsJson(context.store, job));
    else if (waits)
        printJobSummary(context.store, job);
    return waits ? jobs::exitStatusOf(job) : 0;
}

void printReply(const std::string& id, std::string_view state) {
    std::string text;
    JsonWriter json(text);
    json.beginObject().key("status").string("ok").key("job_id").string(id).key("state").string(state);
    json.endObject();
    text = indentJson(text);
    text.pop_back();
    printLine(text);
}

std::string lastNotification(const jobs::JobSummary& job) {
    if (!job.message.empty()) return job.message;
    return fmt::format("{} of {} finished, {}", formatCount(job.finishedInputs),
                       formatCount(job.inputs(), "input"), formatCount(job.rows, "row"));
}

int listJobs(std::optional<int> pages, const CloudContext& context) {
    jobs::startQueue(context.store);
    std::vector<jobs::JobSummary> jobs = context.store.list();
    const size_t total = jobs.size();
    if (pages || !context.asJson) jobs.resize(std::min(total, jobsOnAPage * pages.value_or(1)));
    if (context.asJson) {
        std::vector<std::string> reports;
        reports.reserve(jobs.size());
        for (const jobs::JobSummary& job : jobs) reports.push_back(jobs::reportOf(context.store, job));
        printJsonList(reports);
        return 0;
    }
    Table table{{"ID", "Name", "Stage", "Status", "Errors", "Notification"}};
    for (const jobs::JobSummary& job : jobs)
        table.push_back({job.id, job.name, std::string(job.stage()), std::string(jobs::nameOf(job.state)),
                         formatCount(job.failed), lastNotification(job)});
    jobs.empty() ? printLine("No jobs found") : printTable(table);
    if (jobs.size() < total)
        printError(formatCount(int64_t(total - jobs.size()), "older job") + " not shown: raise --max-pages.");
    return 0;
}

Command listJobsCommand() {
    const auto pages = std::make_shared<std::optional<int>>();
    Command command =
        cloudCommand("list-jobs", "List jobs, newest first.",
                     [pages](const CloudContext& context) { return listJobs(*pages, context); });
    addCount(command, "--max-pages,-p", *pages,
             "How many pages to show, of ten jobs each. Default: 1, or all with --json.");
    return command;
}

void printStage(const jobs::Stage& stage) {
    const int64_t finished = stage.succeededTasks + stage.failedTasks;
    printLine(fmt::format("\nStage: {0} [{0}]", stage.name));
    printTable({{"Output Batches", stage.outputBatch.empty() ? "deleted" : stage.outputBatch},
                {"Started At", stage.started != 0 ? formatTime(stage.started) : "-"},
                {"Status", std::string(jobs::nameOf(stage.state))},
                {"Downstream Tasks", fmt::format("waiting: {}, running: {}, finished: {}, total: {}",
                                                 stage.waitingTasks, stage.runningTasks, finished,
                                                 stage.waitingTasks + stage.runningTasks + finished)},
                {"Progress", fmt::format("{}%", int(100 * stage.progress))},
                {"Completed Tasks Status",
                 fmt::format("succeeded: {}, failed: {}", stage.succeededTasks, stage.failedTasks)}});
}

void printDetails(jobs::JobStore& store, const jobs::JobSummary& job) {
    const jobs::JobDetails details = jobs::readJobDetails(store, job.id);
    const std::string& batch = details.batchId;
    const double timeout = details.settings.maxRuntimeSeconds;
    printLine("Batch Job Overview [id=" + job.id + "]");
    printTable(
        {{"Name", job.name.empty() ? job.id : job.name},
         {"Last Notification", lastNotification(job)},
         {"Status", std::string(jobs::nameOf(job.state))},
         {"Progress", fmt::format("{} - {}", jobs::processingStage, jobs::exportStage)},
         {"Created At", formatTime(job.created)},
         {"Input", batch.empty() ? job.input.string() : "batch " + batch},
         {"Output", job.output.string()},
         {"Machine", job.device.empty() ? "-" : job.device + ", " + formatCount(job.workers, "worker")},
         {"Machine Time", formatDuration(job.machineSeconds)},
         {"Timeout", timeout > 0 ? formatDuration(timeout) : "none"}});
    for (const jobs::Stage& stage : details.stages) printStage(stage);

    Table errors;
    for (const jobs::FailureGroup& group : details.failureGroups)
        errors.push_back({formatCount(group.count), group.cause.name(), group.firstMessage});
    if (!errors.empty()) printLine("\nError Details");
    printTable(errors);
}

struct JobChoice {
    std::string id;
    bool waits = false;
};

Command showJobDetailsCommand() {
    const auto choice = std::make_shared<JobChoice>();
    Command command = cloudCommand(
        "show-job-details", "Show a job's state, stages and errors.", [choice](const CloudContext& context) {
            jobs::JobStore& store = context.store;
            jobs::startQueue(store);
            const jobs::JobSummary job = choice->waits ? follow(store, choice->id) : store.get(choice->id);
            context.asJson ? printLine(describeAsJson(store, job)) : printDetails(store, job);
            return choice->waits ? jobs::exitStatusOf(job) : 0;
        });
    addJobId(command, choice->id);
    addWait(command, choice->waits);
    return command;
}

struct Submission {
    JobOptions job{.mirrorsRoboflow = true};
    jobs::BatchInput input;
    std::string notificationsUrl;
    /// The workers that `--machine-size` stands for.
    int workersOfSize = 0;
    bool overwrite = false;
    bool waits = false;
};

int submit(const Submission& submission, const CloudContext& context) {
    jobs::JobSettings settings = submission.job.load(context);
    jobs::Webhook::at(submission.notificationsUrl).subscribeTo(settings);
    if (submission.workersOfSize != 0) printError("--machine-size is deprecated: use --workers-per-machine.");
    if (settings.workersPerMachine == 0) settings.workersPerMachine = submission.workersOfSize;
    const std::string id = jobs::submitBatchJob(
        context.store, submission.input, std::move(settings),
        submission.overwrite ? jobs::IfOutputExists::Overwrite : jobs::IfOutputExists::ContinueOrRefuse);
    if (!context.asJson) printLine("Triggered job with ID: " + id);
    return reportQueued(context, id, submission.waits);
}

Command processCommand(media::MediaKind kind) {
    const auto options = std::make_shared<Submission>();
    options->input.kind = kind;
    Command command =
        cloudCommand("process-" + jobs::contentTypeOf(kind) + "-with-workflow",
                     "Queue a job that runs a Workflow over a batch of " + jobs::contentTypeOf(kind) + ".",
                     [options](const CloudContext& context) { return submit(*options, context); });
    command.option("--batch-id,-b", options->input.batchId, "The batch to process.").shownAs("ID").required();
    command
        .option("--part-name,-p", options->input.partName,
                "If the batch is a job's output, the part of it to process.")
        .shownAs("NAME");
    options->job.addTo(command, {&jobs::JobSettings::input});
    command.at("--output").help = "A folder for the results. Default: one in the data folder.";
    command.flag("--no-save-image-outputs", options->job.settings.saveImageOutputs, "The default.", false);
    command.choice("--machine-size,-ms", options->workersOfSize,
                   {{"xs", 8}, {"s", 4}, {"m", 2}, {"l", 1}, {"xl", 1}},
                   "Deprecated: use --workers-per-machine. The sizes stand for 8, 4, 2, 1 and 1 workers.");
    command.option("--notifications-url", options->notificationsUrl, "A webhook to tell when the job ends.")
        .shownAs("URL");
    command.flag("--overwrite", options->overwrite,
                 "Replace the results of an earlier job with this id or output folder.");
    addWait(command, options->waits);
    acceptUnused(command, "--image-input-name", "a Workflow has one image input.");
    acceptUnused(command, "--images-metadata-part-name,-imp", "a sidecar lies beside its file.");
    acceptUnused(command, "--inference-backend,-ib", "Framemill runs the models itself.");
    return command;
}

Command stopCommand(const char* name, const char* help, void (*stop)(jobs::JobStore&, const std::string&)) {
    const auto choice = std::make_shared<JobChoice>();
    Command command = cloudCommand(name, help, [choice, stop](const CloudContext& context) {
        stop(context.store, choice->id);
        const jobs::JobSummary job =
            choice->waits ? follow(context.store, choice->id) : context.store.get(choice->id);
        context.asJson ? printLine(describeAsJson(context.store, job))
                       : printReply(job.id, jobs::nameOf(job.state));
        return 0;
    });
    addJobId(command, choice->id);
    addWait(command, choice->waits);
    return command;
}

struct Continuation : JobChoice {
    jobs::JobOverrides overrides;
};

Command continueCommand(const char* name, const char* help,
                        void (*queue)(jobs::JobStore&, const std::string&, const jobs::JobOverrides&)) {
    const auto options = std::make_shared<Continuation>();
    Command command = cloudCommand(name, help, [options, queue](const CloudContext& context) {
        if (options->overrides.changes(&jobs::JobSettings::input) &&
            !jobs::inputBatchOf(context.store.settingsOf(options->id)).empty())
            throw Refusal(
                "This job reads a batch. Stage the files' new folder in that batch, and leave out --input.");
        queue(context.store, options->id, options->overrides);
        if (!context.asJson && !options->waits)
            printReply(options->id, jobs::nameOf(context.store.get(options->id).state));
        return reportQueued(context, options->id, options->waits);
    });
    addJobId(command, options->id);
    addOverrides(command, options->overrides);
    command.at("--input").help = "Where the input is now, if it has moved.";
    command.at("--output").help = "Where the results are now, if they have moved.";
    command.at("--model").help = "Where a model is now, if it has moved. May repeat.";
    addWait(command, options->waits);
    return command;
}

Command deleteJobCommand() {
    const auto id = std::make_shared<std::string>();
    Command command = cloudCommand("delete-job",
                                   "Delete a job that is not running, and its output batches. A folder that "
                                   "you named with --output stays.",
                                   [id](const CloudContext& context) {
                                       jobs::deleteJobWithBatches(context.store, *id);
                                       printReply(*id, "deleted");
                                       return 0;
                                   });
    addJobId(command, *id);
    return command;
}

struct LogQuery {
    std::string id;
    std::optional<jobs::Severity> severity;
    std::filesystem::path file;
};

int fetchLogs(const LogQuery& query, const CloudContext& context) {
    std::vector<std::string> records;
    for (const jobs::LogRecord& record : context.store.logsOf(query.id)) {
        if (query.severity && record.severity != query.severity) continue;
        JsonWriter json(records.emplace_back());
        json.beginObject().key("created_at").string(toIsoText({record.time}));
        json.key("processing_stage_id").string(record.stage).key("task_id").null();
        json.key("severity")
            .string(jobs::nameOf(record.severity))
            .key("reporting_module")
            .string("framemill");
        json.key("log_type").string(record.cause).key("payload").beginObject();
        json.key("message").string(record.message).endObject().endObject();
    }
    printRecords(records, query.file, context.asJson);
    return 0;
}

Command fetchLogsCommand() {
    const auto query = std::make_shared<LogQuery>();
    Command command = cloudCommand("fetch-logs", "Print a job's log.", [query](const CloudContext& context) {
        return fetchLogs(*query, context);
    });
    addJobId(command, query->id);
    command.choice<std::optional<jobs::Severity>, jobs::Severity>("--log-severity", query->severity,
                                                                  {{"info", jobs::Severity::Info},
                                                                   {"warning", jobs::Severity::Warning},
                                                                   {"error", jobs::Severity::Error}},
                                                                  "Only these records.");
    command
        .option("--output-file,-o", query->file,
                "Write the list to this file as JSONL, instead of printing it.")
        .shownAs("FILE");
    return command;
}

Command trtCompileCommand() {
    Command command = cloudCommand("trt-compile", "Not needed here.", [](const CloudContext&) -> int {
        throw Refusal(
            "Framemill does not use TensorRT: it compiles a model's ONNX file for the GPU when a job starts. "
            "Skip this step, and give the job --machine-type gpu.");
    });
    for (const char* names :
         {"--model-id,-m", "--device,-d", "--job-id,-j", "--job-name,-jn", "--notifications-url"})
        acceptUnused(command, names, "nothing is compiled.");
    return command;
}

}  // namespace

Command batchProcessingCommand() {
    Command command("batch-processing", "Queue, watch and control jobs, with Roboflow's commands.");
    command.subcommands = {
        processCommand(media::MediaKind::Image),
        processCommand(media::MediaKind::Video),
        listJobsCommand(),
        showJobDetailsCommand(),
        fetchLogsCommand(),
        stopCommand("pause-job", "Stop a job until it is resumed, and free the GPU.", jobs::pauseJob),
        continueCommand("resume-job", "Go on with a paused or interrupted job.", jobs::resumeJob),
        stopCommand("abort-job", "End a job, keeping the rows that it has.", jobs::abortJob),
        continueCommand("restart-job", "Finish a stopped job, and try its failed files again.",
                        jobs::restartJob),
        deleteJobCommand(),
        trtCompileCommand(),
    };
    return command;
}

}  // namespace framemill::app
