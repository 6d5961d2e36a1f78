#include <unordered_map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "engine/base/errors.h"
#include "engine/workflow/json.h"

namespace framemill::inline workflow {
namespace {

/// Two bytes of text can make a value of 32, so the length of a text is too weak a bound.
constexpr size_t mostValues = 8'000'000;

/// Builds a Value from the parser's events, keeping the order of keys.
class ValueBuilder : public nlohmann::json::json_sax_t {
public:
    Value result;

    bool null() override { return add({}); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(int64_t value) override { return add(value); }
    bool number_unsigned(uint64_t value) override {
        return std::in_range<int64_t>(value) ? add(value) : add(double(value));
    }
    bool number_float(double value, const std::string&) override { return add(value); }
    bool string(std::string& value) override { return add(std::move(value)); }
    bool binary(binary_t&) override { return false; }

    bool start_object(size_t) override { return open(true); }
    bool start_array(size_t) override { return open(false); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(std::string& name) override {
        Container& top = m_open.back();
        const auto [place, isNew] = top.places.try_emplace(name, top.object.size());
        if (isNew) top.object.emplace_back(std::move(name), Value());
        top.current = place->second;
        return true;
    }

    bool parse_error(size_t, const std::string&, const nlohmann::json::exception& error) override {
        const std::string_view text =
            error.what();  // "[json.exception...] parse error at line 1, column 2: ..."
        throw InputError("bad_json",
                         fmt::format("not valid JSON: {:.300}.", text.substr(text.find("] ") + 2)));
    }

private:
    struct Container {
        bool isObject = false;
        Value::List list;
        Value::Object object;
        std::unordered_map<std::string, size_t> places;
        size_t current = 0;
    };

    bool add(Value value) {
        if (++m_count > mostValues)
            throw InputError("bad_json", "JSON with more than 8 million values. Shorten its lists.");
        if (m_open.empty())
            result = std::move(value);
        else if (Container& top = m_open.back(); top.isObject)
            top.object[top.current].second = std::move(value);
        else
            top.list.push_back(std::move(value));
        return true;
    }

    bool open(bool isObject) {
        if (m_open.size() == maxJsonDepth)
            throw InputError("bad_json",
                             fmt::format("JSON nested more than {} levels deep. Flatten it.", maxJsonDepth));
        m_open.push_back({.isObject = isObject});
        return true;
    }

    bool close() {
        Container top = std::move(m_open.back());
        m_open.pop_back();
        return add(top.isObject ? Value(std::move(top.object)) : Value(std::move(top.list)));
    }

    std::vector<Container> m_open;
    size_t m_count = 0;
};

}  // namespace

Value parseJson(std::string_view text) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
        throw InputError("bad_json", "not valid JSON: the text is UTF-16. Save it as UTF-8.");
    ValueBuilder builder;
    nlohmann::json::sax_parse(text, &builder);
    return builder.result;
}

}  // namespace framemill::inline workflow
