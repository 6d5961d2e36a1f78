#pragma once

// What a job will cost, before it runs. The slow parts are separate, so that a form can plan anew after each
// change:
//
//     Planner planner{dataFolder, thisMachine(settings.output), surveyInputs(listJobInputs(...))};
//     planner.pastJobs = recallPastJobs(dataFolder, planner.machine);
//     planner.sample = takeSample(planner, settings, 8);  // if the user asks for one
//     Plan plan = planner.plan(settings);                 // reads no input and loads no model

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/models/gpu.h"
#include "engine/plan/gpu_rates.h"
#include "engine/plan/input_survey.h"
#include "engine/vision/transform.h"

namespace framemill::plan {

/// What a job would find here. Sizes are in bytes.
struct Machine {
    int cores = 1;
    int64_t freeMemory = 0;
    /// Where the results go; nothing if unknown.
    std::optional<int64_t> freeDisk;
    /// Null if none is usable; then `whyNoGpu` says why.
    models::Gpu* gpu = nullptr;
    std::string whyNoGpu;
    double secondsToOpenGpu = 0;
    GpuRates gpuRates;

    /// The GPU that a job of this type runs on, or null. Throws Refusal if it demands one that is not there.
    models::Gpu* gpuFor(jobs::MachineType type) const;
};

/// Opens the GPU, if there is one, for the rest of this process's life, and measures it the first time.
/// `output` need not exist.
Machine thisMachine(const std::filesystem::path& output);

/// How a slicing step cuts one picture.
struct SliceGrid {
    std::string step;
    /// The picture that it cuts, after any crop or resize.
    Size image;
    Transform toInput;
    /// The number of slices across and down.
    Size counts;
    /// Within `image`, row by row.
    std::vector<Rect> slices;
    /// Passes over the whole picture, or over coarse slices of a huge one, that come on top of the slices.
    int overviews = 0;
};

/// What a Workflow does with one image or frame.
struct ItemWork {
    /// For each slicing step, of the first picture that it cuts.
    std::vector<SliceGrid> grids;
    double slices = 0;
    /// The pictures that go through each model, by its id. Fractions come from a sample's means.
    std::map<std::string, double> inferences;
    /// The requests of each step that asks a language model, if no gate holds any back.
    std::map<std::string, int64_t> requests;
    /// Why a step fails on it; otherwise empty.
    std::string failure;

    double allInferences() const;
    /// Adds counts, which may be negative; none falls below 0.
    void add(const ItemWork& more);
};

/// The images, or the videos, of one size.
struct SizeGroup {
    media::MediaKind kind = media::MediaKind::Image;
    Size size;
    /// The path of the first.
    std::string example;
    int64_t files = 0;
    /// Images, or frames after sub-sampling.
    int64_t items = 0;
    /// Images, or all frames.
    int64_t sourceItems = 0;
    /// Of one item's pixels.
    int64_t decodedBytes = 0;
    int64_t jpegFiles = 0;
    /// Of `sourceItems`, those of SurveyedInput::isCpuOnly.
    int64_t cpuOnlyItems = 0;
    ItemWork work;
};

/// The figures of a whole job. Sizes are in bytes.
struct Totals {
    /// Of videos, after sub-sampling.
    int64_t frames = 0;
    int64_t slices = 0;
    int64_t inferences = 0;
    /// The likeliest time, start-up included.
    double seconds = 0;
    int64_t memory = 0;
    int64_t gpuMemory = 0;
    int64_t outputBytes = 0;
};

/// What a step asks of a language model over the whole job, repetitions apart.
struct Requests {
    std::string step;
    /// Where its pictures and texts go.
    std::string host;
    bool isThisComputer = false;
    int mostAtOnce = 1;
    int64_t count = 0;
    /// Otherwise earlier steps may hold some back.
    bool isExact = true;
    /// If not empty, there is one for each part that this step makes, and `count` is 0 since nobody knows how
    /// many those are.
    std::string forEachPartOf;
};

/// What a time rests on, from the weakest to the strongest.
enum class Basis { Typical, OtherJobs, SimilarJobs, Sample };

struct Forecast {
    Totals totals;
    /// The commonest first.
    std::vector<SizeGroup> groups;
    /// The model and slicing steps whose counts depend on what the pictures show. Only a sample counts them.
    std::vector<std::string> contentDependentSteps;
    std::vector<Requests> requests;

    Basis basis = Basis::Typical;
    double leastSeconds = 0;
    double mostSeconds = 0;
    double startupSeconds = 0;

    bool usesGpu = false;
    std::string device;
    int workers = 0;
    /// What the job may use, after `--max-memory`.
    int64_t freeMemory = 0;
};

/// A setting on which it depends what a job finds, and its new value.
struct Change {
    enum Kind : uint8_t { Nothing, SliceSize, Overlap, Width, FrameRate };

    Kind kind = Nothing;
    /// Pixels, a share of a slice, or frames a second with 0 for every frame.
    double value = 0;
};

/// What a change did on a sample. An object is a detection in an image, or a track in a video.
struct Difference {
    /// Before the change.
    int64_t objects = 0;
    int64_t lost = 0;
    int64_t gained = 0;
    /// Before and after, if the Workflow counts them.
    std::optional<std::pair<int64_t, int64_t>> crossings;
};

struct Advice {
    /// As docs/reference/planning.md lists them: "larger_slices", "over_timeout".
    std::string code;
    /// The step that it is about, if any.
    std::string step;
    /// What is the matter, what to do, and what that changes.
    std::string message;
    /// The job's figures once the advice is followed.
    Totals after;
    /// The job's settings with the advice applied; nothing where only a person can do that.
    std::optional<jobs::JobSettings> settings;
    /// The steps' settings that the change removes, as "step.field".
    std::vector<std::string> droppedFields;
    /// The change, if it may lose objects.
    std::optional<Change> risk;
    /// Nothing until a comparison has tried it: see weighAdvice().
    std::optional<Difference> measured;

    /// The message, and what is known of the objects that it loses.
    std::string fullText() const;
};

struct PlanWarning {
    std::string message;
    /// It says only that a sample would count better.
    bool asksForSample = false;
};

struct Plan {
    jobs::JobSettings settings;
    int64_t images = 0;
    int64_t videos = 0;
    int64_t skipped = 0;
    /// Among the images and videos. They count for no work.
    int64_t unreadable = 0;
    /// False if some frame count is a header's word, or the file's times are unusable.
    bool areFramesExact = true;
    Forecast forecast;
    /// Twice the forecast, in whole minutes.
    double suggestedTimeoutSeconds = 0;
    std::vector<Advice> advice;
    std::vector<PlanWarning> warnings;
};

/// What a trial on a few items showed. It stays useful while slices, frame rate and the like are adjusted,
/// and is ignored for other models or another device.
struct Sample {
    struct Findings {
        /// Measured over typical.
        double timeFactor = 1;
        double outputFactor = 1;
        /// An item's mean, beyond what its size alone tells.
        ItemWork extraWork;
    };

    bool usedGpu = false;
    std::vector<std::string> modelIds;
    double startupSeconds = 0;
    std::map<media::MediaKind, Findings> byKind;
    /// Failures and the models' notes.
    std::vector<std::string> warnings;
    /// Of the chosen images and of the chosen videos' first frames, as in results.jsonl.
    std::string rows;
};

struct PastJob {
    bool usedGpu = false;
    std::vector<std::string> modelIds;
    /// Measured over typical.
    double timeFactor = 1;
};

/// Its members may be replaced between plans. The const functions are thread-safe.
struct Planner {
    std::filesystem::path dataFolder;
    Machine machine;
    InputSurvey survey;
    std::vector<PastJob> pastJobs;
    std::optional<Sample> sample;

    /// Throws Refusal or DefinitionError for what a job would refuse, and Stopped.
    Plan plan(const jobs::JobSettings& settings, const std::stop_token& stop = {}) const;
};

/// How fast the latest finished jobs were on this machine. Reads a few headers of their inputs, and leaves
/// out those whose inputs or models are gone. Creates nothing, and is empty if the store cannot be read.
std::vector<PastJob> recallPastJobs(const std::filesystem::path& dataFolder, const Machine& machine,
                                    InputProbe probe = probeInput);

/// Times the job's own pipeline on `items` images and on frames of as many videos, for some seconds. What it
/// writes goes to a temporary folder that it removes. Throws as plan() does, Refusal for a Workflow that uses
/// the network, and what a job fails with.
Sample takeSample(const Planner& planner, const jobs::JobSettings& settings, int items,
                  const std::stop_token& stop = {});

/// "typical", "other_jobs", "similar_jobs" or "sample".
std::string_view nameOf(Basis basis);
/// As docs/reference/planning.md describes it.
std::string toJson(const Plan& plan);

}  // namespace framemill::plan
