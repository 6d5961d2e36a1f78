#include "engine/blocks/python/state_analysis.h"

#include <algorithm>
#include <set>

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

/// `text` begins within the parentheses of a `def`, and is left after them.
bool takeChangingDefault(std::string_view& text) {
    static const RE2 changing(R"(=\s*(?:[\[{]|[\w.]+\s*\(|\([^)]*[\[{(]))");
    size_t end = 0;
    for (int depth = 1; depth > 0 && end < text.size(); ++end)
        depth += (text[end] == '(') - (text[end] == ')');
    const bool changes = RE2::PartialMatch(text.substr(0, end), changing);
    text.remove_prefix(end);
    return changes;
}

/// A function can keep things in its defaults and in its attributes.
bool hasRememberingFunction(std::string_view code) {
    static const RE2 function(R"((?m)^def\s+(\w+)\s*\()"), owner(R"((\w+)\s*\.\b)");
    std::set<std::string> functions;
    std::string name;
    for (std::string_view unread = code; RE2::FindAndConsume(&unread, function, &name);) {
        if (takeChangingDefault(unread)) return true;
        functions.insert(name);
    }
    while (RE2::FindAndConsume(&code, owner, &name))
        if (functions.contains(name)) return true;
    return false;
}

/// Its functions remember nothing, and neither read nor write files.
bool isStatelessLibrary(const std::string& module) {
    static const RE2 stateless(
        R"((?:__future__|base64|bisect|cmath|collections|colorsys|copy|cv2|dataclasses|datetime|enum|fractions|)"
        R"(functools|hashlib|heapq|inference\.core\.workflows|itertools|json|math|numbers|numpy|operator|re|)"
        R"(requests|roboflow_workflows|scipy|shapely|statistics|string|struct|supervision|textwrap|time|typing|)"
        R"(uuid)(?:\.\w+)*)");
    return RE2::FullMatch(module, stateless);
}

/// Adds every word of the code's imports to `names`, and takes the imports out. False if one is of another
/// module, or cannot be read.
bool takeStatelessImports(std::string& code, std::set<std::string>& names) {
    static const RE2 statement(
        R"((?m)^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)#]*\)|[\w., \t]+)[ \t\r]*(?:#.*)?$)");
    static const RE2 word(R"((\w+))"), firstName(R"(([\w.]+))"), anyImport(R"(\bimport\b)");
    std::string_view unread = code;
    for (std::string package, list; RE2::FindAndConsume(&unread, statement, &package, &list);) {
        for (const std::string& entry : package.empty() ? split(list, ',') : std::vector{package})
            if (std::string module;
                !RE2::PartialMatch(entry, firstName, &module) || !isStatelessLibrary(module))
                return false;
        std::string_view words = list;
        for (std::string name; RE2::FindAndConsume(&words, word, &name);) names.insert(name);
    }
    RE2::GlobalReplace(&code, statement, "");
    return !RE2::PartialMatch(code, anyImport);
}

/// Setting the fields of detections is safe. Any other attribute may be a library's, under whatever name.
bool assignsToLibrary(std::string code, const std::set<std::string>& imported) {
    static const RE2 brackets(R"(([\w$])(?:\[[^\[\]]*\]|\((?:[^()]|\([^()]*\))*\)))");
    // What stands before an assignment's sign, and the attributes and items among that.
    static const RE2 assignment(R"(([\w.$,*() \t]+)(?::[^=\n]*|[-+/%&|^@]|//|<<|>>)?=[^=])");
    static const RE2 target(R"((\w*)((?:\.\w+|\$)+)[ \t*)]*(?:,|$))");
    static const RE2 field(R"(.*(?:\$|\.(?:class_id|confidence|data|mask|metadata|tracker_id|xyxy)))");
    // Each pair of brackets becomes a $, from the inside out.
    constexpr int deepest = 20;
    for (int depth = 0; RE2::GlobalReplace(&code, brackets, R"(\1$)") > 0; ++depth)
        if (depth == deepest) return true;
    std::string_view unread = code;
    for (std::string targets; RE2::FindAndConsume(&unread, assignment, &targets);) {
        std::string_view rest = targets;
        for (std::string root, path; RE2::FindAndConsume(&rest, target, &root, &path);)
            if (imported.contains(root) || !RE2::FullMatch(path, field)) return true;
    }
    return false;
}

}  // namespace

bool mayKeepState(const std::string& code, const std::string& runName) {
    std::string rest = code;
    if (!RE2::Replace(&rest, R"((?m)^(def\s+)" + RE2::QuoteMeta(runName) + R"(\s*\(\s*)self\b)", R"(\1)"))
        return true;
    RE2::GlobalReplace(&rest, R"(\bself\.get_workflow_context\b)", "");

    static const RE2 reachesOut(
        R"(\b(?:self|globals?|locals|vars|exec|eval|(?:get|has|set)attr|__dict__|__import__|__builtins__|seed|)"
        R"(os|open|imread|load|loadtxt|genfromtxt|fromfile|memmap|VideoCapture|\w+Sink|set[A-Z_]\w*|seterr)\b)");
    if (RE2::PartialMatch(rest, reachesOut) || !std::ranges::all_of(split(rest, '\n'), isHarmlessLine))
        return true;

    std::set<std::string> imported{"np",   "cv2",  "sv",    "shapely",           "requests",    "math",
                                   "time", "json", "Batch", "WorkflowImageData", "debug_traces"};
    return !takeStatelessImports(rest, imported) || assignsToLibrary(rest, imported) ||
           hasRememberingFunction(rest);
}

}  // namespace framemill::blocks
