#pragma once

// Roboflow's query language (docs/reference/query-language.md), as types for a block's fields. A query is
// parsed once, when its Workflow is compiled; it is then immutable, cheap to copy and thread-safe. Parsing
// and running throw StepError, naming the place in the query.

#include <functional>
#include <memory>

#include "engine/workflow/codec.h"
#include "engine/workflow/query/node.h"
#include "engine/workflow/query/scope.h"

namespace framemill::query {

/// Operations that are applied from left to right.
class OperationChain {
public:
    /// Changes nothing.
    OperationChain() = default;
    explicit OperationChain(const Node& list);

    Value apply(Value value, Scope& scope) const;

private:
    struct Link;
    std::shared_ptr<const std::vector<Link>> m_links;
};

/// A chain for each of some names.
class NamedChains {
public:
    NamedChains() = default;
    explicit NamedChains(const Node& object);

    /// `values`, each after the chain of its name, if it has one. The chains see no parameters.
    Value::Object apply(Value::Object values, Call& call) const;

private:
    Named<OperationChain> m_chains;
};

/// A statement, or a group of them.
class Condition {
public:
    using Test = std::function<bool(Scope&)>;

    Condition() = default;
    explicit Condition(const Node& statement);

    bool holds(Scope& scope) const;

private:
    std::shared_ptr<const Test> m_test;
};

/// The codec of a type that is constructed from a Node. `kinds` is what its JSON looks like.
template <class T, Kinds kinds>
struct TreeCodec {
    static constexpr TypeTraits traits{.kinds = kinds, .isLiteral = true};
    static T decode(const Value& value) { return T(Node(value)); }
};

}  // namespace framemill::query

namespace framemill::inline workflow {

// clang-format off
template <> struct Codec<query::OperationChain> : query::TreeCodec<query::OperationChain, kind::list> {};
template <> struct Codec<query::NamedChains> : query::TreeCodec<query::NamedChains, kind::dictionary> {};
template <> struct Codec<query::Condition> : query::TreeCodec<query::Condition, kind::dictionary> {};
// clang-format on

}  // namespace framemill::inline workflow
