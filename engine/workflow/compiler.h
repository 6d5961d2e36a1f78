#pragma once

#include <functional>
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

/// Puts their steps in the place of inner Workflows. Throws DefinitionError.
void expandSteps(WorkflowDraft& draft);

/// Throws DefinitionError with all the problems that `document` has. `registry` must outlive the result.
Workflow compileWorkflow(const Value& document, const BlockRegistry& registry, const CompileOptions& options);

/// Sets up what the steps need, which may take minutes, and loads their custom code. Compiling does neither.
/// Throws DefinitionError, and Stopped soon after `isStopped`, which may be empty.
void prepareSteps(const Workflow& workflow, const Services& services,
                  const std::function<bool()>& isStopped = {});

}  // namespace framemill::inline workflow
