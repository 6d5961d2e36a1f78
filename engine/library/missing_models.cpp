#include "engine/library/missing_models.h"

#include <algorithm>

#include "engine/blocks/blocks.h"
#include "engine/inference/model_aliases.h"
#include "engine/inference/model_files.h"
#include "engine/library/model_library.h"
#include "engine/workflow/compiler.h"
#include "engine/workflow/json.h"

namespace framemill {
namespace {

std::vector<Workflow::ModelUse> modelsUsedBy(const JobSettings& settings) try {
    CompileOptions options{.parameters = parseJson(settings.parameters).asObject(),
                           .services = {.allowNetwork = settings.allowNetwork}};
    for (const auto& [input, key] : settings.metadataMapping) options.perItemInputs.push_back(input);
    return compileWorkflow(parseJson(settings.definition), builtInBlocks(), options).models;
} catch (const Error&) {
    return {};
}

}  // namespace

std::vector<MissingModel> missingModels(const JobSettings& settings,
                                        const std::filesystem::path& dataFolder) {
    std::vector<std::filesystem::path> folders = settings.modelFolders;
    folders.push_back(ModelLibrary(dataFolder).folder());
    std::vector<MissingModel> missing;
    for (const auto& [step, id] : modelsUsedBy(settings)) {
        const auto isAccountedFor = [&](const std::string& name) {
            return settings.modelFiles.contains(name) ||
                   std::ranges::count(missing, name, &MissingModel::id) > 0;
        };
        if (std::ranges::none_of(modelNames(id), isAccountedFor) && !findModelIn(folders, id))
            missing.push_back({id, step, findInCatalogue(id)});
    }
    return missing;
}

}  // namespace framemill
