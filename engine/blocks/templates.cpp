#include "engine/blocks/templates.h"

#include "engine/workflow/json.h"

namespace framemill::blocks {
namespace {

// CMake writes template_list.inc from the files.
constexpr WorkflowTemplate templates[] = {
#include "template_list.inc"
};

}  // namespace

std::string WorkflowTemplate::description() const {
    return parseJson(definition).find("description")->asString();
}

std::span<const WorkflowTemplate> workflowTemplates() {
    return templates;
}

const WorkflowTemplate* findTemplate(std::string_view name) {
    for (const WorkflowTemplate& candidate : templates)
        if (candidate.name == name) return &candidate;
    return nullptr;
}

}  // namespace framemill::blocks
