#include "engine/workflow/query/scope.h"

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/workflow/json.h"

namespace framemill::query {
namespace {

/// Deeper than any JSON that is read, and not too deep for a snapshot.
constexpr size_t maxDepth = maxJsonDepth * 3 / 2;

/// Stops at the limit, since lists that share their elements can be vast and take no memory.
void addSize(const Value& value, int64_t& size, size_t depth) {
    if (depth > maxDepth)
        throw StepError("a value is nested more than " + std::to_string(maxDepth) +
                        " levels deep. Do not feed a list back into itself.");
    ++size;
    switch (value.type()) {
    case Value::Type::String: size += std::ssize(value.asString()) / Scope::bytesPerUnit; break;
    case Value::Type::Bytes: size += std::ssize(value.asBytes().data) / Scope::bytesPerUnit; break;
    case Value::Type::Detections: size += std::ssize(value.asDetections()) * Scope::workPerNode; break;
    case Value::Type::List:
        for (const Value& element : value.asList()) addSize(element, size, depth + 1);
        break;
    case Value::Type::Object:
        for (const auto& [name, member] : value.asObject())
            addSize(member, size += std::ssize(name) / Scope::bytesPerUnit, depth + 1);
        break;
    default: break;
    }
    requireSize(size);
}

}  // namespace

int64_t sizeOf(const Value& value) {
    int64_t size = 0;
    addSize(value, size, 0);
    return size;
}

void requireSize(int64_t size) {
    if (size <= Scope::maxSize) return;
    throw StepError(
        "a value is too large for a query: the limit is 8 million elements, 400,000 detections or 64 MB of "
        "text. Filter the data first.");
}

const Value& Scope::variable(std::string_view name) {
    if (m_subject && name == subjectName) return *m_subject;
    spend(std::ssize(m_variables));
    if (const Value* value = findMember(m_variables, name)) return *value;
    std::vector<std::string> names;
    for (const auto& variable : m_variables) names.push_back(variable.first);
    const std::string suggestion = didYouMean(name, names);
    throw StepError("the step has no parameter '" + std::string(name) + "'." +
                    (suggestion.empty() ? " Add it to the step's parameters." : suggestion));
}

void Scope::spend(int64_t work) {
    m_workLeft -= work;
    if (m_workLeft >= 0) return;
    throw StepError(
        "the query is too much work: the limit is 100 million elements read or made in one step. Filter the "
        "data first, or nest fewer list operations.");
}

}  // namespace framemill::query
