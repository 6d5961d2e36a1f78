#include "app/completion.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/blocks/templates.h"

namespace framemill {
namespace {

std::vector<std::string> valuesOf(const Option& option) {
    if (option.names.starts_with("--workflow,") || option.names == "--workflow") {
        std::vector<std::string> names;
        for (const WorkflowTemplate& each : workflowTemplates()) names.emplace_back(each.name);
        return names;
    }
    // A choice shows as "cpu|gpu", and a placeholder as "FILE|NAME".
    const bool isChoice = option.valueName == toLowerAscii(option.valueName);
    return isChoice ? split(option.valueName, '|') : std::vector<std::string>();
}

std::vector<std::string> optionsOf(const Command& command) {
    std::vector<std::string> names{"--data-dir", "--help"};
    for (const Option& option : command.options)
        if (option.names.starts_with("--")) names.push_back(split(option.names, ',').front());
    return names;
}

}  // namespace

std::vector<std::string> completionsOf(const Command& program, std::span<const std::string> words) {
    if (words.empty()) return {};
    const Option dataFolder{.names = "--data-dir", .valueName = "FOLDER"};
    const Command* command = &program;
    const Option* awaitingValue = nullptr;
    for (const std::string& word : words.first(words.size() - 1)) {
        if (std::exchange(awaitingValue, nullptr)) continue;
        const Option* option = word == dataFolder.names ? &dataFolder : command->findOption(word);
        if (option && !option->valueName.empty()) awaitingValue = option;
        const auto subcommand = std::ranges::find(command->subcommands, word, &Command::name);
        if (subcommand != command->subcommands.end()) command = &*subcommand;
    }
    std::vector<std::string> candidates;
    if (awaitingValue)
        candidates = valuesOf(*awaitingValue);
    else if (words.back().starts_with('-'))
        candidates = optionsOf(*command);
    else
        for (const Command& subcommand : command->subcommands) candidates.push_back(subcommand.name);
    std::erase_if(candidates,
                  [&](const std::string& candidate) { return !candidate.starts_with(words.back()); });
    return candidates;
}

}  // namespace framemill
