#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "engine/jobs/job_settings.h"
#include "engine/media/input_listing.h"

namespace framemill::plan {

struct BenchmarkOptions {
    /// About how long the timed job works. Each of its parts alone gets a third of that.
    double seconds = 5;
    /// How often that job goes through the files. 0 lets `seconds` decide.
    int copies = 0;
};

/// How fast a job and its parts are on the images, or on the videos, of its input. Rates are per second.
struct Benchmark {
    /// From decoded pixels to objects or classes.
    struct ModelRate {
        std::string id;
        /// Images, slices or crops.
        double pictures = 0;
        /// How many of those a row takes; 0 if that depends on what the pictures show.
        double picturesPerRow = 0;
    };

    media::MediaKind kind = media::MediaKind::Image;
    /// "cpu" or "gpu", and the processor's name.
    std::string machineType;
    std::string device;
    int workers = 0;

    /// From the start of a job, in a new process, until its first row is on disk.
    double startupSeconds = 0;
    /// The timed job, from its start to its results.
    int64_t inputs = 0;
    int64_t rows = 0;
    int64_t failed = 0;
    double seconds = 0;
    /// Of that job, from its first row to its results; from its start if it had only a few rows.
    double endToEndRate = 0;

    /// Images or frames that are only read and decoded.
    double decoderRate = 0;
    std::vector<ModelRate> models;

    /// The rows that the models alone could give; 0 if there is no telling.
    double modelRate() const;
};

/// Runs real jobs over up to 256 of the input's files, repeated, and times the decoder and each model alone.
/// One result for each kind of input. All that it writes goes to a temporary folder, which it removes.
/// Throws Refusal as a job does and for a Workflow that uses the network, Stopped, and what a job fails with.
std::vector<Benchmark> runBenchmarks(const std::filesystem::path& dataFolder, jobs::JobSettings settings,
                                     const BenchmarkOptions& options, const std::stop_token& stop = {});

/// As docs/reference/performance.md describes it.
std::string toJson(const std::vector<Benchmark>& benchmarks);

}  // namespace framemill::plan
