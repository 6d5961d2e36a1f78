#pragma once

#include "app/command.h"
#include "engine/jobs/job_settings.h"

namespace framemill {

/// The options that describe a job, shared by the commands that run or cost one.
struct JobOptions {
    std::string workflow;
    std::filesystem::path parametersFile;
    JobSettings settings;

    /// Everything but `--output` and `--overwrite`. This object must live as long as the command.
    void addTo(Command& command);
    /// The settings with the definition and parameters read. Fetches the models that are fetched on first
    /// use. Throws Refusal and Stopped.
    JobSettings load(const Context& context) const;
};

}  // namespace framemill
