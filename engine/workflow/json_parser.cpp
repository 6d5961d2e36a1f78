#include <unordered_map>

#include "engine/workflow/json.h"

namespace framemill::inline workflow {
namespace {

Value numberFromJson(Json json) {
    if (const std::optional<int64_t> whole = json.integer()) return *whole;
    if (const std::optional<double> number = json.number()) return *number;
    throw InputError(Cause::BadJson, "JSON with a number above 1e308. Make it smaller.");
}

Value listFromJson(Json json) {
    Value::List list;
    list.reserve(json.size());
    for (const Json element : json) list.push_back(valueFromJson(element));
    return list;
}

Value objectFromJson(Json json) {
    Value::Object object;
    std::unordered_map<std::string_view, size_t> places;
    for (const Json member : json) {
        const auto [place, isNew] = places.try_emplace(member.key(), object.size());
        if (isNew) object.emplace_back(std::string(member.key()), Value());
        object[place->second].second = valueFromJson(member);
    }
    return object;
}

}  // namespace

Value valueFromJson(Json json) {
    switch (json.type()) {
    case Json::Type::Boolean: return json.boolean() == true;
    case Json::Type::Number: return numberFromJson(json);
    case Json::Type::String: return std::string(json.string());
    case Json::Type::List: return listFromJson(json);
    case Json::Type::Object: return objectFromJson(json);
    default: return {};
    }
}

Value parseJson(std::string_view text) {
    return valueFromJson(JsonDocument(text).root());
}

}  // namespace framemill::inline workflow
