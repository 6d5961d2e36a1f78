#include "engine/jobs/job_settings.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "engine/base/errors.h"
#include "engine/base/os/file.h"
#include "engine/base/text.h"
#include "engine/base/text_file.h"
#include "engine/blocks/templates.h"

namespace fs = std::filesystem;

namespace framemill::jobs {
namespace {

/// The names, and the numbers of enumerators, are in users' stores: never change one.
void visitSettings(JobSettings& settings, auto&& visit) {
    visit("id", settings.id);
    visit("name", settings.name);
    visit("definition", settings.definition);
    visit("parameters", settings.parameters);
    visit("model_folder", settings.modelFolders);
    visit("model_file", settings.modelFiles);
    visit("max_video_fps", settings.maxVideoFps);
    visit("save_image_outputs", settings.saveImageOutputs);
    visit("save_video", settings.saveVideo);
    visit("image_output_to_save", settings.imageOutputsToSave);
    visit("image_format", settings.imageFormat);
    visit("metadata_mapping", settings.metadataMapping);
    visit("metadata_folder", settings.metadataFolder);
    visit("input", settings.input);
    visit("input_is_list", settings.inputIsList);
    visit("output", settings.output);
    visit("aggregation_format", settings.aggregationFormat);
    visit("machine_type", settings.machineType);
    visit("workers_per_machine", settings.workersPerMachine);
    visit("max_runtime_seconds", settings.maxRuntimeSeconds);
    visit("max_memory", settings.maxMemory);
    visit("max_image_failure_rate", settings.maxImageFailureRate);
    visit("chunk_size", settings.chunkSize);
    visit("allow_network", settings.allowNetwork);
    visit("backend", settings.backend);
    visit("gpus", settings.gpus);
    visit("max_parallel_tasks", settings.maxParallelTasks);
    visit("shard_size", settings.shardSize);
    visit("slurm_option", settings.slurmOptions);
    visit("label", settings.labels);
}

template <class T>
void encode(EncodedSettings& encoded, const char* name, const T& value) {
    if constexpr (std::is_convertible_v<T, std::string>)
        encoded.emplace_back(name, value);
    else if constexpr (requires { typename T::mapped_type; })
        for (const auto& [key, entry] : value) encoded.emplace_back(name, key + '\0' + std::string(entry));
    else if constexpr (requires { value.begin(); })
        for (const auto& entry : value) encoded.emplace_back(name, entry);
    else if constexpr (std::is_floating_point_v<T>)
        appendFloat(encoded.emplace_back(name, "").second, value);
    else
        encoded.emplace_back(name, std::to_string(int64_t(value)));
}

template <class T>
void decode(const std::string& text, T& value) {
    if constexpr (std::is_convertible_v<T, std::string>)
        value = text;
    else if constexpr (requires { typename T::mapped_type; })
        value[text.substr(0, text.find('\0'))] = text.substr(text.find('\0') + 1);
    else if constexpr (requires { value.begin(); })
        value.emplace_back(text);
    else if constexpr (std::is_floating_point_v<T>)
        value = parseNumber(text).value_or(value);
    else
        value = T(std::atoll(text.c_str()));  // NOLINT(bugprone-unchecked-string-to-number-conversion)
}

void makeAbsolute(fs::path& path) {
    if (path.empty()) return;
    std::error_code error;
    const fs::path absolute = fs::absolute(path);
    // Only the file system knows where ".." leads from a linked folder.
    const bool climbs = absolute.string().find("/..") != std::string::npos;
    path = climbs ? fs::weakly_canonical(absolute.parent_path(), error) / absolute.filename() : absolute;
    path = (error ? absolute : path).lexically_normal();
    if (!path.has_filename()) path = path.parent_path();
}

void require(bool holds, const std::string& message) {
    if (!holds) throw Refusal(message);
}

bool isFiniteAndNotNegative(double number) {
    return std::isfinite(number) && number >= 0;
}

fs::path environmentPath(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

}  // namespace

bool JobSettings::choosesImagesOf(const std::string& output) const {
    return imageOutputsToSave.empty() || std::ranges::count(imageOutputsToSave, output) > 0;
}

JobSettings checkedSettings(JobSettings settings) {
    require(settings.id.size() <= 20 &&
                settings.id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos,
            "'" + settings.id + "' cannot be a job id. Use up to 20 of a-z, 0-9, _ and -.");
    require(!settings.input.empty(), "The job has no input. Name a file or a folder.");
    require(isFiniteAndNotNegative(settings.maxVideoFps), "--max-video-fps must be a positive number.");
    require(isFiniteAndNotNegative(settings.maxRuntimeSeconds),
            "--max-runtime-seconds must be a positive number.");
    require(settings.workersPerMachine >= 0 && settings.workersPerMachine <= 1024,
            "--workers-per-machine must be from 1 to 1024.");
    require(settings.maxImageFailureRate >= 0 && settings.maxImageFailureRate <= 1,
            "--max-image-failure-rate must be from 0 to 1.");
    require(settings.chunkSize >= 1, "--chunk-size must be at least 1.");
    require(settings.maxMemory >= 0, "--max-memory must be a size such as 2G.");
    require(settings.maxParallelTasks >= 0, "--max-parallel-tasks must be at least 1.");
    require(settings.shardSize >= 0, "--shard-size must be at least 1.");
    require(settings.gpus.empty() || settings.backend == Backend::Local,
            "--gpus chooses among this machine's GPUs, and a cluster gives each task its own. Leave it out.");
    require(settings.slurmOptions.empty() || settings.backend == Backend::Slurm,
            "--slurm-option needs --backend slurm.");
    require(settings.backend != Backend::External || settings.machineType != MachineType::Automatic,
            "All shards must run on one kind of machine. Pass --machine-type cpu or --machine-type gpu.");

    for (fs::path* path : {&settings.input, &settings.output, &settings.metadataFolder}) makeAbsolute(*path);
    for (fs::path& folder : settings.modelFolders) makeAbsolute(folder);
    for (auto& [id, file] : settings.modelFiles) makeAbsolute(file);
    return settings;
}

EncodedSettings encodeSettings(JobSettings settings) {
    EncodedSettings encoded;
    visitSettings(settings, [&](const char* name, const auto& value) { encode(encoded, name, value); });
    return encoded;
}

JobSettings decodeSettings(const EncodedSettings& encoded) {
    JobSettings settings;
    visitSettings(settings, [&](const char* name, auto& value) {
        for (const auto& [key, text] : encoded)
            if (key == name) decode(text, value);
    });
    return settings;
}

fs::path findDataFolder(const fs::path& chosen) {
    fs::path folder = chosen.empty() ? environmentPath("FRAMEMILL_DATA_DIR") : chosen;
    if (folder.empty()) {
        const fs::path shared = environmentPath("XDG_DATA_HOME"), home = environmentPath("HOME");
        require(shared.is_absolute() || !home.empty(), "There is no home folder. Pass --data-dir.");
        folder = (shared.is_absolute() ? shared : home / ".local/share") / "framemill";
    }
    makeAbsolute(folder);
    return folder;
}

std::string loadDefinition(const std::string& fileOrName, const fs::path& dataFolder) {
    const fs::path saved = dataFolder / "workflows" / (fileOrName + ".json");
    // A folder is no Workflow, and may well be named like one: `--workflow sahi --output sahi`.
    std::error_code unreadable;
    const bool isFile = pathExists(fileOrName) && !fs::is_directory(fileOrName, unreadable);
    const blocks::WorkflowTemplate* builtIn = blocks::findTemplate(fileOrName);
    if (builtIn && !isFile && !pathExists(saved)) return std::string(builtIn->definition);
    try {
        return readTextFile(!isFile && pathExists(saved) ? saved : fs::path(fileOrName));
    } catch (const InputError& error) {
        if (error.cause() == std::string_view("too_large")) throw Refusal(error.what());
        std::vector<std::string> names;
        for (const blocks::WorkflowTemplate& known : blocks::workflowTemplates())
            names.emplace_back(known.name);
        const std::string guess = isFile ? "" : didYouMean(fileOrName, names);
        throw Refusal("'" + fileOrName + "' is not a readable file, a saved Workflow or a template." +
                      (guess.empty() ? " " + std::string(error.what()) : guess) +
                      " `framemill workflows templates` lists the templates.");
    }
}

}  // namespace framemill::jobs
