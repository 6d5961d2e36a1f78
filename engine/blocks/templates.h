#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/models/model.h"
#include "engine/workflow/value.h"

namespace framemill::inline workflow {
class WorkflowDraft;
}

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

/// A Workflow that runs a model of this task, and the parameters with which it runs `modelId`.
std::string definitionFor(models::Task task);
Value parametersFor(std::string_view definition, const std::string& modelId);

/// Puts a resize to `width`, in proportion, between the Workflow's image and every step that reads it.
void resizeFirst(WorkflowDraft& draft, const std::string& imageInput, int width);

}  // namespace framemill::blocks
