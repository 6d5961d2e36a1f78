#pragma once

// Reading JSON. Only json.cpp sees the library that parses it.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/errors.h"

namespace framemill::inline base {

/// The deepest nesting of lists and objects in what a user gives. It bounds every recursion over a value.
constexpr size_t maxJsonDepth = 128;

/// A value in a JsonDocument, which must outlive it. Asking for what it does not hold gives null or nothing.
class Json {
public:
    enum class Type : uint8_t { Null, Boolean, Number, String, List, Object };

    /// A document is an array of these, in the order of its text.
    struct Node {
        const char* key;
        const char* text;
        uint32_t keyLength;
        uint32_t textLength;
        /// Itself and all that it holds.
        uint32_t count;
        Type type;
    };

    struct Iterator {
        const Node* node;

        Json operator*() const { return Json(node); }
        void operator++() { node += node->count; }
        bool operator==(const Iterator&) const = default;
    };

    Json() = default;
    explicit Json(const Node* node) : m_node(node) {}

    Type type() const { return m_node->type; }
    bool isNull() const { return type() == Type::Null; }
    bool isNumber() const { return type() == Type::Number; }
    bool isString() const { return type() == Type::String; }
    bool isList() const { return type() == Type::List; }
    bool isObject() const { return type() == Type::Object; }

    std::optional<bool> boolean() const;
    /// Nothing if it is written with a fraction or an exponent, or does not fit.
    std::optional<int64_t> integer() const;
    std::optional<double> number() const;
    /// One that is written as a string, since other programs would round it. 0 if there is none.
    int64_t quotedInteger() const;
    /// Empty unless it is a string.
    std::string_view string() const { return isString() ? spelling() : std::string_view(); }
    /// A string's bytes, or a number, true, false or null as it is written.
    std::string_view spelling() const { return {m_node->text, m_node->textLength}; }
    /// Its name in the object that holds it.
    std::string_view key() const { return {m_node->key, m_node->keyLength}; }

    /// Over the elements of a list or the members of an object.
    Iterator begin() const { return {m_node + 1}; }
    Iterator end() const { return {m_node + m_node->count}; }
    Json elements() const { return isList() ? *this : Json(); }
    Json members() const { return isObject() ? *this : Json(); }
    size_t size() const;
    Json element(size_t index) const;
    /// The first member of that name.
    Json operator[](std::string_view name) const {
        for (const Json member : members())
            if (member.key() == name) return member;
        return {};
    }
    /// The same, but throws InputError (BadJson) unless it is of that type.
    Json required(std::string_view name, Type type) const;

    /// As JsonWriter writes it.
    std::string compact() const;
    /// As Python's `json.dumps` writes by default: a space after commas and colons, and only ASCII.
    std::string asPythonWrites() const;
    /// One value a line, indented by two spaces.
    std::string indented() const;

private:
    static constexpr Node missing{"", "null", 0, 4, 1, Type::Null};

    const Node* m_node = &missing;
};

/// Text that is not JSON. The message has the line and the column, and quotes nothing.
class JsonSyntaxError : public InputError {
public:
    JsonSyntaxError(const std::string& message, size_t column)
        : InputError(Cause::BadJson, message), m_column(column) {}

    size_t column() const { return m_column; }

private:
    size_t m_column;
};

enum class JsonAuthor {
    /// The text goes through decodeText(), and is held to maxJsonDepth and to 8 million values.
    Anyone,
    /// Rows and reports, which may be far larger.
    Framemill,
};

/// Parsed JSON. As in JsonWriter, \udc80 to \udcff stand for bytes that are not UTF-8. Throws InputError.
class JsonDocument {
public:
    explicit JsonDocument(std::string_view text = "null", JsonAuthor author = JsonAuthor::Anyone)
        : m_author(author) {
        read(text);
    }
    JsonDocument(JsonDocument&&) = default;
    JsonDocument& operator=(JsonDocument&&) = default;

    /// Nothing for text that the constructor refuses.
    static std::optional<JsonDocument> ifValid(std::string_view text, JsonAuthor author = JsonAuthor::Anyone);

    /// Replaces what it holds, reusing the memory, and gives the root.
    Json read(std::string_view text);
    Json root() const { return Json(m_nodes.data()); }
    Json operator[](std::string_view name) const { return root()[name]; }

private:
    void parse(std::string_view text);

    JsonAuthor m_author;
    std::vector<char> m_text;
    std::vector<Json::Node> m_nodes;
};

/// `text` as a JSON string.
std::string quotedJson(std::string_view text);

/// Our own JSON as Json::indented() gives it, with a final newline.
std::string indentJson(std::string_view json);

}  // namespace framemill::inline base
