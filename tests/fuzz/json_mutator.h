#pragma once

#include <functional>
#include <map>
#include <random>
#include <string>

#include "engine/workflow/value.h"

namespace framemill::fuzz {

/// Changes one place in a JSON document, mostly to what other documents have in such a place.
class JsonMutator {
public:
    using TextMutator = std::function<std::string(std::string)>;

    // NOLINTNEXTLINE(bugprone-random-generator-seed): each mutation seeds it
    explicit JsonMutator(TextMutator mutateText) : m_mutateText(std::move(mutateText)) {}

    /// Keeps every part of the document, to graft into others.
    void learn(const Value& document, const std::string& place = "");
    Value mutate(const Value& document, unsigned seed);

private:
    Value mutateAt(const Value& value, const std::string& place);
    Value mutateList(Value::List list, const std::string& place);
    Value mutateObject(Value::Object object, const std::string& place);
    Value mutateNumber(const Value& number);
    Value partFor(const std::string& place);
    size_t below(size_t count) { return m_random() % count; }

    TextMutator m_mutateText;
    /// A place is the last two keys that lead to a value. Lists add a mark instead of a key.
    std::map<std::string, Value::List> m_parts;
    std::mt19937 m_random;
};

}  // namespace framemill::fuzz
