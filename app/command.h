#pragma once

// How a command describes itself. Only command_line.cpp sees the parsing library, which is slow to compile.
//
//     Command greetCommand() {
//         auto name = std::make_shared<std::string>();
//         Command command("greet", "Say hello.");
//         command.option("--name,-n", *name, "Whom to greet.").required();
//         command.run = [name](const Context& context) { ...; return 0; };
//         return command;
//     }
//
// Declare it in commands.h, and add it to the list in main.cpp.

#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace framemill::app {

/// What every command is given.
struct Context {
    /// From `--data-dir`, which every command takes, or its default.
    std::filesystem::path dataFolder;
};

struct Option {
    /// "--machine-type,-mt". A short form may have several letters, and a name without a dash is positional.
    std::string names;
    std::string help;
    /// Stands for the value in the help: "PATH". Empty for a flag.
    std::string valueName;
    /// Called with each value in turn. Throws Refusal for a bad one.
    std::function<void(const std::string&)> take;
    bool isRequired = false;
    bool repeats = false;
    /// How many values may follow its name.
    int mostValues = 1;

    Option& takesUpTo(int values) { return mostValues = values, repeats = true, *this; }
    Option& required() { return isRequired = true, *this; }
    Option& shownAs(std::string name) { return valueName = std::move(name), *this; }
};

/// These throw Refusal.
void parseValue(const std::string& text, std::string& target);
void parseValue(const std::string& text, std::filesystem::path& target);
void parseValue(const std::string& text, int& target);
void parseValue(const std::string& text, int64_t& target);
void parseValue(const std::string& text, double& target);
/// "KEY=VALUE", split at the first equals sign.
std::pair<std::string, std::string> parseAssignment(const std::string& text);
[[noreturn]] void refuseValue(const std::string& text, const std::string& expected);

template <class T>
void parseValue(const std::string& text, std::optional<T>& target) {
    parseValue(text, target.emplace());
}

template <class T>
void parseValue(const std::string& text, std::vector<T>& target) {
    parseValue(text, target.emplace_back());
}

template <class T>
void parseValue(const std::string& text, std::map<std::string, T>& target) {
    const auto [key, value] = parseAssignment(text);
    parseValue(value, target[key]);
}

/// A command with its options, or a group of commands. What options write to must live as long as `run`.
struct Command {
    Command(std::string name, std::string help) : name(std::move(name)), help(std::move(help)) {}

    /// A string, path or number; or an optional one; or a vector or map, whose option repeats.
    template <class T>
    Option& option(std::string names, T& target, std::string text) {
        Option& added = custom(std::move(names), "VALUE", std::move(text),
                               [&target](const std::string& value) { parseValue(value, target); });
        added.repeats = requires { target.begin(); } && !std::is_convertible_v<T, std::string>;
        return added;
    }

    /// One of some words, each of which stands for a value.
    template <class T, class Choice = T>
    Option& choice(std::string names, T& target, const std::vector<std::pair<std::string, Choice>>& choices,
                   std::string text) {
        std::string words;
        for (const auto& [word, meaning] : choices) words += (words.empty() ? "" : "|") + word;
        return custom(std::move(names), words, std::move(text), [=, &target](const std::string& value) {
            for (const auto& [word, meaning] : choices)
                if (word == value) return void(target = meaning);
            refuseValue(value, words);
        });
    }

    /// Sets `target` to `value`. For a `--no-...` form, add a second flag.
    Option& flag(std::string names, bool& target, std::string text, bool value = true);
    Option& custom(std::string names, std::string valueName, std::string text,
                   std::function<void(const std::string&)> take);
    /// By any of its names that have a dash; null if there is none.
    const Option* findOption(const std::string& dashed) const;
    /// One that was added, by all of its names.
    Option& at(const std::string& names);

    std::string name;
    std::string help;
    std::deque<Option> options;
    /// Gives the exit status. Refusal ends the program with 2, any other exception with 1. Empty for a group.
    std::function<int(const Context&)> run;
    std::vector<Command> subcommands;
};

/// Parses the arguments, and runs the command that they name. Bad usage gives the exit status 2.
int runCommandLine(const Command& program, const std::string& version, int count, char** arguments);

}  // namespace framemill::app
