#pragma once

#include "app/command.h"
#include "engine/jobs/job_option.h"

namespace framemill::app {

/// For a setting in which 0 stands for the default, which is asked for by leaving the option out.
template <class Number>
void addPositive(Command& command, const char* name, const char* valueName, Number& target,
                 const char* help) {
    command.custom(name, valueName, help, [&target](const std::string& text) {
        parseValue(text, target);
        if (target <= 0) refuseValue(text, "a number above 0");
    });
}

/// Adds the options that may change when a job goes on. `overrides` must live as long as the command.
void addOverrides(Command& command, jobs::JobOverrides& overrides);

/// The options that describe a job, shared by the commands that run or cost one.
struct JobOptions {
    std::string workflow;
    std::filesystem::path parametersFile;
    jobs::JobSettings settings;
    /// Whether the options also have Roboflow's names.
    bool mirrorsRoboflow = false;

    /// This object must live as long as the command.
    void addTo(Command& command, const std::vector<jobs::JobOption::Member>& leftOut = {});
    /// The settings with the definition and parameters read. Fetches the models that are fetched on first
    /// use. Throws Refusal and Stopped.
    jobs::JobSettings load(const Context& context) const;
};

}  // namespace framemill::app
