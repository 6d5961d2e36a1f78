#include <algorithm>
#include <cmath>
#include <set>

#include "engine/base/files.h"
#include "engine/jobs/pipeline/pipeline.h"
#include "engine/jobs/pipeline/start_up.h"
#include "engine/plan/estimate.h"
#include "engine/plan/scratch_folder.h"
#include "engine/plan/trial.h"
#include "engine/plan/work_count.h"
#include "engine/results/output_folder.h"
#include "engine/workflow/stream_state.h"

namespace fs = std::filesystem;

namespace framemill::plan {
namespace {

/// In a pass this long, filling and draining the pipeline count for little.
constexpr double steadySeconds = 2;
/// In one this long, so does a cold start.
constexpr double longSeconds = 20;
/// What a job does around its pipeline: two processes, the store, the listing and the export.
constexpr double jobOverheadSeconds = 0.15, overheadSecondsPerInput = 10e-6;
constexpr size_t mostWarnings = 5;

/// Some of the inputs of one kind, which stand for all of them.
struct Selection {
    std::vector<const SurveyedInput*> chosen;
    int64_t allFiles = 0;
    int64_t allItems = 0;
};

Selection select(const InputSurvey& survey, media::MediaKind kind, int count,
                 const jobs::JobSettings& settings) {
    Selection selection;
    std::vector<const SurveyedInput*> all;
    for (const SurveyedInput& input : survey.inputs) {
        const int64_t items = input.input.kind == kind ? input.items(settings) : 0;
        if (items > 0) all.push_back(&input);
        selection.allItems += items;
    }
    selection.allFiles = std::ssize(all);
    selection.chosen = spreadOver(std::move(all), count);
    return selection;
}

/// One run of the pipeline, from empty to empty.
struct Pass {
    /// They may repeat.
    std::vector<const SurveyedInput*> inputs;
    int64_t framesPerVideo = 0;
    int64_t items = 0;
    double seconds = 0;
    int64_t outputBytes = 0;
};

class Sampler {
public:
    Sampler(const Planner& planner, jobs::JobSettings settings, int items, std::stop_token stop);

    Sample take();

private:
    jobs::JobSettings intoScratch(jobs::JobSettings settings) const;
    void measure(media::MediaKind kind, const Selection& selection);
    int64_t itemsThatFillTheMachine(const SurveyedInput& smallest) const;
    Pass compose(const Selection& selection, int64_t items) const;
    void run(Pass& pass);
    void runOnce(const Pass& pass);
    std::vector<jobs::PendingInput> pendingInputsOf(const Pass& pass) const;
    ItemWork countExtraWork(const Pass& pass);
    ItemCost typicalCost(const Pass& pass, const ItemWork& extraWork);
    int64_t itemsOf(const SurveyedInput& input, const Pass& pass) const;
    void warn(const std::string& message);
    bool savesVideo(media::MediaKind kind) const {
        return kind == media::MediaKind::Video && m_job.settings().saveVideo;
    }
    fs::path rowFile() const { return m_scratch.path() / "rows"; }

    const InputSurvey& m_survey;
    int m_items;
    std::stop_token m_stop;
    ScratchFolder m_scratch;
    Estimate m_estimate;
    jobs::PreparedJob& m_job = m_estimate.job();
    jobs::ResourcePlan m_resources = m_estimate.resources();
    media::ImageDecoder m_decoder{m_job.gpu(), media::parseBands(m_job.settings().bands)};
    Sample m_sample;
};

Sampler::Sampler(const Planner& planner, jobs::JobSettings settings, int items, std::stop_token stop)
    : m_survey(planner.survey),
      m_items(items),
      m_stop(std::move(stop)),
      m_estimate(planner, intoScratch(std::move(settings)), m_stop),
      m_sample{.usedGpu = m_job.gpu() != nullptr,
               .modelIds = m_job.modelIds(),
               .startupSeconds = jobOverheadSeconds + (m_job.gpu() ? planner.machine.secondsToOpenGpu : 0)} {
    refuseNetworkSteps(m_job.workflow(), "sample", "Plan without --sample, or without that step.");
}

jobs::JobSettings Sampler::intoScratch(jobs::JobSettings settings) const {
    settings.output = m_scratch.path();
    return settings;
}

Sample Sampler::take() {
    m_sample.startupSeconds += overheadSecondsPerInput * double(m_survey.inputs.size());
    m_sample.startupSeconds += secondsOf([this] {
        m_job.identity();  // A job reads its models' files for that.
        jobs::startUp(m_job, m_resources);
    });
    for (const media::MediaKind kind : {media::MediaKind::Image, media::MediaKind::Video}) {
        const Selection selection = select(m_survey, kind, m_items, m_job.settings());
        if (!selection.chosen.empty()) measure(kind, selection);
    }
    return std::move(m_sample);
}

/// Passes grow until one shows the steady rate, or is as large as the job. What the others took beyond that
/// rate is start-up: decoders waking, buffers growing, graphs being captured.
void Sampler::measure(media::MediaKind kind, const Selection& selection) {
    std::vector<Pass> passes{compose(selection, std::min<int64_t>(m_items, selection.allItems))};
    run(passes.back());
    m_sample.rows += readFile(rowFile());
    const int64_t fewestItems = itemsThatFillTheMachine(*selection.chosen.front());
    // The first pass over videos does little but open them, which is slow on a GPU and must count for little.
    const double enoughSeconds = kind == media::MediaKind::Video
                                     ? std::clamp(8 * passes.front().seconds, steadySeconds, longSeconds)
                                     : steadySeconds;
    // Such a pass starts as cold as the job and is its own measure: shorter ones are slow for being short.
    const auto coversAllVideos = [&](const Pass& pass) {
        return kind == media::MediaKind::Video && pass.items >= selection.allItems;
    };
    while (passes.back().items < fewestItems ||
           passes.back().seconds < (passes.size() == 1 ? longSeconds : enoughSeconds)) {
        const Pass& last = passes.back();
        const double growth = std::clamp(1.5 * enoughSeconds / last.seconds, 1.0, 30.0);
        const int64_t wanted = std::max(int64_t(growth * double(last.items)), fewestItems);
        Pass next = compose(selection, std::min(wanted, selection.allItems));
        if (next.items <= last.items && (passes.size() > 1 || last.seconds >= longSeconds)) break;
        if (coversAllVideos(next)) m_job.videoDecoders().clear();
        run(passes.emplace_back(std::move(next)));
    }

    Sample::Findings findings{.extraWork = countExtraWork(passes.front())};
    findings.timeFactor = passes.back().seconds / typicalCost(passes.back(), findings.extraWork).seconds;
    // A repeated input's saved images replace one another; its saved videos do not.
    const Pass* unrepeated = &passes.front();
    for (const Pass& pass : passes)
        if (pass.inputs.size() <= selection.chosen.size() || savesVideo(kind)) unrepeated = &pass;
    findings.outputFactor =
        double(unrepeated->outputBytes) / typicalCost(*unrepeated, findings.extraWork).outputBytes;
    double coldSeconds = 0;
    for (const Pass& pass : passes)
        coldSeconds += pass.seconds - findings.timeFactor * typicalCost(pass, findings.extraWork).seconds;
    if (!coversAllVideos(passes.back())) m_sample.startupSeconds += std::max(coldSeconds, 0.0);
    m_sample.byKind[kind] = std::move(findings);
}

/// A slow model makes a long pass of a few items while most cores idle, so each must have several turns.
int64_t Sampler::itemsThatFillTheMachine(const SurveyedInput& smallest) const {
    constexpr int turns = 6;
    const double inferences = std::max(m_estimate.groupOf(smallest).work.allInferences(), 1.0);
    return int64_t(std::ceil(turns * std::max(m_resources.workers, m_resources.modelBatch) / inferences));
}

/// About so many items, from the chosen inputs in turn. As many videos are open at once as in the job.
Pass Sampler::compose(const Selection& selection, int64_t items) const {
    const int64_t chosen = std::ssize(selection.chosen);
    const int64_t streams =
        std::min({selection.allFiles, std::max<int64_t>(m_resources.videoReaders, chosen), items});
    Pass pass{.framesPerVideo = items == selection.allItems ? items : (items + streams - 1) / streams};
    for (int64_t i = 0; i < selection.allFiles && (pass.items < items || i < streams); ++i) {
        pass.inputs.push_back(selection.chosen[i % chosen]);
        pass.items += itemsOf(*pass.inputs.back(), pass);
    }
    return pass;
}

int64_t Sampler::itemsOf(const SurveyedInput& input, const Pass& pass) const {
    return std::min(input.items(m_job.settings()), pass.framesPerVideo);
}

/// With less at a time if memory runs out, as a job would go on.
void Sampler::run(Pass& pass) {
    while (true) {
        try {
            removePath(m_scratch.path() / results::savedImagesFolder);
            results::OutputFolder(m_scratch.path()).removeVideoSegmentsExcept({});
            pass.seconds = secondsOf([&] { runOnce(pass); });
            pass.outputBytes = m_scratch.bytes();
            return;
        } catch (const OutOfMemory&) {
            if (!m_resources.halve()) throw;
        }
    }
}

/// A repeat of a video that is saved gets a name of its own, or two encoders would write the same files.
std::vector<jobs::PendingInput> Sampler::pendingInputsOf(const Pass& pass) const {
    std::vector<jobs::PendingInput> pending;
    std::set<const SurveyedInput*> seen;
    for (const SurveyedInput* file : pass.inputs) {
        jobs::PendingInput& input = pending.emplace_back(file->input);
        if (!savesVideo(input.kind) || seen.insert(file).second) continue;
        if (input.source.empty()) input.source = input.path;
        input.path += "#" + std::to_string(pending.size());
    }
    return pending;
}

void Sampler::runOnce(const Pass& pass) {
    jobs::Recorder recorder(rowFile(), 0, std::vector<std::string>(m_job.workflow().steps.size()));
    jobs::ItemSource source(m_job, m_decoder, m_survey.root, recorder);
    source.limitVideos(pass.framesPerVideo);
    std::vector<jobs::PendingInput> pending = pendingInputsOf(pass);
    const auto commit = [&] {
        const jobs::Checkpoint checkpoint = recorder.takeCheckpoint();
        for (const jobs::Piece& piece : checkpoint.pieces)
            for (const jobs::Failure& failure : piece.failures)
                warn(failure.path + " failed: " + failure.message);
        for (const jobs::LogRecord& record : checkpoint.log) warn(record.message);
    };
    jobs::runPipeline({.job = m_job,
                       .source = source,
                       .recorder = recorder,
                       .pendingAfter = [&](const std::string&) { return std::exchange(pending, {}); },
                       .commit = commit,
                       .stop = m_stop},
                      m_resources, {.reaching = [](jobs::Reach) {}, .check = [] {}});
}

/// The pipeline counts nothing, so the items run once more, off the clock.
ItemWork Sampler::countExtraWork(const Pass& pass) {
    const WorkCounter counter(m_job, m_stop);
    ItemWork extra;
    if (counter.contentDependentSteps().empty()) return extra;
    const auto add = [&](const ItemWork& work, double sign) {
        extra.slices += sign * work.slices / double(pass.items);
        for (const auto& [id, count] : work.inferences)
            extra.inferences[id] += sign * count / double(pass.items);
    };
    jobs::Recorder recorder(rowFile(), 0, {});
    jobs::ItemSource source(m_job, m_decoder, m_survey.root, recorder);
    source.limitVideos(pass.framesPerVideo);
    for (const SurveyedInput* file : pass.inputs) {
        const jobs::NumberedInput input{file->input};
        const ItemWork blank = counter.count(input.kind, file->size);
        StreamState state;
        const auto count = [&](jobs::Item item) {
            if (!item.work) return;
            add(counter.count(*item.work, state), 1);
            add(blank, -1);
        };
        if (input.kind == media::MediaKind::Image)
            count(std::move(source.decode({&input, 1}).front()));
        else
            for (jobs::ItemSource::Video video(source, input, 1, m_stop); !video.hasEnded();)
                count(video.next());
    }
    return extra;
}

ItemCost Sampler::typicalCost(const Pass& pass, const ItemWork& extraWork) {
    std::map<const SurveyedInput*, int> repeats;
    for (const SurveyedInput* input : pass.inputs) ++repeats[input];
    ItemCost total;
    for (const auto& [input, times] : repeats) {
        SizeGroup group = m_estimate.groupOf(*input);
        group.work.add(extraWork);
        const ItemCost cost = m_estimate.typicalCost(group);
        const auto items = double(times * itemsOf(*input, pass));
        total.seconds += items * cost.seconds;
        total.outputBytes += items * cost.outputBytes;
    }
    return total;
}

void Sampler::warn(const std::string& message) {
    const std::string text = "In the sample: " + message;
    if (m_sample.warnings.size() < mostWarnings && std::ranges::count(m_sample.warnings, text) == 0)
        m_sample.warnings.push_back(text);
}

}  // namespace

Sample takeSample(const Planner& planner, const jobs::JobSettings& settings, int items,
                  const std::stop_token& stop) {
    if (items < 1) throw Refusal("A sample needs at least one item.");
    const Planner unsampled{planner.dataFolder, planner.machine, planner.survey};
    return Sampler(unsampled, settings, items, stop).take();
}

}  // namespace framemill::plan
