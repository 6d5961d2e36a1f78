#include "engine/results/evaluation/flat_yaml.h"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/json.h"
#include "engine/base/text.h"
#include "engine/base/text_file.h"

namespace framemill::results::evaluation {
namespace {

/// Empty unless the line begins with a word and a colon.
std::string_view keyOfLine(std::string_view line) {
    const size_t colon = line.find(':');
    if (colon == std::string_view::npos || line.starts_with(' ')) return {};
    std::string_view key = trimmed(line.substr(0, colon));
    if (key.size() > 2 && (key.front() == '"' || key.front() == '\'')) key = key.substr(1, key.size() - 2);
    return !key.empty() && (std::isalpha(uint8_t(key.front())) || key.front() == '_') ? key : "";
}

/// Its text ends with a line break. Throws Refusal, with the reason alone.
class YamlValueParser {
public:
    explicit YamlValueParser(std::string_view text) : m_rest(text) {}

    std::vector<FlatYaml::Item> parse() {
        std::vector<FlatYaml::Item> items;
        skipBlanks();
        if (take("[")) {
            readBracketed("]", items);
        } else if (take("{")) {
            readBracketed("}", items);
        } else {
            for (; !m_rest.empty(); skipBlanks()) {
                const bool isListed = take("- ");
                items.push_back(readItem("\n"));
                if (!isListed && items.back().key.empty() && items.size() > 1)
                    throw Refusal("a line is neither `- name` nor `0: name`");
            }
        }
        skipBlanks();
        if (!m_rest.empty()) throw Refusal("something follows its closing bracket");
        return items;
    }

private:
    bool take(std::string_view start) {
        const bool isThere = m_rest.starts_with(start);
        if (isThere) m_rest.remove_prefix(start.size());
        return isThere;
    }

    void skipAll(std::string_view letters) {
        m_rest.remove_prefix(std::min(m_rest.find_first_not_of(letters), m_rest.size()));
    }

    /// Comments too.
    void skipBlanks() {
        for (skipAll(" \n"); m_rest.starts_with('#'); skipAll(" \n")) m_rest.remove_prefix(m_rest.find('\n'));
    }

    void readBracketed(std::string_view closer, std::vector<FlatYaml::Item>& items) {
        for (skipBlanks(); !take(closer); skipBlanks()) {
            items.push_back(readItem(",]}"));
            skipBlanks();
            if (!take(",") && !m_rest.starts_with(closer)) throw Refusal("a comma or a bracket is missing");
        }
    }

    FlatYaml::Item readItem(std::string_view ends) {
        std::string first = readText(ends);
        skipAll(" ");
        if (take(":")) return {std::move(first), readText(ends)};
        return {"", std::move(first)};
    }

    std::string readText(std::string_view ends) {
        skipAll(" ");
        if (take("'")) return readSingleQuoted();
        if (take("\"")) return readDoubleQuoted();
        if (m_rest.substr(0, 1).find_first_of("[{&*!|>") == 0)
            throw Refusal("it has nested lists, anchors, tags or blocks of text");
        std::string text;
        const auto isAtEnd = [&] {
            return m_rest.empty() || ends.find(m_rest.front()) != std::string_view::npos ||
                   m_rest.starts_with(": ") || m_rest.starts_with(":\n") ||
                   (m_rest.starts_with('#') && (text.empty() || text.ends_with(' ')));
        };
        while (!isAtEnd()) moveLetterTo(text);
        if (trimmed(text).empty()) throw Refusal("a name or a bracket is missing");
        return std::string(trimmed(text));
    }

    /// A text may be wrapped, and its line break then stands for a space.
    void moveLetterTo(std::string& text) {
        if (m_rest.empty()) throw Refusal("a quotation mark is missing");
        text += m_rest.front() == '\n' ? ' ' : m_rest.front();
        m_rest.starts_with('\n') ? skipAll(" \n") : m_rest.remove_prefix(1);
    }

    std::string readSingleQuoted() {
        std::string text;
        // A mark that is doubled stands for one.
        while (!take("'") || m_rest.starts_with('\'')) moveLetterTo(text);
        return text;
    }

    /// The escapes are JSON's, and Python's \xE9.
    std::string readDoubleQuoted() {
        std::string json = "\"";
        while (!take("\"")) {
            if (take("\\x")) json += "\\u00";
            if (take("\\")) json += '\\';
            moveLetterTo(json);
        }
        const std::optional<JsonDocument> document = JsonDocument::ifValid(json + '"');
        if (!document) throw Refusal("a backslash between double quotation marks must be doubled");
        return std::string(document->root().string());
    }

    std::string_view m_rest;
};

}  // namespace

FlatYaml::FlatYaml(const std::filesystem::path& file) : m_file(file) {
    std::string text = readTextFile(file);
    std::erase(text, '\r');
    std::ranges::replace(text, '\t', ' ');
    std::string* value = nullptr;
    size_t margin = 0;
    for (const std::string& line : split(text, '\n')) {
        const size_t indent = line.find_first_not_of(' ');
        if (indent == std::string::npos || line.starts_with("---") || line.starts_with("...")) continue;
        if (!value) margin = indent;
        if (const std::string_view key = keyOfLine(std::string_view(line).substr(std::min(indent, margin)));
            !key.empty())
            value = &(m_values[std::string(key)] = line.substr(line.find(':') + 1) + '\n');
        else if (value)
            *value += line + '\n';
    }
}

std::vector<FlatYaml::Item> FlatYaml::itemsOf(const std::string& key) const try {
    return has(key) ? YamlValueParser(m_values.at(key)).parse() : std::vector<Item>();
} catch (const Refusal& reason) {
    throw Refusal(fmt::format("`{}` in {} cannot be read: {}. Write it in the form `names: [car, bus]`.", key,
                              m_file.string(), reason.what()));
}

}  // namespace framemill::results::evaluation
