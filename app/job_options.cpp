#include "app/job_options.h"

#include <algorithm>

#include "app/model_fetching.h"
#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/base/text_file.h"
#include "engine/base/units.h"
#include "engine/jobs/jobs.h"

namespace framemill::app {
namespace {

std::string valueNameOf(const jobs::JobOption& option) {
    std::string name(option.flag.valueName);
    for (const jobs::JobOption::Choice& choice : option.choices)
        if (!choice.word.empty()) name.append(name.empty() ? "" : "|").append(choice.word);
    return name;
}

/// A number's range is left to the engine, but a default of 0 is asked for by leaving the option out.
void parseSetting(const jobs::JobOption& option, const std::string& text, jobs::JobSettings& settings) {
    if (option.holds<bool>()) return option.setNumber(settings, 1);
    if (option.range.unit == jobs::JobOption::Unit::Bytes)
        return option.setNumber(settings, double(parseByteSize(text)));
    if (!option.choices.empty()) {
        const auto choice = std::ranges::find(option.choices, text, &jobs::JobOption::Choice::word);
        if (text.empty() || choice == option.choices.end()) refuseValue(text, valueNameOf(option));
        return option.setNumber(settings, choice->value);
    }
    const auto parse = [&](auto member) {
        if constexpr (requires { parseValue(text, settings.*member); }) parseValue(text, settings.*member);
    };
    std::visit(parse, option.member);
    if ((option.range.min > 0 || !option.form.zeroLabel.empty()) && option.numberIn(settings) <= 0)
        refuseValue(text, "a number above 0");
}

Option& addJobOption(Command& command, const jobs::JobOption& option, bool hasShortName,
                     std::function<void(const std::string&)> take) {
    std::string names(option.flag.name);
    if (hasShortName && !option.flag.shortName.empty()) names.append(",").append(option.flag.shortName);
    Option& added = command.custom(names, valueNameOf(option), std::string(option.help), std::move(take));
    added.repeats = option.repeats();
    if (added.repeats) added.help += " May repeat.";
    return added;
}

/// Empty if there is nothing to say.
std::string defaultOf(const jobs::JobOption& option) {
    if (!option.form.zeroLabel.empty()) return toLowerAscii(option.form.zeroLabel);
    const std::vector<std::string> words = option.wordsIn({});
    return words.empty() ? "" : words.front();
}

}  // namespace

void addOverrides(Command& command, jobs::JobOverrides& overrides) {
    for (const jobs::JobOption& option : jobs::jobOptions()) {
        if (!option.mayChange) continue;
        // Here, leaving an option out keeps the job's value, so 0 is the way back to the default.
        const bool takesZero = !option.form.zeroLabel.empty();
        const auto take = [&option, &overrides, takesZero](const std::string& text) {
            jobs::JobSettings& settings = overrides.change(option);
            if (takesZero && parseNumber(text) == 0.0) return option.setNumber(settings, 0);
            parseSetting(option, text, settings);
        };
        Option& added = addJobOption(command, option, true, take);
        if (takesZero) added.help += " 0 is " + defaultOf(option) + '.';
    }
}

void JobOptions::addTo(Command& command, const std::vector<jobs::JobOption::Member>& leftOut) {
    command
        .option(mirrorsRoboflow ? "--workflow-id,-w" : "--workflow", workflow,
                "A Workflow's JSON file, or the name of a template or a saved one.")
        .shownAs("FILE|NAME")
        .required();
    command.option("--workflow-params", parametersFile, "A JSON object with the Workflow's parameters.")
        .shownAs("FILE");
    for (const jobs::JobOption& option : jobs::jobOptions()) {
        if (option.flag.name.empty() || std::ranges::count(leftOut, option.member) > 0) continue;
        const auto take = [this, &option](const std::string& text) { parseSetting(option, text, settings); };
        Option& added = addJobOption(command, option, mirrorsRoboflow, take);
        added.isRequired = option.is(&jobs::JobSettings::input);
        if (const std::string usual = defaultOf(option); !usual.empty())
            added.help += " Default: " + usual + '.';
    }
}

jobs::JobSettings JobOptions::load(const Context& context) const {
    jobs::JobSettings loaded = settings;
    loaded.definition = jobs::loadDefinition(workflow, context.dataFolder);
    try {
        if (!parametersFile.empty()) loaded.parameters = readTextFile(parametersFile);
    } catch (const InputError& error) {
        throw Refusal(error.what());
    }
    // Before a download, which may be long.
    if (!loaded.input.empty()) jobs::requireInput(loaded.input);
    fetchModelsOnFirstUse(loaded, context.dataFolder);
    return loaded;
}

}  // namespace framemill::app
