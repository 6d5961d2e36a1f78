#include <memory>

#include "app/commands.h"
#include "app/job_display.h"
#include "app/job_options.h"

namespace framemill::app {
namespace {

struct RunOptions {
    JobOptions job;
    bool overwrite = false;
};

int run(const RunOptions& options, const Context& context) {
    const jobs::IfOutputExists existing =
        options.overwrite ? jobs::IfOutputExists::Overwrite : jobs::IfOutputExists::ContinueOrRefuse;
    const jobs::JobSummary job =
        jobs::runJob(context.dataFolder, options.job.load(context), existing, ProgressDisplay().observer());
    jobs::JobStore store(context.dataFolder);
    printJobSummary(store, job);
    return jobs::exitStatusOf(job);
}

}  // namespace

Command runCommand() {
    const auto options = std::make_shared<RunOptions>();
    Command command(
        "run", "Run a Workflow over images and videos. Repeat the command to continue a job that stopped.");
    options->job.addTo(command);
    command.at("--output").required();
    command.flag("--overwrite", options->overwrite,
                 "Replace the results in the output folder, and start afresh.");
    command.run = [options](const Context& context) { return run(*options, context); };
    return command;
}

}  // namespace framemill::app
