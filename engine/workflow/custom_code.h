#pragma once

// The blocks that a definition brings along as Python code. Nothing here runs any.

#include <string>
#include <string_view>

#include "engine/workflow/editing/workflow_draft.h"

namespace framemill::inline workflow {

enum class CodePart { Imports, Run, Init };

/// The first of the `dynamic_blocks_definitions` that has this `block_type`; null if there is none.
Value customDefinitionOf(const Value& bare, std::string_view type);

/// Imports are a line each.
std::string codeOf(const Value& definition, CodePart part);
void setCode(WorkflowDraft& draft, std::string_view type, CodePart part, const std::string& code);

/// All code that the steps would run, those of inner Workflows too, for a person to read before allowing it.
/// Empty if there is none, or if the definition cannot be read.
std::string codeToAllow(const BlockRegistry& registry, std::string_view definition);

}  // namespace framemill::inline workflow
