#include "engine/plan/review.h"

#include "engine/models/library/model_library.h"
#include "engine/models/model_files.h"
#include "engine/workflow/compiler.h"
#include "engine/workflow/editing/json_values.h"

namespace framemill::plan {
namespace {

/// The step's model, also where a parameter's default names it; empty if it has none.
std::string modelIdOf(const WorkflowDraft& draft, const Value& step) {
    const BlockType* block = draft.blockOf(step);
    const FieldInfo* field = block ? block->field(FieldRole::ModelId) : nullptr;
    const std::string given = field ? textMember(step, keyOf(step, *field)) : "";
    const std::optional<Selector> selector = selectorIn(given);
    return selector ? textMember(draft.entry(EntryId::of(*selector)), "default_value") : given;
}

}  // namespace

Review reviewDraft(const WorkflowDraft& draft, std::vector<std::filesystem::path> modelFolders,
                   const std::filesystem::path& dataFolder) {
    CompileOptions options{.services = {.allowNetwork = true}};
    for (const Value& input : draft.entries(Problem::Place::Input))
        if (textMember(input, "type") == "WorkflowBatchInput")
            options.perItemInputs.push_back(textMember(input, "name"));
    Review review;
    try {
        review.warnings = compileWorkflow(draft.bare(), draft.blocks(), options).warnings;
    } catch (const DefinitionError& error) {
        review.problems = error.problems();
    }
    modelFolders.push_back(models::ModelLibrary(dataFolder).folder());
    for (const Value& step : draft.entries(Problem::Place::Step))
        if (const std::string id = modelIdOf(draft, step);
            !id.empty() && !models::findModelIn(modelFolders, id))
            review.missingModels.push_back({id, textMember(step, "name"), models::findInCatalogue(id)});
    return review;
}

}  // namespace framemill::plan
