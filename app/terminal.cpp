#include "app/terminal.h"

#include <algorithm>
#include <cstdio>

#include "engine/base/control_characters.h"

namespace framemill::app {
namespace {

void print(std::FILE* stream, std::string_view text) {
    std::fputs((printable(text) + '\n').c_str(), stream);
    std::fflush(stream);
}

}  // namespace

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const size_t control = text[0] == '\n' || text[0] == '\t' ? 0 : controlCharacterLength(text);
        result += control > 0 ? '?' : text[0];
        text.remove_prefix(std::max<size_t>(control, 1));
    }
    return result;
}

void printLine(std::string_view text) {
    print(stdout, text);
}

void printError(std::string_view text) {
    print(stderr, text);
}

}  // namespace framemill::app
