#pragma once

// What planning needs of the GPU and of the models, fetched by short-lived processes. A program that stays
// open thus never holds the GPU's memory, and outlives a model or a decoder that crashes. The functions
// throw Stopped, and Error with the reason if the process fails.

#include <memory>
#include <optional>
#include <span>
#include <stop_token>

#include "engine/plan/plan.h"
#include "engine/plan/sample_run.h"

namespace framemill::plan {

/// This machine at one moment, and how fast its jobs have been.
struct Host {
    /// Its GPU is `description`, which serves for plans and cannot do work.
    Machine machine;
    std::shared_ptr<models::Gpu> description;
    std::vector<PastJob> pastJobs;
    /// Empty if no GPU is usable.
    std::string gpuName;
    int64_t freeGpuMemory = 0;
};

Host examineHost(const std::filesystem::path& dataFolder, const std::stop_token& stop = {});

struct Trial {
    Sample sample;
    /// The process's peak memory over the estimate.
    double memoryFactor = 1;
};

/// takeSample(), on the job's own inputs.
Trial runTrial(const jobs::JobSettings& settings, const std::filesystem::path& dataFolder, int items,
               const std::stop_token& stop = {});

/// runSampleHere(), in a process of its own.
std::vector<std::string> runSampleApart(const jobs::JobSettings& settings,
                                        const std::filesystem::path& dataFolder, const SampleRun& run,
                                        const std::filesystem::path& folder,
                                        const std::stop_token& stop = {});

/// For `framemill`'s main(), as runEngineProcess() is.
std::optional<int> runTrialProcess(std::span<char* const> arguments);

}  // namespace framemill::plan
