#include "engine/workflow/query/pattern.h"

#include <re2/re2.h>

#include "engine/base/errors.h"

namespace framemill::query {
namespace {

/// Python's \w, \d and \s know all of Unicode, and RE2's only ASCII. Empty for any other letter.
std::string unicodeClass(char letter) {
    if (letter == 'w' || letter == 'W') return R"(\pL\pN_)";
    if (letter == 'd' || letter == 'D') return R"(\p{Nd})";
    return letter == 's' || letter == 'S' ? R"(\s\v\pZ)" : "";
}

/// Takes what follows a backslash from `rest`, and gives RE2's spelling of the escape.
std::string translateEscape(std::string_view& rest, bool inSet) {
    const char letter = rest.front();
    rest.remove_prefix(1);
    std::string members = unicodeClass(letter);
    const bool isNegated = letter < 'a';
    if (!members.empty() && !inSet) return (isNegated ? "[^" : "[") + members + "]";
    if (!members.empty() && !isNegated) return members;
    if (letter == 'Z') return "\\z";
    if (letter != 'u' && letter != 'U') return {'\\', letter};
    const std::string digits(rest.substr(0, letter == 'u' ? 4 : 8));
    rest.remove_prefix(digits.size());
    return "\\x{" + digits + "}";
}

std::string translate(std::string_view rest) {
    std::string translated;
    bool inSet = false;
    while (!rest.empty()) {
        const char letter = rest.front();
        rest.remove_prefix(1);
        if (letter == '\\' && !rest.empty()) {
            translated += translateEscape(rest, inSet);
            continue;
        }
        const bool isFirstInSet = translated.ends_with('[') || translated.ends_with("[^");
        if (letter == '[' || (letter == ']' && !isFirstInSet)) inSet = letter == '[';
        translated += letter;
        if (letter == '{' && !inSet && rest.starts_with(',')) translated += '0';
    }
    return translated;
}

}  // namespace

Pattern::Pattern(std::string_view expression) {
    if (expression.size() > maxLength)
        throw StepError("the regular expression is longer than " + std::to_string(maxLength) + " bytes.");
    m_program = std::make_shared<const RE2>(translate(expression), RE2::Quiet);
    if (m_program->ok()) return;
    const RE2::ErrorCode code = m_program->error_code();
    const bool mayNeedBacktracking = code == RE2::ErrorBadPerlOp || code == RE2::ErrorBadEscape ||
                                     code == RE2::ErrorBadNamedCapture || code == RE2::ErrorRepeatOp;
    throw StepError("the regular expression cannot be used (" + m_program->error().substr(0, 200) + ")." +
                    (mayNeedBacktracking ? " Look-around and back references are not supported, since they "
                                           "can take for ever. Combine several statements instead."
                                         : ""));
}

bool Pattern::isFoundIn(std::string_view text, Scope& scope) const {
    // At worst each byte visits the whole program, but far less of it is ever live.
    constexpr int64_t instructionsPerUnit = 16;
    scope.spend(std::ssize(text) * m_program->ProgramSize() / instructionsPerUnit);
    return RE2::PartialMatch(text, *m_program);
}

}  // namespace framemill::query
