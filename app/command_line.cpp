#include <CLI/CLI.hpp>

#include "app/command.h"
#include "engine/base/errors.h"
#include "engine/jobs/job_settings.h"

namespace framemill {
namespace {

constexpr int badUsage = 2;

struct Parsed {
    const Command* command = nullptr;
    std::string dataFolder;
};

void addOption(CLI::App& app, const Option& option) {
    if (option.valueName.empty()) {
        app.add_flag_callback(option.names, [&option] { option.take(""); }, option.help)->trigger_on_parse();
        return;
    }
    const auto take = [&option](const CLI::results_t& values) {
        try {
            for (const std::string& value : values) option.take(value);
        } catch (const Refusal& refusal) {
            throw CLI::ValidationError(option.names.substr(0, option.names.find(',')), refusal.what());
        }
        return true;
    };
    CLI::Option* added = app.add_option(option.names, CLI::callback_t(take), option.help);
    added->type_name(option.valueName)->required(option.isRequired);
    added->multi_option_policy(option.repeats ? CLI::MultiOptionPolicy::TakeAll
                                              : CLI::MultiOptionPolicy::TakeLast);
    if (option.repeats && added->get_positional()) added->expected(1, -1)->allow_extra_args();
}

void describe(CLI::App& app, const Command& command, Parsed& parsed) {
    app.allow_non_standard_option_names();
    for (const Option& option : command.options) addOption(app, option);
    const auto takeDataFolder = [&parsed](const CLI::results_t& values) {
        parsed.dataFolder = values.back();
        return true;
    };
    app.add_option("--data-dir", CLI::callback_t(takeDataFolder),
                   "Where jobs and models are kept. Default: $FRAMEMILL_DATA_DIR, else the XDG data folder.")
        ->type_name("FOLDER")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    for (const Command& subcommand : command.subcommands)
        describe(*app.add_subcommand(subcommand.name, subcommand.help), subcommand, parsed);
    app.require_subcommand(command.run ? 0 : 1, 1);
    // A subcommand's callback runs before its parent's.
    app.callback([&command, &parsed] {
        if (!parsed.command) parsed.command = &command;
    });
}

}  // namespace

int runCommandLine(const Command& program, const std::string& version, int count, char** arguments) {
    CLI::App app(program.help, program.name);
    app.set_version_flag("--version", program.name + " " + version);
    Parsed parsed;
    describe(app, program, parsed);
    try {
        app.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : badUsage;
    }
    return parsed.command->run({findDataFolder(parsed.dataFolder)});
}

}  // namespace framemill
