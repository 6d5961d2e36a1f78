#include "engine/jobs/prepared_job.h"

#include <algorithm>
#include <set>

#include "engine/base/os/file.h"
#include "engine/base/os/machine.h"
#include "engine/base/sha256.h"
#include "engine/base/text.h"
#include "engine/blocks/blocks.h"
#include "engine/blocks/language/asking.h"
#include "engine/jobs/job_option.h"
#include "engine/models/heads/migrations/changed_readings.h"
#include "engine/models/model_aliases.h"
#include "engine/workflow/compiler.h"
#include "engine/workflow/definition.h"
#include "engine/workflow/json.h"

namespace framemill::jobs {
namespace {

models::ModelStoreOptions modelOptions(const JobSettings& settings, const std::filesystem::path& dataFolder,
                                       models::Gpu* gpu, std::function<void(const std::string&)> note) {
    models::ModelStoreOptions options{
        .folders = settings.modelFolders, .files = settings.modelFiles, .gpu = gpu};
    options.folders.push_back(dataFolder / "models");
    options.cpuThreads = usableCores();
    options.note = std::move(note);
    return options;
}

Value parseOrRefuse(const std::string& text, const std::string& what) {
    try {
        return parseJson(text);
    } catch (const InputError& error) {
        throw Refusal("Cannot read " + what + ". " + error.what());
    }
}

Value::Object parseParameters(const std::string& text) {
    const Value parsed = parseOrRefuse(text, "the Workflow's parameters");
    if (!parsed.is(Value::Type::Object))
        throw Refusal(
            "The Workflow's parameters must be a JSON object with a value for each input's name, "
            "but they are " +
            parsed.describe() + ".");
    Value::Object parameters = parsed.asObject();
    std::ranges::sort(parameters, {}, &Value::Object::value_type::first);
    return parameters;
}

void checkOutputsToSave(const JobSettings& settings, const Workflow& workflow) {
    std::vector<std::string> names;
    names.reserve(workflow.outputs.size());
    for (const Workflow::Output& output : workflow.outputs) names.push_back(output.name);
    for (const std::string& name : settings.imageOutputsToSave)
        if (std::ranges::count(names, name) == 0)
            throw Refusal("The Workflow has no output '" + name + "' to save." + didYouMean(name, names));
    if (settings.saveVideo && videoOutputs(workflow, settings).empty())
        throw Refusal(
            "--save-video needs an output that holds one image for each frame, and the Workflow has "
            "none. Add a visualization step, and make its image an output.");
}

/// Options that do nothing are probably mistyped.
std::vector<std::string> idleOptions(const JobSettings& settings, const std::vector<std::string>& modelIds) {
    std::vector<std::string> messages, names;
    for (const std::string& id : modelIds)
        std::ranges::copy(models::modelNames(id), std::back_inserter(names));
    for (const auto& [id, file] : settings.modelFiles)
        if (std::ranges::count(names, id) == 0)
            messages.push_back("--model gives a file for '" + id + "', but no step names that model." +
                               didYouMean(id, modelIds));
    for (const std::filesystem::path& folder : settings.modelFolders)
        if (!pathExists(folder))
            messages.push_back("The --models-dir " + folder.string() + " does not exist. Check the path.");
    if (!settings.imageOutputsToSave.empty() && !settings.saveImageOutputs && !settings.saveVideo)
        messages.emplace_back(
            "--image-outputs-to-save saves nothing without --save-image-outputs or --save-video.");
    return messages;
}

/// A language model's key decides no row, and one that has expired must not cost the job its rows.
std::string jsonWithoutKeys(const Value& value, const Workflow& workflow) {
    std::string json = toJson(value);
    for (const Workflow::Step& step : workflow.steps) {
        const std::string key = blocks::destinationOf(step).value_or(blocks::Destination()).key;
        if (maskOf(key) == hiddenText) continue;  // so short that other texts may equal it
        const std::string quoted = toJson(key);
        for (size_t at = json.find(quoted); at != std::string::npos; at = json.find(quoted, at))
            json.erase(at, quoted.size());
    }
    return json;
}

}  // namespace

PreparedJob::PreparedJob(JobSettings settings, const std::filesystem::path& dataFolder, models::Gpu* gpu,
                         std::function<void(const std::string&)> note)
    : m_settings(std::move(settings)),
      m_gpu(gpu),
      m_models(modelOptions(m_settings, dataFolder, gpu, std::move(note))),
      m_definition(parseOrRefuse(m_settings.definition, "the Workflow")),
      m_parameters(parseParameters(m_settings.parameters)) {
    CompileOptions options{.parameters = m_parameters, .services = services()};
    for (const auto& [input, key] : m_settings.metadataMapping) options.perItemInputs.push_back(input);
    m_workflow = compileWorkflow(m_definition, blocks::builtInBlocks(), options);
    checkOutputsToSave(m_settings, m_workflow);
    m_secrets = findSecrets(m_settings);
}

std::vector<std::string> PreparedJob::modelIds() const {
    std::set<std::string> ids;
    for (const Workflow::ModelUse& use : m_workflow.models) ids.insert(use.modelId);
    return {ids.begin(), ids.end()};
}

std::vector<int> PreparedJob::secretColumns() const {
    std::vector<Problem> none;
    std::vector<int> columns;
    for (const Definition::Entry& entry : readDefinition(unwrapDefinition(m_definition), none).inputs)
        for (const Workflow::Input& input : m_workflow.inputs)
            if (input.name == entry.name && isOfKindSecret(entry.fields)) columns.push_back(input.column);
    return columns;
}

/// A step that uses the network may have a key in any of its fields, even in an address.
bool PreparedJob::mayHoldSecrets() const {
    return m_settings.allowNetwork || !m_workflow.customTypes.empty() || !secretColumns().empty() ||
           !m_secrets.texts.empty();
}

JobIdentity PreparedJob::identity() try {
    JobIdentity identity;
    std::vector<std::string> ofOtherFiles, ofThoseOfFirstRelease;
    JsonWriter parts(identity.parts);
    parts.beginObject()
        .key("definition")
        .string(sha256(jsonWithoutKeys(unwrapDefinition(m_definition), m_workflow)));
    parts.key("models").beginObject();
    for (const std::string& id : modelIds()) {
        const std::vector<std::filesystem::path> files = m_models.sourceFiles(id);
        parts.key(id).string(sha256OfFile(files.front()));
        for (size_t i = 1; i < files.size(); ++i) {
            ofOtherFiles.push_back(sha256OfFile(files[i]));
            if (models::wasReadByFirstRelease(files[i])) ofThoseOfFirstRelease.push_back(ofOtherFiles.back());
        }
    }
    parts.endObject().endObject();

    const auto hashWith = [&](const std::vector<std::string>& ofFiles) {
        std::string whole;
        JsonWriter everything(whole);
        everything.beginArray();
        for (const std::string& hash : ofFiles) everything.string(hash);
        everything.raw(identity.parts)
            .raw(jsonWithoutKeys(m_parameters, m_workflow))
            .raw(identityOfOptions(m_settings));
        return sha256(whole);
    };
    identity.hash = hashWith(ofOtherFiles);
    identity.hashOfFirstRelease = hashWith(ofThoseOfFirstRelease);
    return identity;
} catch (const Error& error) {
    throw Refusal(error.what());
}

std::vector<LogRecord> PreparedJob::notes(const media::InputListing& inputs) const {
    std::vector<LogRecord> notes;
    notes.reserve(m_workflow.warnings.size());
    for (const Problem& warning : m_workflow.warnings)
        notes.push_back({Severity::Warning, "definition", warning.text()});
    for (std::string& message : idleOptions(settings(), modelIds()))
        notes.push_back({Severity::Warning, "idle_option", std::move(message)});
    for (const media::UnreadableFolder& folder : inputs.unreadableFolders)
        notes.push_back({Severity::Warning, "unreadable_folder", folder.message});
    if (settings().saveVideo && !inputs.files.empty() &&
        std::ranges::count(inputs.files, media::MediaKind::Video, &media::InputFile::kind) == 0)
        notes.push_back(
            {Severity::Warning, "no_video",
             "The input holds no video, so --save-video saves nothing. For pictures of images, pass "
             "--save-image-outputs."});
    for (const media::MediaKind kind : {media::MediaKind::Image, media::MediaKind::Video}) {
        if (std::ranges::count(inputs.files, kind, &media::InputFile::kind) == 0) continue;
        const std::vector<std::string> keys = outputKeys(m_workflow, kind);
        for (size_t i = 0; i < keys.size(); ++i)
            if (const std::string& name = m_workflow.outputs[i].name; keys[i] != name)
                notes.push_back({Severity::Warning, "renamed_output",
                                 "The output '" + name + "' is written as '" + keys[i] +
                                     "', because its rows have a key of that name already."});
    }
    return notes;
}

std::vector<std::string> outputKeys(const Workflow& workflow, media::MediaKind kind) {
    const auto isReserved = [kind](const std::string& key) {
        if (kind == media::MediaKind::Image) return key == "image";
        return key == "video" || key == "frame_number" || key == "timestamp";
    };
    std::vector<std::string> keys;
    for (const Workflow::Output& output : workflow.outputs) {
        std::string key = output.name;
        if (isReserved(key)) {
            do key += "_output";
            while (std::ranges::count(workflow.outputs, key, &Workflow::Output::name) > 0);
        }
        keys.push_back(std::move(key));
    }
    return keys;
}

Named<int> videoOutputs(const Workflow& workflow, const JobSettings& settings) {
    Named<int> outputs;
    for (const Workflow::Output& output : workflow.outputs) {
        if (!settings.saveVideo || !settings.choosesImagesOf(output.name)) continue;
        for (const auto& [name, column] : output.columns)
            if (output.lineage == Workflow::imageLineage && workflow.columns[column].kinds == kind::image)
                outputs.emplace_back(output.isWildcard ? output.name + "." + name : output.name, column);
    }
    return outputs;
}

}  // namespace framemill::jobs
