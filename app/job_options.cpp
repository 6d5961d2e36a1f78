#include "app/job_options.h"

#include "app/model_fetching.h"
#include "engine/base/errors.h"
#include "engine/base/os/file.h"
#include "engine/base/text_file.h"
#include "engine/base/units.h"

namespace framemill::app {

void JobOptions::addTo(Command& command) {
    command
        .option("--workflow", workflow, "A Workflow's JSON file, or the name of a template or a saved one.")
        .shownAs("FILE|NAME")
        .required();
    command.option("--input", settings.input, "An image, a video, or a folder of them at any depth.")
        .shownAs("PATH")
        .required();
    command.option("--workflow-params", parametersFile, "A JSON object with the Workflow's parameters.")
        .shownAs("FILE");
    command.option("--models-dir", settings.modelFolders, "A folder with <model id>.onnx. May repeat.")
        .shownAs("FOLDER");
    command.option("--model", settings.modelFiles, "The ONNX file for a model id. May repeat.")
        .shownAs("ID=FILE");
    command
        .option("--metadata-mapping", settings.metadataMapping,
                "Feed a Workflow input from a key of each file's sidecar, <file>.json. May repeat.")
        .shownAs("INPUT=KEY");
    addPositive(command, "--max-video-fps", "F", settings.maxVideoFps,
                "Take at most this many frames for each second of video.");

    command.choice("--aggregation-format", settings.aggregationFormat,
                   {{"jsonl", jobs::AggregationFormat::Jsonl}, {"csv", jobs::AggregationFormat::Csv}},
                   "Default: jsonl.");
    command.flag("--save-image-outputs", settings.saveImageOutputs, "Save the images that outputs hold.");
    command.flag("--save-video", settings.saveVideo, "Save each image output of a video as an MP4.");
    command
        .option("--image-outputs-to-save", settings.imageOutputsToSave,
                "Save only this output's images. May repeat.")
        .shownAs("NAME");
    command.choice("--image-format", settings.imageFormat,
                   {{"png", media::ImageFormat::Png}, {"jpg", media::ImageFormat::Jpeg}},
                   "Of saved images. Default: png.");

    command.choice("--machine-type", settings.machineType,
                   {{"cpu", jobs::MachineType::Cpu}, {"gpu", jobs::MachineType::Gpu}},
                   "Default: the GPU if one is usable.");
    addPositive(command, "--workers-per-machine", "N", settings.workersPerMachine,
                "Default: chosen from memory and cores.");
    addPositive(command, "--max-runtime-seconds", "S", settings.maxRuntimeSeconds,
                "Stop, keeping all finished work, after this much machine time.");
    command.custom("--max-memory", "SIZE", "Stay within this much memory, such as 2G.",
                   [this](const std::string& text) { settings.maxMemory = parseByteSize(text); });
    command
        .option("--max-image-failure-rate", settings.maxImageFailureRate,
                "Fail the job once more than this share of its images has, from 0 to 1.")
        .shownAs("R");
    addPositive(command, "--chunk-size", "N", settings.chunkSize, "Images in a chunk. Default: 256.");
    addPlacement(command, settings);
    addPositive(command, "--max-parallel-tasks", "N", settings.maxParallelTasks,
                "The most machines or GPUs that work at once. Default: no limit.");
    addPositive(command, "--shard-size", "N", settings.shardSize,
                "Images for each task of a cluster or GPU. Default: 50,000, or 2,000 on CPUs.");
    command.flag("--allow-network", settings.allowNetwork, "Let blocks use the network.");
    command.option("--job-id", settings.id, "Up to 20 of a-z, 0-9, _ and -.").shownAs("ID");
    command.option("--job-name", settings.name, "A name to show for the job.").shownAs("NAME");
}

jobs::JobSettings JobOptions::load(const Context& context) const {
    jobs::JobSettings loaded = settings;
    loaded.definition = jobs::loadDefinition(workflow, context.dataFolder);
    try {
        if (!parametersFile.empty()) loaded.parameters = readTextFile(parametersFile);
    } catch (const InputError& error) {
        throw Refusal(error.what());
    }
    // Before a download, which may be long.
    if (!loaded.input.empty() && !pathExists(loaded.input))
        throw Refusal("Cannot read the input " + loaded.input.string() +
                      ": it does not exist. Check the path.");
    fetchModelsOnFirstUse(loaded, context.dataFolder);
    return loaded;
}

}  // namespace framemill::app
