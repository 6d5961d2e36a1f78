#include "engine/plan/missing_models.h"

#include <algorithm>
#include <set>

#include "engine/blocks/blocks.h"
#include "engine/models/library/model_library.h"
#include "engine/models/model_aliases.h"
#include "engine/models/model_files.h"
#include "engine/models/model_store.h"
#include "engine/workflow/compiler.h"
#include "engine/workflow/editing/workflow_draft.h"
#include "engine/workflow/json.h"

namespace framemill::plan {
namespace {

std::vector<Workflow::ModelUse> modelsUsedBy(const jobs::JobSettings& settings) try {
    CompileOptions options{.parameters = parseJson(settings.parameters).asObject(),
                           .services = {.allowNetwork = settings.allowNetwork, .allowPython = true}};
    for (const auto& [input, key] : settings.metadataMapping) options.perItemInputs.push_back(input);
    return compileWorkflow(parseJson(settings.definition), blocks::builtInBlocks(), options).models;
} catch (const Error&) {
    return {};
}

/// What a step gives that runs such a model.
Kinds kindsFoundBy(models::Task task) {
    switch (task) {
    case models::Task::Detection: return kind::boxes;
    case models::Task::Segmentation: return kind::masks;
    case models::Task::Keypoints: return kind::keypoints;
    case models::Task::Classification: return kind::classification;
    default: return 0;
    }
}

bool isMadeFor(const BlockType& block, models::ModelStore& store, const std::string& modelId) try {
    const Kinds found = kindsFoundBy(store.describe(modelId).task);
    return std::ranges::any_of(block.outputs, [&](const FieldInfo& output) {
        return output.kinds() != kind::any && (output.kinds() & found) != 0;
    });
} catch (const UnsupportedModel&) {
    return false;
}

}  // namespace

std::vector<MissingModel> missingModels(const jobs::JobSettings& settings,
                                        const std::filesystem::path& dataFolder) {
    std::vector<std::filesystem::path> folders = settings.modelFolders;
    folders.push_back(models::ModelLibrary(dataFolder).folder());
    std::vector<MissingModel> missing;
    for (const auto& [step, id] : modelsUsedBy(settings)) {
        const auto isAccountedFor = [&](const std::string& name) {
            return settings.modelFiles.contains(name) ||
                   std::ranges::count(missing, name, &MissingModel::id) > 0;
        };
        if (std::ranges::none_of(models::modelNames(id), isAccountedFor) && !models::findModelIn(folders, id))
            missing.push_back({id, step, models::findInCatalogue(id)});
    }
    return missing;
}

void findStandIns(std::vector<MissingModel>& missing, const WorkflowDraft& draft,
                  const std::vector<std::filesystem::path>& modelFolders) {
    std::set<std::string> ids;
    for (const std::filesystem::path& folder : modelFolders)
        for (const auto& [id, file] : models::listModelFiles(folder)) ids.insert(id);
    models::ModelStore store({.folders = modelFolders});
    for (MissingModel& model : missing) {
        const BlockType* block = draft.blockOf(draft.entry({Problem::Place::Step, model.step}));
        const FieldInfo* field = block ? block->field(FieldRole::ModelId) : nullptr;
        if (!field || !field->options.modelPrefix.empty()) continue;
        for (const std::string& id : ids)
            if (isMadeFor(*block, store, id)) model.standIns.push_back(id);
    }
}

}  // namespace framemill::plan
