#include "engine/jobs/substitutes.h"

#include "engine/models/model_aliases.h"
#include "engine/models/model_files.h"
#include "engine/workflow/compiler.h"
#include "engine/workflow/definition.h"
#include "engine/workflow/json.h"

namespace fs = std::filesystem;

namespace framemill::jobs {
namespace {

/// A package's files have the same names everywhere, so it goes by its folder.
std::string nameOfModelAt(const fs::path& file, const std::string& modelId) {
    const bool isInPackage = models::isManifest(file) || file.filename() == models::roboflowNetworkName ||
                             file.filename() == models::hubNetworkName;
    fs::path named = isInPackage ? file.parent_path() : file;
    if (named.extension() == ".onnx") named.replace_extension();
    for (const std::string& alias : models::modelNames(modelId))
        if (named.native().ends_with('/' + alias)) return modelId;
    return named.has_filename() ? named.filename() : file.stem();
}

}  // namespace

std::string nameOfModel(const JobSettings& settings, const std::string& modelId) {
    for (const std::string& alias : models::modelNames(modelId))
        if (const auto given = settings.modelFiles.find(alias); given != settings.modelFiles.end())
            return nameOfModelAt(given->second, modelId);
    return modelId;
}

JobSettings withSubstitute(JobSettings settings, const std::string& modelId, const fs::path& file) {
    const std::string name = nameOfModelAt(file, modelId);
    // Another step may have a file of the same name.
    const bool isFree = !settings.modelFiles.contains(name);
    Value::Object parameters = parseJson(settings.parameters).asObject();
    std::vector<Problem> none;
    const Definition definition = readDefinition(unwrapDefinition(parseJson(settings.definition)), none);
    bool isRenamed = false;
    for (const Definition::Entry& input : definition.inputs) {
        const Value* given = findMember(parameters, input.name);
        const Value* value = given ? given : input.fields.find("default_value");
        if (!isFree || !value || !value->is(Value::Type::String) || value->asString() != modelId) continue;
        std::erase_if(parameters, [&](const auto& parameter) { return parameter.first == input.name; });
        parameters.emplace_back(input.name, name);
        isRenamed = true;
    }
    if (isRenamed) settings.parameters = toJson(parameters);
    settings.modelFiles.erase(modelId);
    settings.modelFiles[isRenamed ? name : modelId] = file;
    return settings;
}

}  // namespace framemill::jobs
