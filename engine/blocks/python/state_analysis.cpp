#include "engine/blocks/python/state_analysis.h"

#include <algorithm>

#include <re2/re2.h>

#include "engine/base/text.h"

namespace framemill::blocks {
namespace {

/// Imports, functions and constants. Any other statement of the module may make something that changes.
bool isHarmlessLine(const std::string& line) {
    static const RE2 harmless(
        R"re((?:[\s#)].*|(?:def|import|from)\s[^;]*|)re"
        R"re(\w+\s*(?::\s*\w+\s*)?=\s*(?:[-\d\s.,()]+|"[^"]*"|'[^']*'|True|False|None)\s*(?:#.*)?)?)re");
    return RE2::FullMatch(line, harmless);
}

/// `text` begins within the parentheses of a `def`.
bool hasChangingDefault(std::string_view text) {
    static const RE2 changing(R"(=\s*(?:[\[{]|[\w.]+\s*\(|\([^)]*[\[{(]))");
    size_t end = 0;
    for (int depth = 1; depth > 0 && end < text.size(); ++end)
        depth += (text[end] == '(') - (text[end] == ')');
    return RE2::PartialMatch(text.substr(0, end), changing);
}

}  // namespace

bool mayKeepState(const std::string& code, const std::string& runName) {
    std::string rest = code;
    if (!RE2::Replace(&rest, R"((?m)^(def\s+)" + RE2::QuoteMeta(runName) + R"(\s*\(\s*)self\b)", R"(\1)"))
        return true;
    RE2::GlobalReplace(&rest, R"(\bself\.get_workflow_context\b)", "");

    static const RE2 reachesOut(
        R"(\b(?:self|globals?|locals|vars|exec|eval|(?:get|has|set)attr|__dict__|environ|seed|open)\b)");
    if (RE2::PartialMatch(rest, reachesOut) || !std::ranges::all_of(split(rest, '\n'), isHarmlessLine))
        return true;

    static const RE2 function(R"((?m)^def\s+(\w+)\s*\()");
    std::string_view unread = rest;
    for (std::string name; RE2::FindAndConsume(&unread, function, &name);)
        if (hasChangingDefault(unread) || RE2::PartialMatch(rest, R"(\b)" + name + R"(\s*\.\w)")) return true;
    return false;
}

}  // namespace framemill::blocks
