#include "engine/jobs/pipeline/secret_mask.h"

namespace framemill::jobs {
namespace {

Value valueWithout(const std::vector<std::string>& keys, const Value& value) {
    if (value.is(Value::Type::String)) return withSecretsMasked(value.asString(), keys);
    if (value.is(Value::Type::List)) {
        Value::List list = value.asList();
        for (Value& entry : list) entry = valueWithout(keys, entry);
        return list;
    }
    if (!value.is(Value::Type::Object)) return value;
    Value::Object object = value.asObject();
    for (auto& [name, member] : object) member = valueWithout(keys, member);
    return object;
}

void maskInMessages(WorkItem& item, const std::vector<std::string>& texts) {
    if (item.failure) item.failure->message = withSecretsMasked(item.failure->message, texts);
    for (std::string& note : item.notes) note = withSecretsMasked(note, texts);
}

}  // namespace

void maskSecrets(WorkItem& item, const Workflow& workflow, const std::vector<int>& secretColumns,
                 const Secrets& secrets) {
    maskInMessages(item, secrets.texts);
    std::vector<std::string> keys = secrets.keys;
    for (const int column : secretColumns)
        for (Value& value : item.columns[column]) {
            if (value.isNull()) continue;
            keys.push_back(value.is(Value::Type::String) ? value.asString() : "");
            value = maskOf(keys.back());
        }
    if (keys.empty()) return;
    maskInMessages(item, keys);
    for (const Workflow::Output& output : workflow.outputs)
        for (const auto& [name, column] : output.columns)
            for (Value& value : item.columns[column]) value = valueWithout(keys, value);
}

}  // namespace framemill::jobs
