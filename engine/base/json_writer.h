#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace framemill::inline base {

/// Appends compact JSON to a string, placing the commas. Rows hold thousands of points, so they are
/// written straight from the values, with no tree in between.
class JsonWriter {
public:
    explicit JsonWriter(std::string& text) : m_text(text) {}

    JsonWriter& beginObject() { return open('{'); }
    JsonWriter& endObject() { return close('}'); }
    JsonWriter& beginArray() { return open('['); }
    JsonWriter& endArray() { return close(']'); }
    JsonWriter& key(std::string_view name);

    JsonWriter& null() { return raw("null"); }
    JsonWriter& boolean(bool value) { return raw(value ? "true" : "false"); }
    JsonWriter& integer(int64_t value);
    /// Always with a fraction or an exponent. JSON has no NaN or infinity: they become null.
    JsonWriter& number(double value);
    /// Bytes that are not UTF-8 (a file's name may hold any) become \udc80 to \udcff, as in Python.
    JsonWriter& string(std::string_view value);
    /// A value that is JSON already.
    JsonWriter& raw(std::string_view json);

private:
    JsonWriter& open(char bracket);
    JsonWriter& close(char bracket);
    void beginValue();

    std::string& m_text;
    bool m_needsComma = false;
};

}  // namespace framemill::inline base
