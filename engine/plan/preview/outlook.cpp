#include "engine/plan/preview/outlook.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "engine/base/os/usage.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/blocks/templates.h"
#include "engine/jobs/prepared_job.h"
#include "engine/jobs/staging.h"
#include "engine/models/library/model_library.h"
#include "engine/models/model_files.h"
#include "engine/plan/edits.h"
#include "engine/plan/preview/decoders.h"
#include "engine/plan/scratch_folder.h"
#include "engine/results/output_folder.h"

namespace fs = std::filesystem;

namespace framemill::plan {
namespace {

/// Rules of thumb. The estimate is that of a full pipeline, which a short job never has, so it errs high.
/// A sample errs low: a job runs longer, and has a second process.
constexpr std::pair estimatedMemoryRange(1 / 3.0, 1.25), measuredMemoryRange(0.9, 1.5);

std::vector<fs::path> modelFoldersOf(const jobs::JobSettings& settings, const fs::path& dataFolder) {
    std::vector<fs::path> folders = settings.modelFolders;
    folders.push_back(models::ModelLibrary(dataFolder).folder());
    return folders;
}

/// The batch's own list is what its jobs read, so a draft leaves that alone.
void listBatch(const std::string& batchId, const fs::path& dataFolder, DraftInputs& inputs) {
    jobs::JobStore store(dataFolder);
    for (const jobs::BatchPart& part : jobs::partsOf(store, jobs::getBatch(store, batchId)))
        for (const media::MediaKind kind : {media::MediaKind::Image, media::MediaKind::Video}) {
            if (part.contentType != jobs::contentTypeOf(kind) || part.files.empty()) continue;
            std::map<std::string, fs::path> files;
            for (const NamedFile& file : part.files) files[file.name] = file.path;
            inputs.batch = {batchId, part.name, kind};
            inputs.listFolder = std::make_shared<ScratchFolder>();
            inputs.list = inputs.listFolder->path() / "inputs";
            return jobs::writeInputList(inputs.list, files);
        }
    throw Refusal("The batch '" + batchId + "' holds no image or video. Stage some in it first.");
}

void findUnknownClasses(const Workflow::Step& step, const std::vector<std::string>& classes,
                        Outlook& outlook) {
    const Value filter = step.constant(FieldRole::ClassFilter);
    if (classes.empty() || !filter.is(Value::Type::List)) return;
    for (const Value& wanted : filter.asList()) {
        if (!wanted.is(Value::Type::String) || std::ranges::count(classes, wanted.asString()) > 0) continue;
        UnknownClass& unknown =
            outlook.unknownClasses.emplace_back(UnknownClass{step.name, wanted.asString()});
        for (const std::string& name : classes)
            if (!didYouMean(unknown.name, {&name, 1}).empty()) unknown.nearest.push_back(name);
    }
}

void describeWorkflow(const jobs::JobSettings& settings, const fs::path& dataFolder, Outlook& outlook) {
    jobs::JobSettings unsaved = settings;
    unsaved.saveVideo = false;
    jobs::PreparedJob job(unsaved, dataFolder);
    const Workflow& workflow = job.workflow();
    for (const Workflow::ModelUse& use : workflow.models) {
        const models::ModelInfo& model = job.models().describe(use.modelId);
        outlook.models.push_back({use.step, model.inputSize, model.classNames});
        for (const Workflow::Step& step : workflow.steps)
            if (step.name == use.step) findUnknownClasses(step, model.classNames, outlook);
    }
    for (const Workflow::Output& output : workflow.outputs)
        for (const auto& [name, column] : output.columns)
            outlook.hasImageOutputs |= (workflow.columns[column].kinds & kind::image) != 0;
}

void addPlan(const jobs::JobSettings& settings, Planner planner, const Trial* trial,
             const std::stop_token& stop, Outlook& outlook) {
    if (const Usage disk = diskUsage(settings.output); disk.total > 0) planner.machine.freeDisk = disk.free;
    if (trial) planner.sample = trial->sample;
    const Forecast& forecast = outlook.plan.emplace(planner.plan(settings, stop)).forecast;
    const bool isMeasured = trial && forecast.basis == Basis::Sample;
    const double memory = double(forecast.totals.memory) * (isMeasured ? trial->memoryFactor : 1);
    const auto [least, most] = isMeasured ? measuredMemoryRange : estimatedMemoryRange;
    outlook.leastMemory = int64_t(memory * least);
    outlook.mostMemory = int64_t(memory * most);
}

}  // namespace

DraftInputs surveyDraft(jobs::JobSettings settings, const std::string& batchId, const fs::path& dataFolder,
                        const std::function<void(int64_t)>& listed, const std::stop_token& stop) {
    DraftInputs inputs;
    if (!batchId.empty()) {
        listBatch(batchId, dataFolder, inputs);
        settings.input = inputs.list;
        settings.inputIsList = true;
    }
    const jobs::JobInputs files =
        jobs::listJobInputs(jobs::checkedSettings(std::move(settings)), dataFolder, stop);
    listed(std::ssize(files.listing.files));
    for (const media::InputFile& file : files.listing.files) {
        ++(file.kind == media::MediaKind::Image ? inputs.images : inputs.videos);
        inputs.bytes += file.size;
    }
    inputs.survey = surveyInputs(files, FrameCounts::CountedIfQuick, stop, probeInputApart);
    return inputs;
}

Outlook outlookOf(const jobs::JobSettings& settings, const fs::path& dataFolder, const Host& host,
                  const DraftInputs* inputs, const Trial* trial, const std::stop_token& stop) {
    Outlook outlook;
    try {
        const results::OutputFolder output(settings.output);
        outlook.outputHoldsResults = !settings.output.empty() && output.isInUse();
        outlook.missingModels = missingModels(settings, dataFolder);
        if (!outlook.missingModels.empty()) {
            if (const Outline outline = outlineOf(settings); !outline.steps().empty())
                findStandIns(outlook.missingModels, outline.draft(), modelFoldersOf(settings, dataFolder));
            return outlook;
        }
        describeWorkflow(settings, dataFolder, outlook);
        if (inputs)
            addPlan(settings, {dataFolder, host.machine, inputs->survey, host.pastJobs}, trial, stop,
                    outlook);
    } catch (const Stopped&) {
        throw;
    } catch (const DefinitionError& error) {
        outlook.problems = error.problems();
    } catch (const Error& error) {
        outlook.refusal = error.what();
    }
    return outlook;
}

std::string loadDraftDefinition(const std::string& fileOrName, const fs::path& dataFolder) {
    constexpr int64_t mostBytes = 4 << 20;
    if (const int64_t bytes = sizeOfFile(fileOrName); bytes > mostBytes)
        throw Refusal(fileOrName + " has " + formatBytes(bytes) +
                      ", which is too much for a Workflow. Choose another file.");
    return jobs::loadDefinition(fileOrName, dataFolder);
}

std::string definitionForModel(const std::string& modelId, const jobs::JobSettings& settings,
                               const fs::path& dataFolder) {
    models::Task task = models::Task::Detection;
    try {
        task = models::ModelStore({.folders = modelFoldersOf(settings, dataFolder)}).describe(modelId).task;
    } catch (const UnsupportedModel&) {
        task = models::Task::Detection;  // The outlook tells what is wrong with it.
    }
    return blocks::definitionFor(task);
}

std::vector<std::string> modelIdsAtHand(const jobs::JobSettings& settings, const fs::path& dataFolder) {
    std::set<std::string> ids;
    for (const fs::path& folder : modelFoldersOf(settings, dataFolder))
        for (const auto& [id, file] : models::listModelFiles(folder)) ids.insert(id);
    for (const auto& [id, file] : settings.modelFiles) ids.insert(id);
    return {ids.begin(), ids.end()};
}

fs::path unusedFolder(const fs::path& parent, const std::string& title) {
    constexpr size_t mostBytes = 80;
    std::string name;
    for (const char byte : toLowerAscii(title)) {
        const auto code = static_cast<unsigned char>(byte);
        const bool continuesCharacter = (code & 0xC0) == 0x80;
        if (name.size() >= mostBytes && !continuesCharacter) break;
        if (code >= 0x80 || std::isalnum(code))
            name += byte;
        else if (!name.empty() && name.back() != '-')
            name += '-';
    }
    if (name.ends_with('-')) name.pop_back();
    if (name.empty()) name = "job";
    fs::path folder = parent / name;
    for (int number = 2; pathExists(folder); ++number)
        folder = parent / (name + '-' + std::to_string(number));
    return folder;
}

}  // namespace framemill::plan
