#include "engine/blocks/templates.h"

#include <fmt/format.h>

#include "engine/blocks/blocks.h"
#include "engine/workflow/editing/workflow_draft.h"
#include "engine/workflow/json.h"

namespace framemill::blocks {
namespace {

// CMake writes template_list.inc from the files.
constexpr WorkflowTemplate templates[] = {
#include "template_list.inc"
};

/// For the tasks that have no template.
constexpr std::string_view bareModelDefinition = R"({{
  "version": "1.0",
  "inputs": [{{"type": "WorkflowImage", "name": "image"}},
             {{"type": "WorkflowParameter", "name": "model_id"}},
             {{"type": "WorkflowParameter", "name": "confidence", "default_value": 0.4}}],
  "steps": [{{"type": "roboflow_core/roboflow_{}_model@v2", "name": "model", "images": "$inputs.image",
              "model_id": "$inputs.model_id", {}: "$inputs.confidence"}}],
  "outputs": [{{"type": "JsonField", "name": "predictions", "selector": "$steps.model.predictions"}}]
}})";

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

std::string definitionFor(models::Task task) {
    if (task == models::Task::Detection || task == models::Task::Segmentation)
        return std::string(findTemplate(task == models::Task::Detection ? "detect" : "segment")->definition);
    if (task == models::Task::FindingByName || task == models::Task::Outlining)
        return std::string(
            findTemplate(task == models::Task::Outlining ? "outline-by-name" : "find-by-name")->definition);
    if (task == models::Task::Embedding) return std::string(findTemplate("sort-by-name")->definition);
    if (task == models::Task::SemanticSegmentation)
        return fmt::format(bareModelDefinition, "semantic_segmentation",
                           R"("confidence_mode": "custom", "custom_confidence")");
    return fmt::format(bareModelDefinition,
                       task == models::Task::Keypoints ? "keypoint_detection" : "classification",
                       R"("confidence")");
}

Value parametersFor(std::string_view definition, const std::string& modelId) {
    const WorkflowDraft draft(builtInBlocks(), definition);
    Value::Object parameters;
    for (const Value& step : draft.entries(Problem::Place::Step)) {
        const FieldInfo* field = draft.blockOf(step)->field(FieldRole::ModelId);
        if (field && modelId.starts_with(field->options.modelPrefix))
            parameters.emplace_back(selectorIn(*step.find(field->name)).value().name,
                                    modelId.substr(field->options.modelPrefix.size()));
    }
    return parameters;
}

void resizeFirst(WorkflowDraft& draft, const std::string& imageInput, int width) {
    const Selector original{true, imageInput};
    const Selector resized{false, draft.freeName(Problem::Place::Step, "resize"), "image"};
    draft.rewriteSelectorsOf(EntryId::of(original),
                             [&](const Selector&) { return Value::List(1, resized.text()); },
                             {Problem::Place::Step});
    draft.add(Problem::Place::Step, "roboflow_core/image_preprocessing@v1", resized.name,
              {{"image", original.text()}, {"task_type", "resize"}, {"width", width}, {"height", Value()}});
}

}  // namespace framemill::blocks
