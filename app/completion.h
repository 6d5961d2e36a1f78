#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/command.h"

namespace framemill {

/// The shells' scripts call `framemill <this> WORDS...` with the words up to the one being typed.
constexpr std::string_view completionArgument = "--internal-complete";

/// What the last of `words` may become. Nothing where the shell should offer files.
std::vector<std::string> completionsOf(const Command& program, std::span<const std::string> words);

}  // namespace framemill
