#pragma once

#include <span>
#include <string>
#include <string_view>

namespace framemill::blocks {

/// A ready-made Workflow from resources/templates, compiled into the program.
struct WorkflowTemplate {
    std::string_view name;
    /// JSON text.
    std::string_view definition;

    /// What it is for, in a sentence or two.
    std::string description() const;
};

/// Sorted by name.
std::span<const WorkflowTemplate> workflowTemplates();

/// Null if there is none of that name.
const WorkflowTemplate* findTemplate(std::string_view name);

}  // namespace framemill::blocks
