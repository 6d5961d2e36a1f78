#include "app/terminal.h"

#include <cstdio>

namespace framemill::app {
namespace {

void print(std::FILE* stream, std::string_view text) {
    std::fputs((printable(text) + '\n').c_str(), stream);
    std::fflush(stream);
}

}  // namespace

std::string printable(std::string_view text) {
    std::string result(text);
    for (char& letter : result)
        if (letter == 0x7F || (letter >= 0 && letter < ' ' && letter != '\n' && letter != '\t')) letter = '?';
    return result;
}

void printLine(std::string_view text) {
    print(stdout, text);
}

void printError(std::string_view text) {
    print(stderr, text);
}

}  // namespace framemill::app
