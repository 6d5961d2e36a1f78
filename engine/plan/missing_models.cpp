#include "engine/plan/missing_models.h"

#include <algorithm>

#include "engine/blocks/blocks.h"
#include "engine/models/library/model_library.h"
#include "engine/models/model_aliases.h"
#include "engine/models/model_files.h"
#include "engine/workflow/compiler.h"
#include "engine/workflow/json.h"

namespace framemill::plan {
namespace {

std::vector<Workflow::ModelUse> modelsUsedBy(const jobs::JobSettings& settings) try {
    CompileOptions options{.parameters = parseJson(settings.parameters).asObject(),
                           .services = {.allowNetwork = settings.allowNetwork}};
    for (const auto& [input, key] : settings.metadataMapping) options.perItemInputs.push_back(input);
    return compileWorkflow(parseJson(settings.definition), blocks::builtInBlocks(), options).models;
} catch (const Error&) {
    return {};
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

}  // namespace framemill::plan
