#include "engine/models/library/inspection.h"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/json_writer.h"
#include "engine/base/os/file.h"
#include "engine/models/compiler/compile.h"
#include "engine/models/compiler/split.h"
#include "engine/models/heads/architectures.h"
#include "engine/models/heads/class_regions.h"
#include "engine/models/heads/model_settings.h"
#include "engine/models/heads/trial.h"
#include "engine/models/library/checkpoint.h"
#include "engine/models/library/setting_values.h"
#include "engine/models/model_files.h"
#include "engine/models/network_set.h"
#include "engine/models/networks/cpu_network.h"
#include "engine/models/networks/cpu_pool.h"

namespace fs = std::filesystem;

namespace framemill::models {
namespace {

TrainedTask trainedTaskOf(const ModelSpec& spec) {
    switch (spec.info.task) {
    case Task::Segmentation: return TrainedTask::Segment;
    case Task::Keypoints: return TrainedTask::Pose;
    case Task::Classification: return TrainedTask::Classify;
    case Task::SemanticSegmentation: return TrainedTask::Semantic;
    default: return spec.isOriented ? TrainedTask::Oriented : TrainedTask::Detect;
    }
}

std::vector<SettingQuestion> assumptionsOf(const ModelSpec& spec) {
    std::vector<SettingQuestion> questions;
    if (spec.info.classNames.empty())
        questions.push_back({.key = "class_names",
                             .reason = "The model does not name its classes, so they are numbered.",
                             .form = "cat,dog,... or coco, coco-91 or imagenet"});
    if (spec.assumesPreprocessing) {
        questions.push_back(
            {.key = "resize_mode",
             .reason = "The model does not say how pictures were resized for it, so it gets '" +
                       resizeModeName(spec.resizeMode) + "'.",
             .choices = resizeModeNames()});
        questions.push_back(
            {.key = "normalization",
             .reason = "The model does not say how its colours were normalised, so it gets ImageNet's.",
             .form = "[[three means], [three deviations]]"});
    }
    return questions;
}

void tryOnCpu(const ModelSpec& spec) {
    CpuPool pool(1);
    tryOnPicture(spec, *loadCpuNetwork(spec.network, pool));
}

/// A graph that only ends on the CPU has none.
std::string gpuObstacleOf(const ModelSpec& spec) try {
    requireGpuLayout(spec);
    try {
        network::compile(onnx::readGraph(spec.info.file), spec.network);
    } catch (const UnsupportedModel&) {
        const std::optional<network::Split> split = network::splitForGpu(spec.network);
        if (!split) throw;
        network::compile(onnx::readGraph(spec.info.file), split->front);
    }
    return "";
} catch (const UnsupportedModel& reason) {
    return reason.what();
}

/// Beyond the batch.
bool leavesShapeOpen(const onnx::Port& input) {
    return !input.shape.empty() &&
           std::find(input.shape.begin() + 1, input.shape.end(), -1) != input.shape.end();
}

std::optional<std::string> gpuObstacleOf(const NetworkSet& set) {
    std::optional<std::string> verdict = "";
    const SpecsByName usual = set.architecture.empty() ? SpecsByName() : architectureOf(set).usualSpecs(set);
    for (const auto& [name, member] : set.networks) {
        try {
            if (usual.contains(name))
                network::compile(onnx::readGraph(member.file), usual.at(name));
            else if (std::ranges::any_of(member.signature.inputs, leavesShapeOpen))
                verdict.reset();
            else
                network::compile(onnx::readGraph(member.file), set.specOf(name));
        } catch (const UnsupportedModel& reason) {
            return fmt::format("{}: {}", name, reason.what());
        }
    }
    return verdict;
}

int64_t bytesOfAll(const std::vector<fs::path>& files) {
    int64_t bytes = 0;
    for (const fs::path& file : files) bytes += std::max<int64_t>(sizeOfFile(file), 0);
    return bytes;
}

void inspectSet(const SettingValues& settings, GpuCheck gpuCheck, ModelReport& report) {
    if (!settings.empty())
        throw UnsupportedModel(
            fmt::format("A set of networks takes no settings. Leave out \"{}\".", settings.begin()->first));
    const NetworkSet set = readNetworkSet(report.file, report.id);
    report.bytes = bytesOfAll(set.sourceFiles());
    report.task = "networks";
    if (!set.architecture.empty()) {
        report.inputSize = describeSet(set).inputSize;
        report.task = architectureOf(set).taskName;
    }
    for (const auto& [name, member] : set.networks) report.networks.push_back(name);
    if (gpuCheck == GpuCheck::Compile) report.gpuObstacle = gpuObstacleOf(set);
}

void describe(const ModelSpec& spec, ModelReport& report) {
    report.bytes = bytesOfAll(spec.sourceFiles);
    report.licence = spec.licence;
    report.questions = assumptionsOf(spec);
    report.task = taskName(trainedTaskOf(spec));
    report.layout = layoutName(spec.layout);
    report.resizeMode = resizeModeName(spec.resizeMode);
    report.inputSize = spec.info.inputSize;
    report.classNames = spec.info.classNames;
    report.classCount = report.classNames.empty() ? spec.outputClassCount : int(report.classNames.size());
}

void writeList(JsonWriter& json, const char* key, const std::vector<std::string>& words) {
    json.key(key).beginArray();
    for (const std::string& word : words) json.string(word);
    json.endArray();
}

}  // namespace

std::string SettingQuestion::asOption() const {
    return choices.empty() ? fmt::format("--set {}='{}'", key, form)
                           : fmt::format("--set {}={}", key, fmt::join(choices, "|"));
}

ModelReport inspectModel(const fs::path& path, const SettingValues& settings, GpuCheck gpuCheck,
                         Trial trial) {
    ModelReport report{.id = suggestedModelId(path), .file = path};
    try {
        report.file = runnableFileAt(path);
        report.bytes = std::max<int64_t>(sizeOfFile(report.file), 0);
        if (isManifest(report.file)) {
            inspectSet(settings, gpuCheck, report);
            return report;
        }
        const ModelSpec spec = readModelSpec(report.file, report.id, settingsAsJson(settings));
        if (trial == Trial::Run && spec.needsTrial) tryOnCpu(spec);
        describe(spec, report);
        if (gpuCheck == GpuCheck::Compile) report.gpuObstacle = gpuObstacleOf(spec);
    } catch (const MissingSetting& missing) {
        const auto& [key, problem, choices, form] = missing.question();
        report.problem = missing.what();
        report.questions = {{key, "The model " + problem + ".", choices, form, true}};
    } catch (const std::exception& error) {
        report.problem = error.what();
    }
    return report;
}

std::string suggestedModelId(const fs::path& path) {
    // The name under which the template camera-trap looks for it.
    if (modelFileKind(path) == ModelFileKind::Checkpoint && isMegaDetector(path)) return "megadetector";
    std::error_code ignored;
    fs::path named = fs::absolute(path, ignored).lexically_normal();
    if (!named.has_filename() || isManifest(named)) named = named.parent_path();
    if (!fs::is_directory(named, ignored)) named.replace_extension();
    // What trainers call every model says nothing, but the folder above may.
    const auto isGeneric = [](const fs::path& name) {
        return name == "model" || name == "weights" || name == "onnx" || name == "best" || name == "last";
    };
    while (isGeneric(named.filename())) named = named.parent_path();
    std::string id = named.filename();
    const auto isOdd = [](unsigned char letter) {
        return letter < 0x80 && !std::isalnum(letter) && letter != '.' && letter != '_';
    };
    std::ranges::replace_if(id, isOdd, '-');
    id.erase(0, id.find_first_not_of(".-"));
    return id.empty() ? "model" : id;
}

std::string toJson(const ModelReport& report) {
    std::string text;
    JsonWriter json(text);
    const auto textOrNull = [&](const char* key, const std::string& value) {
        json.key(key);
        value.empty() ? json.null() : json.string(value);
    };
    json.beginObject().key("id").string(report.id).key("file").string(report.file.string());
    json.key("bytes").integer(report.bytes);
    textOrNull("licence", report.licence);
    textOrNull("source", report.source);
    textOrNull("problem", report.problem);
    json.key("questions").beginArray();
    for (const SettingQuestion& question : report.questions) {
        json.beginObject().key("key").string(question.key).key("reason").string(question.reason);
        writeList(json, "choices", question.choices);
        textOrNull("form", question.form);
        json.key("required").boolean(question.isRequired).endObject();
    }
    json.endArray();
    if (!report.networks.empty()) {
        json.key("task").string(report.task);
        writeList(json, "networks", report.networks);
    } else if (report.isUsable()) {
        json.key("task").string(report.task).key("layout").string(report.layout);
        json.key("input_size")
            .beginArray()
            .integer(report.inputSize.height)
            .integer(report.inputSize.width)
            .endArray();
        json.key("resize_mode").string(report.resizeMode).key("class_count").integer(report.classCount);
        writeList(json, "class_names", report.classNames);
    }
    if (report.gpuObstacle) {
        json.key("runs_on_gpu").boolean(report.gpuObstacle->empty());
        textOrNull("gpu_obstacle", *report.gpuObstacle);
    }
    json.endObject();
    return text;
}

}  // namespace framemill::models
