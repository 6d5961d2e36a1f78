#include <algorithm>

#include <CLI/CLI.hpp>

#include "app/command.h"
#include "app/terminal.h"
#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/jobs/job_settings.h"

namespace framemill::app {
namespace {

constexpr int badUsage = 2;

struct Parsed {
    const Command* command = nullptr;
    std::string dataFolder;
    /// The subcommands that the arguments name. Describing the others' options would only take time.
    std::vector<const Command*> named;
};

/// CLI11 cannot tell -jn from -j, so it never sees a short form of several letters.
bool isLongShortForm(const std::string& name) {
    return name.size() > 2 && name[0] == '-' && name[1] != '-';
}

/// Notes which subcommands the words name, and replaces short forms of several letters by long ones.
void scan(const Command& program, std::vector<std::string>& words, Parsed& parsed) {
    const Command* command = &program;
    for (size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
        const std::string name = words[i].substr(0, words[i].find('='));
        const bool holdsValue = name != words[i];
        const Option* option = command->findOption(name);
        if (option && isLongShortForm(name)) words[i].replace(0, name.size(), split(option->names, ',')[0]);
        const auto subcommand = std::ranges::find(command->subcommands, words[i], &Command::name);
        if (subcommand != command->subcommands.end())
            parsed.named.push_back(command = &*subcommand);
        else if (!holdsValue && (option ? !option->valueName.empty() : name == "--data-dir"))
            ++i;
    }
}

void addOption(CLI::App& app, const Option& option) {
    std::string names, help = option.help;
    for (const std::string& name : split(option.names, ','))
        if (isLongShortForm(name))
            help += " Short form: " + name;
        else
            names += (names.empty() ? "" : ",") + name;
    if (option.valueName.empty()) {
        app.add_flag_callback(names, [&option] { option.take(""); }, help)->trigger_on_parse();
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
    CLI::Option* added = app.add_option(names, CLI::callback_t(take), help);
    added->type_name(option.valueName)->required(option.isRequired);
    added->multi_option_policy(option.repeats ? CLI::MultiOptionPolicy::TakeAll
                                              : CLI::MultiOptionPolicy::TakeLast);
    if (option.mostValues > 1) added->type_size(1, option.mostValues);
    if (option.repeats && added->get_positional()) added->expected(1, -1)->allow_extra_args();
}

void describe(CLI::App& app, const Command& command, Parsed& parsed) {
    for (const Option& option : command.options) addOption(app, option);
    const auto takeDataFolder = [&parsed](const CLI::results_t& values) {
        parsed.dataFolder = values.back();
        return true;
    };
    app.add_option("--data-dir", CLI::callback_t(takeDataFolder),
                   "Where jobs and models are kept. Default: $FRAMEMILL_DATA_DIR, else the XDG data folder.")
        ->type_name("FOLDER")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    for (const Command& subcommand : command.subcommands) {
        CLI::App& added = *app.add_subcommand(subcommand.name, subcommand.help);
        if (std::ranges::count(parsed.named, &subcommand) > 0) describe(added, subcommand, parsed);
    }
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
    std::vector<std::string> words(arguments + 1, arguments + count);
    scan(program, words, parsed);
    describe(app, program, parsed);
    try {
        app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::RequiredError& error) {
        // What is missing may be there, mistyped.
        const std::vector<std::string> unexpected = app.remaining(true);
        if (!unexpected.empty()) printError("'" + unexpected.front() + "' was not expected.");
        app.exit(error);
        return badUsage;
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : badUsage;
    }
    return parsed.command->run({jobs::findDataFolder(parsed.dataFolder)});
}

}  // namespace framemill::app
