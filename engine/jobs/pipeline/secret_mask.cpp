#include "engine/jobs/pipeline/secret_mask.h"

#include <algorithm>

namespace framemill::jobs {
namespace {

/// A shorter text would be found in others by chance, and given away by its ends.
constexpr size_t shortestDistinctSecret = 8;

std::string maskOf(const std::string& secret) {
    constexpr size_t shown = 2;
    std::string stars(8, '*');
    const bool isAscii = std::ranges::all_of(secret, [](unsigned char byte) { return byte < 0x80; });
    if (secret.size() < shortestDistinctSecret || !isAscii) return stars;
    return secret.substr(0, shown) + stars + secret.substr(secret.size() - shown);
}

std::string textWithout(const std::string& secret, std::string text) {
    const std::string mask = maskOf(secret);
    for (size_t at = text.find(secret); at != std::string::npos; at = text.find(secret, at + mask.size()))
        text.replace(at, secret.size(), mask);
    return text;
}

Value valueWithout(const std::string& secret, const Value& value) {
    if (value.is(Value::Type::String)) return textWithout(secret, value.asString());
    if (value.is(Value::Type::List)) {
        Value::List list = value.asList();
        for (Value& entry : list) entry = valueWithout(secret, entry);
        return list;
    }
    if (!value.is(Value::Type::Object)) return value;
    Value::Object object = value.asObject();
    for (auto& [name, member] : object) member = valueWithout(secret, member);
    return object;
}

void maskRepeats(WorkItem& item, const Workflow& workflow, const std::string& secret) {
    for (const Workflow::Output& output : workflow.outputs)
        for (const auto& [name, column] : output.columns)
            for (Value& value : item.columns[column]) value = valueWithout(secret, value);
    if (item.failure) item.failure->message = textWithout(secret, item.failure->message);
    for (std::string& note : item.notes) note = textWithout(secret, note);
}

}  // namespace

void maskSecrets(WorkItem& item, const Workflow& workflow, const std::vector<int>& secretColumns) {
    std::vector<std::string> secrets;
    for (const int column : secretColumns)
        for (Value& value : item.columns[column]) {
            if (value.isNull()) continue;
            secrets.push_back(value.is(Value::Type::String) ? value.asString() : "");
            value = maskOf(secrets.back());
        }
    for (const std::string& secret : secrets)
        if (secret.size() >= shortestDistinctSecret) maskRepeats(item, workflow, secret);
}

}  // namespace framemill::jobs
