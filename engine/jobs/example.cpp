#include "engine/jobs/example.h"

#include <fmt/format.h>

#include "engine/base/files.h"
#include "engine/base/os/process.h"
#include "engine/jobs/prepared_job.h"

namespace framemill::jobs {

JobSettings exampleJob() {
    const std::filesystem::path prefix = framemillProgram().parent_path().parent_path();
    const std::filesystem::path folder = prefix / "share/framemill/example";
    const std::filesystem::path workflow = folder / "workflow.json";
    if (!pathExists(workflow))
        throw Refusal(
            fmt::format("The example is missing from {}. Install Framemill again.", folder.string()));
    return {.name = "Example: vehicles from above",
            .definition = readFile(workflow),
            .modelFolders = {folder / "models"},
            .maxVideoFps = 5,
            .input = folder / "media"};
}

std::string loadExampleModels(const std::filesystem::path& dataFolder, models::Gpu* gpu) {
    std::string notes;
    PreparedJob job(exampleJob(), dataFolder, gpu, [&](const std::string& note) { notes += note; });
    for (const std::string& id : job.modelIds()) job.models().load(id);
    return notes;
}

}  // namespace framemill::jobs
