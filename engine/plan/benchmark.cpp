#include "engine/plan/benchmark.h"

#include <atomic>
#include <cmath>
#include <thread>

#include <fmt/format.h>

#include "engine/base/json_writer.h"
#include "engine/base/os/file.h"
#include "engine/jobs/jobs.h"
#include "engine/plan/part_rates.h"
#include "engine/plan/scratch_folder.h"
#include "engine/plan/trial.h"

namespace fs = std::filesystem;

namespace framemill::plan {
namespace {

using Clock = std::chrono::steady_clock;

constexpr size_t mostFiles = 256;
constexpr double mostInputs = 1e6;

/// Spread evenly over those of that kind.
jobs::JobInputs someOf(const jobs::JobInputs& inputs, media::MediaKind kind) {
    std::vector<size_t> places;
    for (size_t i = 0; i < inputs.listing.files.size(); ++i)
        if (inputs.listing.files[i].kind == kind) places.push_back(i);
    jobs::JobInputs chosen{{.root = inputs.listing.root}};
    const size_t count = std::min(places.size(), mostFiles);
    for (size_t i = 0; i < count; ++i) {
        const size_t place = places[i * places.size() / count];
        chosen.listing.files.push_back(inputs.listing.files[place]);
        if (!inputs.sources.empty()) chosen.sources.push_back(inputs.sources[place]);
    }
    return chosen;
}

/// A job as it ended. Times count from its start.
struct TimedJob {
    jobs::JobSummary summary;
    double seconds = 0;
    /// When it first had rows on disk, and how many.
    double firstSeconds = 0;
    int64_t firstRows = 0;

    /// Workers start together, so what follows the first rows of a short job says nothing.
    double steadyRate() const {
        if (summary.rows < std::max<int64_t>(4 * firstRows, 4 * int64_t{summary.workers}))
            return double(summary.rows) / seconds;
        return double(summary.rows - firstRows) / (seconds - firstSeconds);
    }
};

/// One kind of input on its way to a Benchmark.
class Bench {
public:
    Bench(fs::path dataFolder, jobs::JobSettings settings, InputSurvey survey,
          const BenchmarkOptions& options, std::stop_token stop)
        : m_planner{.dataFolder = std::move(dataFolder), .survey = std::move(survey)},
          m_settings(std::move(settings)),
          m_options(options),
          m_stop(std::move(stop)),
          m_result{.kind = m_planner.survey.inputs.front().input.kind} {}

    void timeStartUp() { m_result.startupSeconds = timeJob(files(), Until::FirstRow).firstSeconds; }

    Benchmark timeTheRest() {
        const int videoReaders = timeParts();
        const TimedJob job = timeJob(inputsToTime(videoReaders), Until::TheEnd);
        m_result.machineType = job.summary.machineType;
        m_result.device = job.summary.device;
        m_result.workers = job.summary.workers;
        m_result.inputs = job.summary.inputs();
        m_result.rows = job.summary.rows;
        m_result.failed = job.summary.failed;
        m_result.seconds = job.seconds;
        m_result.endToEndRate = job.steadyRate();
        return m_result;
    }

private:
    enum class Until { FirstRow, TheEnd };

    int64_t files() const { return std::ssize(m_planner.survey.inputs); }

    /// Gives how many videos a job reads at once.
    int timeParts() {
        m_planner.machine = thisMachine(fs::temp_directory_path());
        Estimate estimate(m_planner, m_settings, m_stop);
        const PartRates rates(m_planner.survey, estimate, m_options.seconds / 3, m_stop);
        m_result.decoderRate = rates.ofDecoder();
        for (const std::string& id : estimate.job().modelIds()) m_result.models.push_back(rates.ofModel(id));
        return estimate.resources().videoReaders;
    }

    /// As many as the slowest part alone gets through in the time, and as many videos at once as in a real
    /// job.
    int64_t inputsToTime(int videoReaders) const {
        if (m_options.copies > 0) return m_options.copies * files();
        double rows = 0;
        for (const SurveyedInput& file : m_planner.survey.inputs) rows += double(file.items(m_settings));
        const double modelRate = m_result.modelRate();
        const double rate = modelRate > 0 ? std::min(modelRate, m_result.decoderRate) : m_result.decoderRate;
        const double inputs = m_options.seconds * rate * double(files()) / std::max(rows, 1.0);
        const int64_t fewest =
            m_result.kind == media::MediaKind::Video ? std::min<int64_t>(files(), videoReaders) : 1;
        return std::max(int64_t(std::ceil(std::min(inputs, mostInputs))), fewest);
    }

    /// Each repeat has a name of its own, so the job takes it for another file.
    jobs::JobSettings settingsFor(int64_t inputs, const fs::path& folder) const {
        std::map<std::string, fs::path> list;
        for (int64_t i = 0; i < inputs; ++i) {
            const jobs::PendingInput& input = m_planner.survey.inputs[i % files()].input;
            list[fmt::format("{:07}/{}", i / files(), input.path)] = m_planner.survey.fileOf(input);
        }
        jobs::JobSettings settings = m_settings;
        settings.input = folder / "inputs";
        settings.inputIsList = true;
        settings.output = folder / "results";
        settings.modelFolders.push_back(m_planner.dataFolder / "models");
        jobs::writeInputList(settings.input, list);
        return settings;
    }

    TimedJob timeJob(int64_t inputs, Until until) const {
        const ScratchFolder scratch;
        const fs::path dataFolder = scratch.path() / "data";
        jobs::JobSettings settings = settingsFor(inputs, scratch.path());
        // Steps other than models may take far longer than was reckoned with.
        if (until == Until::TheEnd && m_options.copies == 0)
            settings.maxRuntimeSeconds = 2 * m_result.startupSeconds + 3 * m_options.seconds;

        TimedJob job;
        std::atomic<bool> hasRows = false;
        const Clock::time_point start = Clock::now();
        const auto note = [&](const jobs::JobSummary& summary) {
            if (summary.rows == 0 || hasRows.exchange(true)) return;
            job.firstSeconds = std::chrono::duration<double>(Clock::now() - start).count();
            job.firstRows = summary.rows;
        };
        std::jthread watcher([&](const std::stop_token& finished) {
            jobs::watchJobs(dataFolder, std::chrono::milliseconds(10), finished,
                            [&](const jobs::JobChanges& changes) {
                                for (const jobs::JobSummary& summary : changes.changed) note(summary);
                            });
        });
        const jobs::RunObserver observer{.isInterrupted = [&] {
            return m_stop.stop_requested() || (until == Until::FirstRow && hasRows);
        }};
        job.summary =
            jobs::runJob(dataFolder, std::move(settings), jobs::IfOutputExists::ContinueOrRefuse, observer);
        note(job.summary);
        job.seconds = std::chrono::duration<double>(Clock::now() - start).count();
        watcher = {};
        check(job.summary);
        return job;
    }

    void check(const jobs::JobSummary& job) const {
        if (m_stop.stop_requested()) throw Stopped();
        if (job.state == jobs::JobState::Failed || job.state == jobs::JobState::Paused)
            throw Error(Cause::JobFailed, job.message);
        if (job.rows == 0)
            throw Error(Cause::NoRows,
                        "No input gave a row, so there is nothing to time. Run the job to see why.");
    }

    Planner m_planner;
    jobs::JobSettings m_settings;
    BenchmarkOptions m_options;
    std::stop_token m_stop;
    Benchmark m_result;
};

void writeBenchmark(JsonWriter& json, const Benchmark& benchmark) {
    json.beginObject().key("kind").string(benchmark.kind == media::MediaKind::Image ? "images" : "videos");
    json.key("machine_type").string(benchmark.machineType).key("device").string(benchmark.device);
    json.key("workers").integer(benchmark.workers).key("startup_seconds").number(benchmark.startupSeconds);
    json.key("inputs").integer(benchmark.inputs).key("rows").integer(benchmark.rows);
    json.key("failed").integer(benchmark.failed).key("seconds").number(benchmark.seconds);
    json.key("end_to_end_per_second").number(benchmark.endToEndRate);
    json.key("decoder_per_second").number(benchmark.decoderRate);
    json.key("models").beginArray();
    for (const Benchmark::ModelRate& model : benchmark.models) {
        json.beginObject().key("model_id").string(model.id).key("pictures_per_second").number(model.pictures);
        json.key("pictures_per_row").number(model.picturesPerRow).endObject();
    }
    json.endArray().endObject();
}

}  // namespace

double Benchmark::modelRate() const {
    double secondsPerRow = 0;
    for (const ModelRate& model : models) secondsPerRow += model.picturesPerRow / model.pictures;
    return secondsPerRow > 0 ? 1 / secondsPerRow : 0;
}

std::vector<Benchmark> runBenchmarks(const fs::path& dataFolder, jobs::JobSettings settings,
                                     const BenchmarkOptions& options, const std::stop_token& stop) {
    settings = jobs::checkedSettings(std::move(settings));
    refuseNetworkSteps(jobs::PreparedJob(settings, dataFolder).workflow(), "benchmark",
                       "Leave that step out.");
    const jobs::JobInputs inputs = jobs::listJobInputs(settings, dataFolder, stop);

    std::vector<Bench> benches;
    std::string whyUnreadable;
    for (const media::MediaKind kind : {media::MediaKind::Image, media::MediaKind::Video}) {
        InputSurvey survey = surveyInputs(someOf(inputs, kind), FrameCounts::FromHeaders, stop);
        if (!survey.unreadable.empty()) whyUnreadable = survey.unreadable.front().message;
        if (!survey.inputs.empty())
            benches.emplace_back(dataFolder, settings, std::move(survey), options, stop);
    }
    if (benches.empty()) throw Refusal("No input can be read. " + whyUnreadable);

    // First, because a GPU opens faster for a job once this process has it open.
    for (Bench& bench : benches) bench.timeStartUp();
    std::vector<Benchmark> benchmarks;
    benchmarks.reserve(benches.size());
    for (Bench& bench : benches) benchmarks.push_back(bench.timeTheRest());
    return benchmarks;
}

std::string toJson(const std::vector<Benchmark>& benchmarks) {
    std::string text;
    JsonWriter json(text);
    json.beginArray();
    for (const Benchmark& benchmark : benchmarks) writeBenchmark(json, benchmark);
    json.endArray();
    return text;
}

}  // namespace framemill::plan
