#include "engine/editing/review.h"

#include "engine/blocks/blocks.h"
#include "engine/editing/json_values.h"
#include "engine/inference/model_files.h"
#include "engine/library/model_library.h"
#include "engine/workflow/compiler.h"

namespace framemill {

Review reviewDraft(const WorkflowDraft& draft, std::vector<std::filesystem::path> modelFolders,
                   const std::filesystem::path& dataFolder) {
    CompileOptions options{.services = {.allowNetwork = true}};
    for (const Value& input : draft.entries(Problem::Place::Input))
        if (textMember(input, "type") == "WorkflowBatchInput")
            options.perItemInputs.push_back(textMember(input, "name"));
    Review review;
    try {
        review.warnings = compileWorkflow(draft.bare(), builtInBlocks(), options).warnings;
    } catch (const DefinitionError& error) {
        review.problems = error.problems();
    }
    modelFolders.push_back(ModelLibrary(dataFolder).folder());
    for (const Value& step : draft.entries(Problem::Place::Step))
        if (const std::string id = modelIdOf(draft, step); !id.empty() && !findModelIn(modelFolders, id))
            review.missingModels.push_back({id, textMember(step, "name"), findInCatalogue(id)});
    return review;
}

std::string modelIdOf(const WorkflowDraft& draft, const Value& step) {
    const BlockType* block = blockOf(step);
    if (!block) return {};
    for (const FieldInfo& field : block->fields) {
        if (!field.options.isModelId) continue;
        const std::string given = textMember(step, keyOf(step, field));
        const std::optional<Selector> selector = selectorIn(given);
        return selector ? textMember(draft.entry(EntryId::of(*selector)), "default_value") : given;
    }
    return {};
}

}  // namespace framemill
