#include "engine/workflow/editing/json_values.h"

#include <algorithm>

#include "engine/workflow/json.h"

namespace framemill::inline workflow {
namespace {

constexpr size_t lineWidth = 100;

Value::Object membersOf(const Value& value) {
    return value.is(Value::Type::Object) ? value.asObject() : Value::Object();
}

/// Appends `value` at a depth of indentation, or on one line if that is negative.
void append(std::string& text, const Value& value, int depth);

void appendElements(std::string& text, const Value& value, int depth) {
    const bool isList = value.is(Value::Type::List);
    const size_t count = isList ? value.asList().size() : value.asObject().size();
    const auto lineAt = [](int level) { return '\n' + std::string(size_t(level) * 2, ' '); };
    text += isList ? '[' : '{';
    for (size_t index = 0; index < count; ++index) {
        if (index > 0) text += depth < 0 ? ", " : ",";
        if (depth >= 0) text += lineAt(depth + 1);
        if (!isList) text += toJson(value.asObject()[index].first) + ": ";
        append(text, isList ? value.asList()[index] : value.asObject()[index].second,
               depth < 0 ? depth : depth + 1);
    }
    if (depth >= 0 && count > 0) text += lineAt(depth);
    text += isList ? ']' : '}';
}

void append(std::string& text, const Value& value, int depth) {
    if (!value.is(Value::Type::List) && !value.is(Value::Type::Object)) {
        text += toJson(value);
        return;
    }
    const size_t start = text.size();
    appendElements(text, value, -1);
    if (depth < 0 || text.size() - (text.rfind('\n') + 1) <= lineWidth) return;
    text.resize(start);
    appendElements(text, value, depth);
}

}  // namespace

std::string textMember(const Value& object, std::string_view key) {
    const Value* member = object.find(key);
    return member && member->is(Value::Type::String) ? member->asString() : std::string();
}

Value::List listMember(const Value& object, std::string_view key) {
    const Value* member = object.find(key);
    return member && member->is(Value::Type::List) ? member->asList() : Value::List();
}

Value withMember(const Value& object, std::string_view key, Value member) {
    Value::Object members = membersOf(object);
    const auto place = std::ranges::find(members, key, &Value::Object::value_type::first);
    if (place == members.end())
        members.emplace_back(key, std::move(member));
    else
        place->second = std::move(member);
    return members;
}

Value withoutMember(const Value& object, std::string_view key) {
    Value::Object members = membersOf(object);
    std::erase_if(members, [key](const auto& member) { return member.first == key; });
    return members;
}

std::string toReadableJson(const Value& value) {
    std::string text;
    append(text, value, 0);
    return text;
}

}  // namespace framemill::inline workflow
