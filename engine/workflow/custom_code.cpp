#include "engine/workflow/custom_code.h"

#include <algorithm>
#include <array>
#include <set>

#include "engine/base/text.h"
#include "engine/workflow/compiler.h"
#include "engine/workflow/editing/json_values.h"

namespace framemill::inline workflow {
namespace {

constexpr const char* customBlocksKey = "dynamic_blocks_definitions";

const char* keyOfPart(CodePart part) {
    return std::array{"imports", "run_function_code", "init_function_code"}.at(size_t(part));
}

Value memberOrNull(const Value& object, std::string_view key) {
    const Value* member = object.find(key);
    return member ? *member : Value();
}

std::string definedTypeOf(const Value& definition) {
    return textMember(memberOrNull(definition, "manifest"), "block_type");
}

}  // namespace

Value customDefinitionOf(const Value& bare, std::string_view type) {
    const Value::List definitions = listMember(bare, customBlocksKey);
    const auto found = std::ranges::find(definitions, type, definedTypeOf);
    return type.empty() || found == definitions.end() ? Value() : *found;
}

std::string codeOf(const Value& definition, CodePart part) {
    const Value code = memberOrNull(definition, "code");
    if (part != CodePart::Imports) return textMember(code, keyOfPart(part));
    std::string lines;
    for (const Value& line : listMember(code, keyOfPart(part)))
        if (line.is(Value::Type::String)) lines += (lines.empty() ? "" : "\n") + line.asString();
    return lines;
}

void setCode(WorkflowDraft& draft, std::string_view type, CodePart part, const std::string& code) {
    Value::List definitions = listMember(draft.bare(), customBlocksKey);
    const auto found = std::ranges::find(definitions, type, definedTypeOf);
    if (found == definitions.end()) return;
    Value stored = code;
    if (part == CodePart::Imports) stored = Codec<std::vector<std::string>>::encode(split(code, '\n'));
    if (part == CodePart::Init && trimmed(code).empty()) stored = Value();
    *found = withMember(*found, "code", withMember(memberOrNull(*found, "code"), keyOfPart(part), stored));
    draft.set({}, customBlocksKey, Value(std::move(definitions)));
}

std::string codeToAllow(const BlockRegistry& registry, std::string_view definition) try {
    WorkflowDraft draft(registry, definition);
    expandSteps(draft);
    std::string text;
    std::set<std::string> seen;
    for (const Value& step : draft.entries(Problem::Place::Step)) {
        const std::string type = textMember(step, "type");
        const Value custom = customDefinitionOf(draft.bare(), type);
        if (custom.isNull() || registry.find(type) || !seen.insert(type).second) continue;
        text += (text.empty() ? "# " : "\n# ") + type + '\n';
        for (const CodePart part : {CodePart::Imports, CodePart::Run, CodePart::Init})
            if (const std::string code = codeOf(custom, part); !code.empty()) text += code + '\n';
    }
    return text;
} catch (const Error&) {
    return "";
}

}  // namespace framemill::inline workflow
