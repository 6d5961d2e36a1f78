#include "app/commands.h"
#include "app/completion.h"
#include "app/terminal.h"
#include "engine/base/errors.h"
#include "engine/jobs/jobs.h"
#include "engine/plan/preview/decoders.h"
#include "engine/plan/preview/trial.h"

using namespace framemill;
using namespace framemill::app;

int main(int count, char** arguments) try {
    if (const std::optional<int> status = jobs::runEngineProcess({arguments, size_t(count)})) return *status;
    if (const std::optional<int> status = plan::runTrialProcess({arguments, size_t(count)})) return *status;
    if (const std::optional<int> status = plan::runDecoderProcess({arguments, size_t(count)})) return *status;
    jobs::reportWaitsTo([](const std::string& message) { printError(message); });

    Command program(
        "framemill",
        "Runs Roboflow Workflows over folders of images and videos. Without a command, opens the window.");
    program.subcommands = {
        runCommand(),         planCommand(),     compareCommand(),
        benchCommand(),       shardCommand(),    summaryCommand(),
        countingCommand(),    reviewCommand(),   correctCommand(),
        exportCommand(),      evaluateCommand(), batchProcessingCommand(),
        dataStagingCommand(), rfCloudCommand(),  modelsCommand(),
        workflowsCommand(),   blocksCommand(),   doctorCommand(FRAMEMILL_VERSION),
    };
    program.run = openWindow;
    if (count > 1 && arguments[1] == completionArgument) {
        const Completions found =
            completionsOf(program, std::vector<std::string>(arguments + 2, arguments + count));
        for (const std::string& word : found.candidates) printLine(word);
        return found.mayBeFile ? 1 : 0;
    }
    return runCommandLine(program, FRAMEMILL_VERSION, count, arguments);
} catch (const Refusal& refusal) {
    printError(refusal.what());
    return 2;
} catch (const Stopped& stopped) {
    printError(stopped.what());
    return 4;
} catch (const std::exception& error) {
    printError(error.what());
    return 1;
}
