#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/command.h"

namespace framemill::app {

/// The shells' scripts call `framemill <this> WORDS...` with the words up to the one being typed. It
/// prints a candidate a line, and exits with 1 if the shell should offer files as well.
constexpr std::string_view completionArgument = "--internal-complete";

struct Completions {
    std::vector<std::string> candidates;
    bool mayBeFile = false;
};

/// What the last of `words` may become; of "--option=value", the value.
Completions completionsOf(const Command& program, std::span<const std::string> words);

}  // namespace framemill::app
