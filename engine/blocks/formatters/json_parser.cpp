#include <algorithm>

#include "engine/base/text.h"
#include "engine/workflow/block.h"
#include "engine/workflow/json.h"

namespace framemill::blocks {
namespace {

constexpr const char* statusName = "error_status";

/// The content of the first Markdown code fence tagged `json`, or else all of `text`.
std::string_view withoutFence(std::string_view text) {
    constexpr std::string_view opening = "```json";
    const size_t start = toLowerAscii(text).find(opening);
    if (start == std::string::npos) return text;
    const std::string_view rest = text.substr(start + opening.size());
    const size_t end = rest.find("```");
    return end == std::string_view::npos ? text : rest.substr(0, end);
}

Value parseOrNull(std::string_view text) {
    try {
        return parseJson(text);
    } catch (const InputError&) {
        return {};
    }
}

struct JsonParser {
    std::string text;
    std::vector<std::string> expectedFields;

    void fields(Fields& f) {
        f("raw_json", text,
          {.help = FM_TR("block", "A JSON object, perhaps in a Markdown code fence."), .required = true});
        f("expected_fields", expectedFields,
          {.help = FM_TR("block", "The members to read. Each becomes an output, beside error_status."),
           .required = true,
           .supply = Supply::Literal});
    }

    void check(const Services&) const {
        if (std::ranges::count(expectedFields, statusName) > 0)
            throw FieldError("expected_fields", "'error_status' is the block's own output. Remove it.");
    }

    std::vector<std::string> outputNames() const {
        std::vector<std::string> names = expectedFields;
        names.emplace_back(statusName);
        return names;
    }

    Value::List run() const {
        const Value object = parseOrNull(withoutFence(text));
        bool failed = !object.is(Value::Type::Object);
        Value::List values;
        for (const std::string& name : expectedFields) {
            const Value* member = object.find(name);
            failed = failed || !member;
            values.push_back(member ? *member : Value());
        }
        values.emplace_back(failed);
        return values;
    }
};

}  // namespace

void addJsonParser(BlockRegistry& registry) {
    addBlock<JsonParser>(registry, {.type = "roboflow_core/json_parser",
                                    .title = FM_TR("block", "JSON Parser"),
                                    .help = FM_TR("block", "Reads named members from a text in JSON.")});
}

}  // namespace framemill::blocks
