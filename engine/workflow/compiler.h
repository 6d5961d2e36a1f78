#pragma once

#include <string>
#include <vector>

#include "engine/workflow/registry.h"
#include "engine/workflow/workflow.h"

namespace framemill::inline workflow {

struct CompileOptions {
    /// Values for the Workflow's parameters.
    Value::Object parameters;
    /// The inputs for which each item brings a value. `parameters` wins over them.
    std::vector<std::string> perItemInputs;
    Services services;
};

/// The bare definition inside any of the forms in which Roboflow stores and serves one. Throws
/// DefinitionError.
Value unwrapDefinition(const Value& document);
/// `document`, which unwrapDefinition() accepts, with `bare` in place of its definition.
Value rewrapDefinition(const Value& document, const Value& bare);

/// Throws DefinitionError with all the problems that `document` has. `registry` must outlive the result.
Workflow compileWorkflow(const Value& document, const BlockRegistry& registry, const CompileOptions& options);

}  // namespace framemill::inline workflow
