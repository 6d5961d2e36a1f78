#pragma once

#include <functional>
#include <span>

#include "engine/workflow/query/query.h"

namespace framemill::query {

using Operation = std::function<Value(const Value&, Scope&)>;

struct OperationType {
    /// The `type` in a definition.
    const char* name;
    Operation (*parse)(const Node&);
};

/// The `parse` of an operation that has no settings.
template <Value (*function)(const Value&)>
Operation plain(const Node&) {
    return [](const Value& value, Scope&) { return function(value); };
}

/// On texts and numbers.
std::span<const OperationType> scalarOperations();
std::span<const OperationType> sequenceOperations();
std::span<const OperationType> detectionOperations();
/// On images and classifications.
std::span<const OperationType> visionOperations();

}  // namespace framemill::query
