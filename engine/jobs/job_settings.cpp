#include "engine/jobs/job_settings.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/errors.h"
#include "engine/base/os/file.h"
#include "engine/base/text.h"
#include "engine/base/text_file.h"
#include "engine/base/translation.h"
#include "engine/blocks/blocks.h"
#include "engine/blocks/templates.h"
#include "engine/jobs/job_option.h"
#include "engine/jobs/saved_workflows.h"
#include "engine/media/bands.h"
#include "engine/workflow/editing/workflow_draft.h"

namespace fs = std::filesystem;

namespace framemill::jobs {
namespace {

/// In the order of the help and of the identity, so those that decide the rows must keep theirs.
std::vector<JobOption> declareOptions() {
    using enum JobOption::Place;
    using enum JobOption::Unit;
    const auto always = [](const JobSettings&) { return true; };
    const char* const automatic = FM_TR("option", "Auto");
    const char* const noLimit = FM_TR("option", "No limit");
    // Roboflow's guides have three labels in English, whatever their language.
    return {
        // The command line takes these two from files. They and the models enter the identity by their
        // contents: see PreparedJob.
        {.member = &JobSettings::definition, .storedName = "definition"},
        {.member = &JobSettings::parameters, .storedName = "parameters"},
        {.member = &JobSettings::input,
         .storedName = "input",
         .flag = {"--input", "PATH"},
         .help = "An image, a video, or a folder of them at any depth.",
         .mayChange = true},
        {.member = &JobSettings::inputIsList, .storedName = "input_is_list"},
        {.member = &JobSettings::output,
         .storedName = "output",
         .flag = {"--output", "FOLDER"},
         .help = "The folder for the results.",
         .mayChange = true},
        {.member = &JobSettings::modelFolders,
         .storedName = "model_folder",
         .flag = {"--models-dir", "FOLDER"},
         .help = "Look for <model id>.onnx in this folder, before the model library.",
         .form = {WithWorkflow, FM_TR("option", "Model folders")}},
        {.member = &JobSettings::modelFiles,
         .storedName = "model_file",
         .flag = {"--model", "ID=FILE"},
         .help = "The ONNX file for a model id.",
         .form = {WithWorkflow, FM_TR("option", "Model files")},
         .mayChange = true},
        {.member = &JobSettings::maxVideoFps,
         .storedName = "max_video_fps",
         .flag = {"--max-video-fps", "F"},
         .help = FM_TR("option", "The most frames to take from each second of video."),
         .form = {Advanced, "Video FPS sub-sampling", FM_TR("option", "Off")},
         .decidesRows = always},
        {.member = &JobSettings::rawVideoFps,
         .storedName = "raw_video_fps",
         .flag = {"--raw-video-fps", "F"},
         .help =
             "The frame rate of raw H.264 and HEVC streams, if neither the stream nor its name gives one.",
         .form = {Rare, FM_TR("option", "Frame rate of raw streams"), FM_TR("option", "Unknown")},
         .range = {0, 1000},
         .decidesRows = [](const JobSettings& job) { return job.rawVideoFps > 0; }},
        {.member = &JobSettings::metadataMapping,
         .storedName = "metadata_mapping",
         .flag = {"--metadata-mapping", "INPUT=KEY", "-mm"},
         .help = "Feed a Workflow input from a key of each file's sidecar, <file>.json.",
         .form = {WithWorkflow, FM_TR("option", "Inputs from sidecars")},
         .decidesRows = always},
        {.member = &JobSettings::aggregationFormat,
         .storedName = "aggregation_format",
         .flag = {"--aggregation-format"},
         .help = "The format of the results.",
         .form = {Own, FM_TR("option", "Format")},
         .choices = {{int(AggregationFormat::Jsonl), "jsonl", "JSONL"},
                     {int(AggregationFormat::Csv), "csv", "CSV"}}},
        // It enters the identity by bringing the next one in.
        {.member = &JobSettings::saveImageOutputs,
         .storedName = "save_image_outputs",
         .flag = {"--save-image-outputs"},
         .help = "Save the images that the Workflow outputs, such as annotated pictures.",
         .form = {Own, FM_TR("option", "Save image outputs")}},
        {.member = &JobSettings::imageFormat,
         .storedName = "image_format",
         .flag = {"--image-format"},
         .help = "The format of saved images.",
         .form = {Own, FM_TR("option", "Format of saved images")},
         .choices = {{int(media::ImageFormat::Png), "png", "PNG"},
                     {int(media::ImageFormat::Jpeg), "jpg", "JPEG"}},
         .decidesRows = [](const JobSettings& job) { return job.saveImageOutputs; }},
        {.member = &JobSettings::saveVideo,
         .storedName = "save_video",
         .flag = {"--save-video"},
         .help = "Save each image output of a video as an MP4.",
         .form = {Own, FM_TR("option", "Save video")},
         .decidesRows = [](const JobSettings& job) { return job.saveVideo; }},
        {.member = &JobSettings::imageOutputsToSave,
         .storedName = "image_output_to_save",
         .flag = {"--image-outputs-to-save", "NAME"},
         .help = "Save only this output's images.",
         .form = {WithWorkflow, FM_TR("option", "Outputs to save")},
         .decidesRows = [](const JobSettings& job) { return job.saveImageOutputs || job.saveVideo; }},
        {.member = &JobSettings::bands,
         .storedName = "bands",
         .flag = {"--bands", "R,G,B"},
         .help = FM_TR("option", "The bands to take as red, green and blue, such as 4,3,2, or one as grey."),
         .form = {Advanced, FM_TR("option", "Bands of TIFFs")},
         .decidesRows = [](const JobSettings& job) { return !job.bands.empty(); }},
        {.member = &JobSettings::maxRuntimeSeconds,
         .storedName = "max_runtime_seconds",
         .flag = {"--max-runtime-seconds", "S"},
         .help = FM_TR("option", "Stop after this much machine time, summed over all machines."),
         .form = {Advanced, "Processing Timeout Hours", noLimit},
         .range = {.unit = Seconds},
         .mayChange = true},
        {.member = &JobSettings::workersPerMachine,
         .storedName = "workers_per_machine",
         .flag = {"--workers-per-machine", "N"},
         .help = FM_TR("option", "More workers are faster, and take more memory."),
         .form = {Advanced, "Workers Per Machine", automatic},
         .range = {1, 1024},
         .mayChange = true},
        {.member = &JobSettings::machineType,
         .storedName = "machine_type",
         .flag = {"--machine-type", "", "-mt"},
         .help = FM_TR("option", "By default, the job uses the GPU if there is a usable one."),
         .form = {Own, FM_TR("option", "Machine type")},
         .choices = {{int(MachineType::Automatic), "", automatic},
                     {int(MachineType::Cpu), "cpu", "CPU"},
                     {int(MachineType::Gpu), "gpu", "GPU"}},
         .mayChange = true},
        {.member = &JobSettings::maxMemory,
         .storedName = "max_memory",
         .flag = {"--max-memory", "SIZE"},
         .help = "Stay within this much memory, such as 2G.",
         .form = {Rare, FM_TR("option", "Memory limit"), noLimit},
         .range = {.unit = Bytes},
         .mayChange = true},
        {.member = &JobSettings::maxImageFailureRate,
         .storedName = "max_image_failure_rate",
         .flag = {"--max-image-failure-rate", "R"},
         .help = "Stop the job when more than this share of the images has failed. 0.1 is a tenth, and 1 "
                 "never stops it.",
         .form = {Rare, FM_TR("option", "Share of images that may fail")},
         .range = {0, 1},
         .mayChange = true},
        {.member = &JobSettings::chunkSize,
         .storedName = "chunk_size",
         .flag = {"--chunk-size", "N"},
         .help = "The number of images in a chunk, which is one square of the window's progress map.",
         .form = {Rare, FM_TR("option", "Images in a chunk")},
         .range = {.min = 1}},
        {.member = &JobSettings::backend,
         .storedName = "backend",
         .flag = {"--backend"},
         .help = "Run on this machine, or on a Slurm cluster.",
         .form = {Own, FM_TR("option", "Run on")},
         .choices = {{int(Backend::Local), "local", FM_TR("option", "This computer")},
                     {int(Backend::Slurm), "slurm", FM_TR("option", "Slurm cluster")}},
         .mayChange = true},
        {.member = &JobSettings::gpus,
         .storedName = "gpus",
         .flag = {"--gpus", "0,1,..."},
         .help = "Use only these GPUs, counted from 0. Default: all that are visible.",
         .form = {Rare, FM_TR("option", "GPUs")},
         .mayChange = true},
        {.member = &JobSettings::slurmOptions,
         .storedName = "slurm_option",
         .flag = {"--slurm-option", "NAME[=VALUE]"},
         .help = "A long option for sbatch, such as partition=gpu.",
         .form = {Own, FM_TR("option", "Slurm options")},
         .mayChange = true},
        {.member = &JobSettings::maxParallelTasks,
         .storedName = "max_parallel_tasks",
         .flag = {"--max-parallel-tasks", "N"},
         .help = "The most machines or GPUs that work at once.",
         .form = {Own, FM_TR("option", "Machines at once"), noLimit},
         .range = {.min = 1},
         .mayChange = true},
        {.member = &JobSettings::shardSize,
         .storedName = "shard_size",
         .flag = {"--shard-size", "N"},
         .help = "The number of images that each task gets, on a cluster or with several GPUs. Auto is "
                 "50,000, or 2,000 on CPUs.",
         .form = {Rare, FM_TR("option", "Images in a shard"), automatic},
         .range = {.min = 1}},
        {.member = &JobSettings::allowNetwork,
         .storedName = "allow_network",
         .flag = {"--allow-network"},
         .help = "Let blocks use the network.",
         .form = {Advanced, FM_TR("option", "Let steps use the network")}},
        {.member = &JobSettings::allowPython,
         .storedName = "allow_python",
         .flag = {"--allow-python"},
         .help = "Run the Workflow's custom Python blocks. They can do whatever you can do on this computer.",
         .form = {WithWorkflow, FM_TR("option", "Run its Python code")}},
        {.member = &JobSettings::id,
         .storedName = "id",
         .flag = {"--job-id", "ID", "-j"},
         .help = "An id for the job: up to 20 characters of a-z, 0-9, _ and -."},
        {.member = &JobSettings::name,
         .storedName = "name",
         .flag = {"--job-name", "NAME", "-jn"},
         .help = "A name to show for the job.",
         .form = {Own, FM_TR("option", "Job name")}},
        {.member = &JobSettings::labels, .storedName = "label"},
    };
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

template <class T>
void makePathsAbsolute([[maybe_unused]] T& value) {
    if constexpr (std::is_same_v<T, fs::path>)
        makeAbsolute(value);
    else if constexpr (std::is_same_v<T, std::vector<fs::path>>)
        for (fs::path& path : value) makeAbsolute(path);
    else if constexpr (std::is_same_v<T, std::map<std::string, fs::path>>)
        for (auto& [key, path] : value) makeAbsolute(path);
}

void require(bool holds, const std::string& message) {
    if (!holds) throw Refusal(message);
}

void checkRange(const JobOption& option, const JobSettings& settings) {
    const double number = option.numberIn(settings), min = option.range.min, max = option.range.max;
    if (option.isDefaultIn(settings) || (std::isfinite(number) && number >= min && number <= max)) return;
    throw Refusal(std::isfinite(max) ? fmt::format("{} must be from {} to {}.", option.flag.name, min, max)
                                     : fmt::format("{} must be at least {}.", option.flag.name, min));
}

fs::path environmentPath(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

std::string selfContained(const std::string& definition, const fs::path& dataFolder) {
    std::optional<WorkflowDraft> draft;
    try {
        draft.emplace(blocks::builtInBlocks(), definition);
    } catch (const Error&) {
        return definition;  // Compiling reports it.
    }
    return embedSavedWorkflows(*draft, dataFolder) ? draft->text() : definition;
}

}  // namespace

std::span<const JobOption> jobOptions() {
    static const std::vector<JobOption> options = declareOptions();
    return options;
}

bool JobSettings::choosesImagesOf(const std::string& output) const {
    return imageOutputsToSave.empty() || std::ranges::count(imageOutputsToSave, output) > 0;
}

JobSettings checkedSettings(JobSettings settings) {
    require(settings.id.size() <= 20 &&
                settings.id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos,
            "'" + settings.id + "' cannot be a job id. Use up to 20 characters of a-z, 0-9, _ and -.");
    require(!settings.input.empty(), "The job has no input. Name a file or a folder.");
    for (const JobOption& option : jobOptions())
        if (option.isNumber()) checkRange(option, settings);
    settings.bands = fmt::to_string(fmt::join(media::parseBands(settings.bands), ","));
    require(settings.gpus.empty() || settings.backend == Backend::Local,
            "--gpus chooses among this machine's GPUs, and a cluster gives each task its own. Leave it out.");
    require(settings.slurmOptions.empty() || settings.backend == Backend::Slurm,
            "--slurm-option needs --backend slurm.");
    require(settings.backend != Backend::External || settings.machineType != MachineType::Automatic,
            "All shards must run on one kind of machine. Pass --machine-type cpu or --machine-type gpu.");

    for (const JobOption& option : jobOptions())
        std::visit([&](auto member) { makePathsAbsolute(settings.*member); }, option.member);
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
        return selfContained(readTextFile(!isFile && pathExists(saved) ? saved : fs::path(fileOrName)),
                             dataFolder);
    } catch (const InputError& error) {
        if (error.cause() != Cause::Unreadable) throw Refusal(error.what());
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
