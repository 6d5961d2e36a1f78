#include "app/completion.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/blocks/templates.h"

namespace framemill::app {
namespace {

Completions valuesOf(const Option& option) {
    if (option.names.starts_with("--workflow,") || option.names == "--workflow") {
        std::vector<std::string> names;
        for (const blocks::WorkflowTemplate& each : blocks::workflowTemplates())
            names.emplace_back(each.name);
        return {names, true};
    }
    // A choice shows as "cpu|gpu", and a placeholder as "FILE|NAME".
    const bool isChoice = option.valueName == toLowerAscii(option.valueName);
    return isChoice ? Completions{split(option.valueName, '|')} : Completions{.mayBeFile = true};
}

std::vector<std::string> optionsOf(const Command& command) {
    std::vector<std::string> names{"--data-dir", "--help"};
    for (const Option& option : command.options)
        if (option.names.starts_with("--")) names.push_back(split(option.names, ',').front());
    return names;
}

/// "--option=value" becomes two words. Bash has made three of it.
std::vector<std::string> splitAtEquals(std::span<const std::string> words) {
    std::vector<std::string> parts;
    for (const std::string& word : words) {
        const size_t equals = word.starts_with("--") ? word.find('=') : std::string::npos;
        if (word != "=") parts.push_back(word.substr(0, equals));
        if (equals != std::string::npos) parts.push_back(word.substr(equals + 1));
    }
    if (words.back() == "=") parts.emplace_back();
    return parts;
}

}  // namespace

Completions completionsOf(const Command& program, std::span<const std::string> words) {
    if (words.empty()) return {};
    const std::vector<std::string> parts = splitAtEquals(words);
    const Option dataFolder{.names = "--data-dir", .valueName = "FOLDER"};
    const Command* command = &program;
    const Option* awaitingValue = nullptr;
    for (const std::string& word : std::span(parts).first(parts.size() - 1)) {
        if (std::exchange(awaitingValue, nullptr)) continue;
        const Option* option = word == dataFolder.names ? &dataFolder : command->findOption(word);
        if (option && !option->valueName.empty()) awaitingValue = option;
        const auto subcommand = std::ranges::find(command->subcommands, word, &Command::name);
        if (subcommand != command->subcommands.end()) command = &*subcommand;
    }
    Completions found;
    if (awaitingValue) {
        found = valuesOf(*awaitingValue);
    } else if (parts.back().starts_with('-')) {
        found.candidates = optionsOf(*command);
        if (command == &program) found.candidates.emplace_back("--version");
    } else {
        for (const Command& subcommand : command->subcommands) found.candidates.push_back(subcommand.name);
        found.mayBeFile = command->subcommands.empty();
    }
    std::erase_if(found.candidates,
                  [&](const std::string& candidate) { return !candidate.starts_with(parts.back()); });
    return found;
}

}  // namespace framemill::app
