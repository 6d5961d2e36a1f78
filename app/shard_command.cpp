// The steps of a job on several machines, for a scheduler of the user's own.

#include <memory>

#include "app/commands.h"
#include "app/job_display.h"
#include "app/job_options.h"
#include "app/terminal.h"
#include "engine/base/json_writer.h"
#include "engine/base/os/interruption.h"
#include "engine/jobs/shards.h"

namespace framemill::app {
namespace {

struct SplitOptions {
    JobOptions job;
    bool overwrite = false;
};

struct ShardOptions {
    std::filesystem::path manifest;
    int index = 0;
};

int split(const SplitOptions& options, const Context& context) {
    jobs::JobSettings settings = options.job.load(context);
    settings.backend = jobs::Backend::External;
    const jobs::IfOutputExists existing =
        options.overwrite ? jobs::IfOutputExists::Overwrite : jobs::IfOutputExists::ContinueOrRefuse;
    const jobs::JobSummary job =
        jobs::runJob(context.dataFolder, settings, existing, ProgressDisplay().observer());
    const std::optional<jobs::ManifestSummary> manifest = jobs::findManifest(job.output);
    if (job.state != jobs::JobState::Done && (!manifest || job.state != jobs::JobState::Paused)) {
        printError(job.message);
        return jobs::exitStatusOf(job);
    }
    std::string text;
    JsonWriter json(text);
    json.beginObject().key("job_id").string(job.id).key("manifest");
    manifest ? json.string(manifest->file.native()) : json.null();
    json.key("shards").integer(manifest ? manifest->shards : 0);
    if (manifest && !manifest->secretsFile.empty())
        json.key("secrets").string(manifest->secretsFile.native());
    json.endObject();
    printLine(text);
    return 0;
}

int merge(const ShardOptions& options, const Context& context) {
    jobs::JobStore store(context.dataFolder);
    const auto [job, unfinished] = jobs::mergeShards(store, options.manifest, ProgressDisplay().observer());
    if (job.state != jobs::JobState::Done) printError(job.message);
    std::string text;
    JsonWriter json(text);
    json.beginObject().key("job_id").string(job.id).key("state").string(jobs::nameOf(job.state));
    json.key("rows").integer(job.rows).key("failed").integer(job.failed);
    json.key("unfinished_shards").beginArray();
    for (const int shard : unfinished) json.integer(shard);
    json.endArray().endObject();
    printLine(text);
    return jobs::exitStatusOf(job);
}

Command splitCommand() {
    const auto options = std::make_shared<SplitOptions>();
    Command command(
        "split", "Cut what is left of a job into shards, and print its manifest and their number as JSON.");
    // These are the scheduler's business.
    options->job.addTo(
        command, {&jobs::JobSettings::backend, &jobs::JobSettings::gpus, &jobs::JobSettings::slurmOptions,
                  &jobs::JobSettings::maxParallelTasks, &jobs::JobSettings::maxRuntimeSeconds});
    command.at("--output").required().help = "The folder for the results, which every task can write to.";
    command.flag("--overwrite", options->overwrite,
                 "Replace the results in the output folder, and start afresh.");
    command.run = [options](const Context& context) { return split(*options, context); };
    return command;
}

Command manifestCommand(const char* name, const char* help, ShardOptions& options) {
    Command command(name, help);
    command.option("--manifest", options.manifest, "The manifest's path, as `shard split` printed it.")
        .shownAs("FILE")
        .required();
    return command;
}

Command runShardCommand() {
    const auto options = std::make_shared<ShardOptions>();
    Command command = manifestCommand("run", "Do what is left of one shard. Safe to repeat.", *options);
    command.option("--index", options->index, "The number of the shard, counted from 0.")
        .shownAs("I")
        .required();
    command.run = [options](const Context& /*context*/) {
        catchInterruptions();
        jobs::runShard(options->manifest, options->index, wasInterrupted);
        return 0;
    };
    return command;
}

Command mergeCommand() {
    const auto options = std::make_shared<ShardOptions>();
    Command command = manifestCommand(
        "merge", "Export what the shards have done, and print the unfinished ones as JSON. Safe to repeat.",
        *options);
    command.run = [options](const Context& context) { return merge(*options, context); };
    return command;
}

}  // namespace

Command shardCommand() {
    Command command("shard", "Run a job in parts, under any scheduler.");
    command.subcommands = {splitCommand(), runShardCommand(), mergeCommand()};
    return command;
}

}  // namespace framemill::app
