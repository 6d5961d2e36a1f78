#pragma once

#include <string>
#include <string_view>

namespace framemill::app {

/// Text in which a file's name cannot act as a terminal's escape sequence. Line breaks stay.
std::string printable(std::string_view text);

/// Writes printable text and a line break to standard output, or to standard error.
void printLine(std::string_view text);
void printError(std::string_view text);

}  // namespace framemill::app
