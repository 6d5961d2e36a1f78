#pragma once

#include "app/command.h"
#include "engine/jobs/job_settings.h"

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

/// `--backend`, `--gpus` and `--slurm-option`, for a JobSettings or a JobOverrides.
template <class Target>
void addPlacement(Command& command, Target& target) {
    command.choice<decltype(target.backend), jobs::Backend>(
        "--backend", target.backend, {{"local", jobs::Backend::Local}, {"slurm", jobs::Backend::Slurm}},
        "Run on this machine, or on a Slurm cluster.");
    command.option("--gpus", target.gpus, "This machine's GPUs to use. Default: all that are visible.")
        .shownAs("0,1,...");
    command
        .option("--slurm-option", target.slurmOptions,
                "A long option for sbatch, such as partition=gpu. May repeat.")
        .shownAs("NAME[=VALUE]");
}

/// The options that describe a job, shared by the commands that run or cost one.
struct JobOptions {
    std::string workflow;
    std::filesystem::path parametersFile;
    jobs::JobSettings settings;

    /// Everything but `--output` and `--overwrite`. This object must live as long as the command.
    void addTo(Command& command);
    /// The settings with the definition and parameters read. Fetches the models that are fetched on first
    /// use. Throws Refusal and Stopped.
    jobs::JobSettings load(const Context& context) const;
};

}  // namespace framemill::app
