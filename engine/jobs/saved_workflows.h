#pragma once

// The user's own Workflows: `<data folder>/workflows/NAME.json`, which loadDefinition() finds by NAME. Any
// number of threads and processes may use them at once.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace framemill::inline workflow {
class WorkflowDraft;
}

namespace framemill::jobs {

struct SavedWorkflow {
    std::string name;
    /// JSON text as it was saved; empty if the file cannot be read.
    std::string definition;
};

/// Sorted by name, whatever its case.
std::vector<SavedWorkflow> savedWorkflows(const std::filesystem::path& dataFolder);

/// Puts the saved Workflows that `draft` names by `workflow_id` into it, so that it no longer depends on
/// them. An id is a saved name, or else what Roboflow made of one. False if nothing has changed. Throws
/// DefinitionError.
bool embedSavedWorkflows(WorkflowDraft& draft, const std::filesystem::path& dataFolder);

/// Whether a file can have this name, and it hides no template.
bool isValidWorkflowName(std::string_view name);
/// A valid name that is not among `taken`, as near to `wanted` as can be.
std::string freeWorkflowName(std::string_view wanted, const std::vector<std::string>& taken);

/// Whole or not at all; the definition need not be valid. Throws Refusal for a name that is not valid, or
/// that is taken unless it `replaces`, and StorageError.
void saveWorkflow(const std::filesystem::path& dataFolder, const std::string& name,
                  std::string_view definition, bool replaces);
/// Does nothing if there is none. Jobs keep their own copies. Throws Refusal.
void deleteWorkflow(const std::filesystem::path& dataFolder, const std::string& name);

}  // namespace framemill::jobs
