#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/base/errors.h"
#include "engine/workflow/value.h"

namespace framemill::query {

/// An error that already says where in its query it happened.
class QueryError : public StepError {
public:
    /// `place` is a path such as `[0].filter_operation.statements[1]`; empty for the whole query.
    QueryError(const std::string& place, const std::string& message)
        : StepError(place.empty() ? message : "at " + place + ": " + message) {}
};

/// Gives what `action` gives, adding `place` to a StepError that has none yet.
template <class Action>
auto at(const std::string& place, const Action& action) {
    try {
        return action();
    } catch (const QueryError&) {
        throw;
    } catch (const StepError& error) {
        throw QueryError(place, error.what());
    }
}

/// A part of a query's JSON that knows its place. Its readers are as lenient as a block's fields, and throw
/// QueryError.
class Node {
public:
    explicit Node(Value value, std::string place = {})
        : m_value(std::move(value)), m_place(std::move(place)) {}

    const Value& value() const { return m_value; }
    const std::string& place() const { return m_place; }

    /// A required member.
    Node operator[](const std::string& key) const;
    /// An optional one.
    Node member(const std::string& key, const Value& fallback) const;
    std::vector<Node> elements() const;

    bool asBoolean() const;
    int64_t asInteger() const;
    double asNumber() const;
    std::string asString() const;
    Value::Object asObject() const;
    /// The position of this text among `choices`.
    size_t among(const std::vector<std::string>& choices) const;
    /// The entry of `table` whose `name` is this text.
    template <class Table>
    auto lookUp(const Table& table) const {
        std::vector<std::string> names;
        names.reserve(std::size(table));
        for (const auto& entry : table) names.emplace_back(entry.name);
        return table[among(names)];
    }

    [[noreturn]] void fail(const std::string& message) const { throw QueryError(m_place, message); }

private:
    Value m_value;
    std::string m_place;
};

}  // namespace framemill::query
