#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "engine/media/image_encoder.h"
#include "engine/results/output_names.h"

namespace framemill::jobs {

enum class MachineType { Automatic, Cpu, Gpu };
using results::AggregationFormat;
/// Who runs the work: this machine, a Slurm cluster, or the user's own scheduler (see shards.h).
enum class Backend { Local, Slurm, External };

/// All that a user decides about a job. The store keeps it, so a job does not depend on the files that its
/// definition and parameters came from. Each member has its declaration in job_settings.cpp: see
/// job_option.h.
struct JobSettings {
    /// 1 to 20 of `a-z 0-9 _ -`. Made up if empty.
    std::string id;
    /// For display.
    std::string name;

    // What decides the rows.

    /// The Workflow as JSON, in any of Roboflow's wrappers.
    std::string definition;
    /// A JSON object.
    std::string parameters = "{}";
    std::vector<std::filesystem::path> modelFolders;
    /// By model id.
    std::map<std::string, std::filesystem::path> modelFiles;
    /// 0 takes every frame.
    double maxVideoFps = 0;
    /// For raw streams that state no rate. With 0 they fail.
    double rawVideoFps = 0;
    /// Of TIFFs, as media::parseBands() takes them.
    std::string bands;
    bool saveImageOutputs = false;
    /// Each image output of a video becomes an MP4.
    bool saveVideo = false;
    /// The outputs whose images or videos are saved; all if empty.
    std::vector<std::string> imageOutputsToSave;
    media::ImageFormat imageFormat = media::ImageFormat::Png;
    /// By Workflow input, the key that feeds it from each file's sidecar, `<file>.json`.
    std::map<std::string, std::string> metadataMapping;

    // Where the data is.

    /// A file or a folder.
    std::filesystem::path input;
    /// Then `input` lists files that lie anywhere: see writeInputList().
    bool inputIsList = false;
    /// If empty, a folder inside the data folder.
    std::filesystem::path output;
    AggregationFormat aggregationFormat = AggregationFormat::Jsonl;

    // How it runs. These may change from one run of a job to the next.

    MachineType machineType = MachineType::Automatic;
    /// 0 chooses from cores and memory.
    int workersPerMachine = 0;
    /// Machine time; 0 is no limit.
    double maxRuntimeSeconds = 0;
    /// In bytes of host memory; 0 is what the machine has free.
    int64_t maxMemory = 0;
    /// The job fails once more than this share of its images has.
    double maxImageFailureRate = 1;
    /// Images in a chunk. A video is a chunk of its own.
    int chunkSize = 256;
    bool allowNetwork = false;
    bool allowPython = false;

    Backend backend = Backend::Local;
    /// "0,1": among this machine's visible GPUs, and all of them if empty. A repeat is another task.
    std::string gpus;
    /// The most tasks that work at once; 0 is no limit.
    int maxParallelTasks = 0;
    /// Images in a shard, or as much video; 0 chooses by the machine type.
    int shardSize = 0;
    /// Long options of `sbatch`, with or without their dashes: "partition=gpu".
    std::vector<std::string> slurmOptions;

    /// Whatever else a caller wants kept with the job, such as the batch it came from.
    std::map<std::string, std::string> labels;

    bool choosesImagesOf(const std::string& output) const;
    bool operator==(const JobSettings&) const = default;
};

/// Makes the paths absolute. Throws Refusal for a value out of range.
JobSettings checkedSettings(JobSettings settings);

/// Settings as names and raw bytes, since a path need not be UTF-8. A list repeats its name. A name that is
/// missing leaves its default, so a new setting needs no migration.
using EncodedSettings = std::vector<std::pair<std::string, std::string>>;
EncodedSettings encodeSettings(const JobSettings& settings);
JobSettings decodeSettings(const EncodedSettings& encoded);

/// `chosen` if it is not empty, else $FRAMEMILL_DATA_DIR, else the XDG data folder. Absolute.
std::filesystem::path findDataFolder(const std::filesystem::path& chosen = {});

/// The JSON text of a Workflow, given a file, else the name of one saved in `<data folder>/workflows`, else
/// that of a template. The saved Workflows that it names by id are embedded, so a job keeps them. Throws
/// Refusal.
std::string loadDefinition(const std::string& fileOrName, const std::filesystem::path& dataFolder);

}  // namespace framemill::jobs
