#include "engine/workflow/block.h"
#include "engine/workflow/query/python_format.h"
#include "engine/workflow/query/python_text.h"
#include "engine/workflow/query/query.h"
#include "engine/workflow/query/unicode.h"

namespace framemill::blocks {
namespace {

constexpr const char* braceAdvice = " Write {{ and }} for the braces themselves.";

/// What stands between a pair of braces. The name may end in !r or !s.
struct Placeholder {
    std::string_view name;
    std::string_view format;
};

/// `rest` starts after the opening brace.
Placeholder takePlaceholder(std::string_view& rest) {
    size_t end = 0;
    for (int open = 1; open > 0; ++end) {
        if (end == rest.size()) throw StepError(std::string("a '{' is never closed.") + braceAdvice);
        open += rest[end] == '{' ? 1 : rest[end] == '}' ? -1 : 0;
    }
    const std::string_view content = rest.substr(0, end - 1);
    rest.remove_prefix(end);
    const size_t colon = std::min(content.find(':'), content.size());
    return {.name = content.substr(0, colon), .format = content.substr(std::min(colon + 1, content.size()))};
}

/// Python's str.format, with named fields only.
class Renderer {
public:
    explicit Renderer(const Value::Object& data) : m_data(data) {}

    /// Finds the faults that do not depend on the values.
    void check(std::string_view text) {
        m_isChecking = true;
        render(text);
    }

    std::string render(std::string_view rest, bool isFormat = false) const {
        std::string text;
        int64_t length = 0;
        while (!rest.empty()) {
            const std::string piece = takePiece(rest, isFormat);
            text += piece;
            length += query::countCharacters(piece);
            if (length > query::maxFormattedLength)
                throw StepError("the text would be longer than one million characters.");
        }
        return text;
    }

private:
    std::string takePiece(std::string_view& rest, bool isFormat) const {
        const std::string_view character = query::takeCharacter(rest);
        if (character != "{" && character != "}") return std::string(character);
        if (rest.starts_with(character)) return std::string(query::takeCharacter(rest));
        if (character == "}") throw StepError(std::string("a '}' closes nothing.") + braceAdvice);
        const Placeholder placeholder = takePlaceholder(rest);
        if (isFormat && placeholder.format.find('{') != std::string_view::npos)
            throw StepError("braces are nested more than two deep.");
        const Value value = valueOf(placeholder.name);
        const std::string format = render(placeholder.format, true);
        if (m_isChecking) return "";
        return query::formatValue(value, format);
    }

    Value valueOf(std::string_view name) const {
        if (name.ends_with("!r")) return query::toRepr(variable(name.substr(0, name.size() - 2)));
        if (name.ends_with("!s")) return query::toText(variable(name.substr(0, name.size() - 2)));
        return variable(name);
    }

    const Value& variable(std::string_view name) const {
        const bool isPlain = name.find_first_of(".[!") == std::string_view::npos &&
                             name.find_first_not_of("0123456789") != std::string_view::npos;
        const Value* value = isPlain ? findMember(m_data, name) : nullptr;
        if (!value)
            throw StepError("{" + std::string(name.substr(0, 80)) + "} is not one of the names in 'data'." +
                            (isPlain ? braceAdvice : " Positions, dots and indices are not allowed."));
        return *value;
    }

    const Value::Object& m_data;
    bool m_isChecking = false;
};

struct StringTemplate {
    std::string text;
    Value::Object data;
    query::NamedChains operations;

    void fields(Fields& f) {
        f("template", text,
          {.help = FM_TR("block", "Text with places for values, such as {count} or {speed:.1f}."),
           .required = true});
        f("data", data, {.help = FM_TR("block", "The values, by name.")});
        f("data_operations", operations, {.help = FM_TR("block", "Operations to apply to them first.")});
    }

    void check(const Services&) const {
        try {
            Renderer(data).check(text);
        } catch (const StepError& error) {
            throw FieldError("template", error.what());
        }
    }

    struct Output {
        std::string output;
        void fields(Fields& f) {
            f("output", output,
              {.help = FM_TR("block", "The finished text, of up to a million characters.")});
        }
    };

    Output run(Call& call) { return {Renderer(operations.apply(std::move(data), call)).render(text)}; }
};

}  // namespace

void addStringTemplate(BlockRegistry& registry) {
    addBlock<StringTemplate>(registry, {.type = "roboflow_core/string_template",
                                        .title = FM_TR("block", "String Template"),
                                        .help = FM_TR("block", "Fills values into a text.")});
}

}  // namespace framemill::blocks
