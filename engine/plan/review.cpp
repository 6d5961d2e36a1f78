#include "engine/plan/review.h"

#include <algorithm>
#include <iterator>

#include "engine/blocks/flow/inner_workflow.h"
#include "engine/jobs/saved_workflows.h"
#include "engine/models/library/model_library.h"
#include "engine/models/model_files.h"
#include "engine/plan/rehearsal.h"
#include "engine/workflow/compiler.h"
#include "engine/workflow/editing/json_values.h"

namespace framemill::plan {
namespace {

/// The step's model, also where a parameter's default names it; empty if it has none.
std::string modelIdOf(const WorkflowDraft& draft, const Value& step) {
    const BlockType* block = draft.blockOf(step);
    const FieldInfo* field = block ? block->field(FieldRole::ModelId) : nullptr;
    if (!field) return "";
    const std::string key = keyOf(step, *field);
    std::string given =
        step.find(key) || field->isRequired() ? textMember(step, key) : field->defaultValue.asString();
    if (const std::optional<Selector> selector = selectorIn(given))
        given = textMember(draft.entry(EntryId::of(*selector)), "default_value");
    return given.empty() ? "" : std::string(field->options.modelPrefix) + given;
}

void unfoldInnerWorkflows(const std::filesystem::path& dataFolder, WorkflowDraft& draft) try {
    WorkflowDraft whole = draft;
    jobs::embedSavedWorkflows(whole, dataFolder);
    expandSteps(whole);
    draft = std::move(whole);
} catch (const DefinitionError&) {
    return;  // It was edited meanwhile, and the next review tells what is wrong.
}

}  // namespace

Review reviewDraft(const WorkflowDraft& draft, std::vector<std::filesystem::path> modelFolders,
                   const std::filesystem::path& dataFolder, const std::stop_token& stop) {
    CompileOptions options{.services = {.allowNetwork = true, .allowPython = true}};
    for (const Value& input : draft.entries(Problem::Place::Input))
        if (textMember(input, "type") == "WorkflowBatchInput")
            options.perItemInputs.push_back(textMember(input, "name"));
    Review review;
    try {
        WorkflowDraft whole = draft;
        jobs::embedSavedWorkflows(whole, dataFolder);
        const Workflow workflow = compileWorkflow(whole.bare(), draft.blocks(), options);
        review.warnings = workflow.warnings;
        std::ranges::move(findUnfedSteps(workflow, stop), std::back_inserter(review.warnings));
    } catch (const DefinitionError& error) {
        review.problems = error.problems();
    }
    for (const Problem& problem : review.problems)
        if (problem.place == Problem::Place::Step && !problem.name.empty() &&
            draft.entry({problem.place, problem.name}).isNull())
            review.unfold = std::bind_front(unfoldInnerWorkflows, dataFolder);
    if (WorkflowDraft tried = draft; !review.problems.empty() && blocks::runInnerWorkflowsHere(tried))
        review.runHere = blocks::runInnerWorkflowsHere;
    modelFolders.push_back(models::ModelLibrary(dataFolder).folder());
    for (const Value& step : draft.entries(Problem::Place::Step))
        if (const std::string id = modelIdOf(draft, step);
            !id.empty() && !models::findModelIn(modelFolders, id))
            review.missingModels.push_back({id, textMember(step, "name"), models::findInCatalogue(id)});
    findStandIns(review.missingModels, draft, modelFolders);
    return review;
}

void setModelOf(WorkflowDraft& draft, const std::string& step, const std::string& modelId) {
    const EntryId id{Problem::Place::Step, step};
    const Value entry = draft.entry(id);
    const BlockType* block = draft.blockOf(entry);
    const FieldInfo* field = block ? block->field(FieldRole::ModelId) : nullptr;
    if (!field || !field->options.modelPrefix.empty()) return;
    const std::string key = keyOf(entry, *field);
    if (const std::optional<Selector> selector = selectorIn(textMember(entry, key));
        selector && selector->isInput)
        draft.set(EntryId::of(*selector), "default_value", modelId);
    else
        draft.set(id, key, modelId);
}

}  // namespace framemill::plan
