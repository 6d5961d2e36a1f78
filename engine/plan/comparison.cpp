#include "engine/plan/comparison.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/plan/estimate.h"
#include "engine/plan/preview/trial.h"
#include "engine/plan/scratch_folder.h"
#include "engine/plan/trial.h"
#include "engine/plan/variants.h"
#include "engine/results/evaluation/evaluation.h"
#include "engine/results/evaluation/labels.h"
#include "engine/results/result_set.h"

namespace framemill::plan {
namespace {

/// For all variants together, going by the forecasts.
constexpr double patientSeconds = 60;
constexpr int fewestSampledImages = 2, mostSampledImages = 16, mostSampledVideos = 4;
/// Of all sampled videos together. In less than the first, hardly anything passes.
constexpr double leastSampledSeconds = 5, mostSampledSeconds = 120;
constexpr size_t mostComparisonWarnings = 8;

/// Throws Refusal if no image has labels.
void keepLabelled(std::vector<const SurveyedInput*>& images, const InputSurvey& survey,
                  const std::filesystem::path& labels) {
    namespace evaluation = results::evaluation;
    const evaluation::LabelSet set = evaluation::readLabels(labels);
    std::vector<evaluation::PictureName> labelled, names;
    labelled.reserve(set.pictures.size());
    for (const evaluation::LabelledPicture& picture : set.pictures) labelled.push_back(picture.name);
    names.reserve(images.size());
    for (const SurveyedInput* image : images) names.push_back({survey.root, image->input.path});
    const evaluation::Pairing pairing = evaluation::pairByName(labelled, names);

    std::vector<const SurveyedInput*> kept;
    for (const std::optional<size_t>& partner : pairing.partners)
        if (partner) kept.push_back(images[*partner]);
    if (kept.empty())
        throw Refusal("No image of the input has labels in " + labels.string() +
                      ". Pictures and labels are paired by their file names.");
    images = std::move(kept);
}

class Comparer {
public:
    Comparer(const Planner& planner, const ComparisonRequest& request, std::stop_token stop)
        : m_planner(planner), m_request(request), m_stop(std::move(stop)) {}

    Comparison run(const jobs::JobSettings& settings,
                   const std::function<void(const Comparison&)>& progress) {
        std::vector<Outcome> waiting = forecastVariants(m_planner.plan(settings, m_stop));
        m_comparison.variants = waiting.size();
        chooseSample(settings);
        for (Outcome& outcome : waiting) {
            if (progress) progress(m_comparison);
            tryOut(outcome);
            add(std::move(outcome));
        }
        if (std::ranges::all_of(m_comparison.outcomes, [](const Outcome& one) {
                return one.found.objects.empty() && one.found.crossings.value_or(0) == 0;
            }))
            warn(
                "No setting found anything in the sample, so it cannot tell them apart. Take a larger "
                "sample.");
        return std::move(m_comparison);
    }

private:
    std::vector<Outcome> forecastVariants(const Plan& plan) {
        if (!canBeCompared(plan))
            throw Refusal(
                "There is nothing to compare: the Workflow does not slice, and no video can be read. To "
                "compare "
                "slice sizes, use the template sahi.");
        std::vector<Outcome> outcomes;
        for (Variant& variant : variantsOf(plan, m_planner.survey, m_request)) {
            Estimate estimate(m_planner, variant.settings, m_stop);
            refuseNetworkSteps(estimate.job().workflow(), "comparison", "Compare without that step.");
            const Forecast& forecast = estimate.forecast();
            m_secondsOfAll += forecast.totals.seconds - forecast.startupSeconds;
            std::string key = keyOfRows(variant.settings);
            outcomes.push_back({std::move(variant), std::move(key), forecast.totals});
        }
        return outcomes;
    }

    void chooseSample(const jobs::JobSettings& settings) {
        const InputSurvey& survey = m_planner.survey;
        std::vector<const SurveyedInput*> images, videos;
        double allSeconds = 0;
        for (const SurveyedInput& file : survey.inputs) {
            if (file.input.kind == media::MediaKind::Image) {
                images.push_back(&file);
            } else if (const double fps = file.fpsIn(settings); fps > 0) {
                videos.push_back(&file);
                allSeconds += double(file.sourceFrames) / fps;
            }
        }
        const double share = std::min(patientSeconds / m_secondsOfAll, 1.0);
        const int imageCount =
            std::clamp(int(share * double(images.size())), fewestSampledImages, mostSampledImages);
        const double seconds = std::clamp(share * allSeconds, leastSampledSeconds, mostSampledSeconds);
        const int videoCount = std::clamp(int(seconds / leastSampledSeconds), 1, mostSampledVideos);

        if (!m_request.labels.empty()) keepLabelled(images, survey, m_request.labels);
        images = spreadOver(std::move(images), m_request.files > 0 ? m_request.files : imageCount);
        videos = spreadOver(std::move(videos), m_request.files > 0 ? m_request.files : videoCount);
        for (const auto* chosen : {&images, &videos})
            for (const SurveyedInput* file : *chosen) m_comparison.inputs.push_back(*file);
        m_comparison.root = survey.root;
        if (videos.empty()) return;
        m_comparison.videoSeconds =
            m_request.videoSeconds > 0 ? m_request.videoSeconds : std::ceil(seconds / double(videos.size()));
    }

    /// The same stretch of each video at every rate.
    SampleRun sampleRunOf(const jobs::JobSettings& settings) const {
        SampleRun run{m_comparison.root.string()};
        for (const SurveyedInput& file : m_comparison.inputs) {
            const double rate = settings.maxVideoFps > 0
                                    ? std::min(settings.maxVideoFps, file.fpsIn(settings))
                                    : file.fpsIn(settings);
            const double frames = std::min(m_comparison.videoSeconds * rate, double(file.sourceFrames));
            run.inputs.push_back(file.input);
            run.framesPerVideo.push_back(int64_t(frames) + 1);
        }
        return run;
    }

    void tryOut(Outcome& outcome) {
        const jobs::JobSettings& settings = outcome.variant.settings;
        const ScratchFolder scratch;
        for (const std::string& warning :
             runSampleApart(settings, m_planner.dataFolder, sampleRunOf(settings), scratch.path(), m_stop))
            warn(warning, outcome.variant.change);
        const results::ResultSet rows = openRows(scratch.path());
        if (rows.bytes() == 0)
            throw Error(Cause::NoRows,
                        "The sample gave no result. " +
                            (m_comparison.warnings.empty() ? "" : m_comparison.warnings.back()));
        const jobs::PreparedJob job(settings, m_planner.dataFolder);
        outcome.found = findObjects(rows, job.workflow(), m_comparison.inputs);
        if (outcome.found.output.empty() && !outcome.found.crossings)
            throw Refusal(
                "The Workflow's outputs hold no boxes and no crossings to compare. Add a model's "
                "`predictions` to "
                "them.");
        if (!m_request.labels.empty()) score(outcome, rows);
    }

    results::ResultSet openRows(const std::filesystem::path& folder) const {
        results::CommittedRows rows{.outputFolder = folder, .rowFile = sampleRowsIn(folder)};
        rows.file.emplace(rows.rowFile, File::Mode::Read);
        rows.end = sizeOfFile(rows.rowFile);
        rows.runs = {{0, rows.end}};
        rows.input = rows.inputRoot = m_comparison.root;
        rows.sourceOf = [this](const std::string& path) {
            for (const SurveyedInput& file : m_comparison.inputs)
                if (file.input.path == path && !file.input.source.empty()) return file.input.source;
            return path;
        };
        rows.fingerprintOf = [](const std::string&) { return std::optional<media::Fingerprint>(); };
        return results::ResultSet(std::move(rows));
    }

    /// A variant that finds only classes without labels has no score, and the others keep theirs.
    void score(Outcome& outcome, const results::ResultSet& rows) try {
        const results::evaluation::Report report =
            results::evaluation::evaluate(rows, {.labels = m_request.labels,
                                                 .filter = {.output = outcome.found.output},
                                                 .renames = m_request.renames});
        outcome.scores = report.scores.all;
        if (report.leftOut.detectionsOfOtherClasses > 0)
            warn("Objects of classes that the labels do not have are counted, but not scored.");
    } catch (const Refusal& refusal) {
        warn(std::string("No score. ") + refusal.what(), outcome.variant.change);
    }

    void add(Outcome outcome) {
        for (Outcome& other : m_comparison.outcomes) {
            outcome.missed.push_back(missedObjects(other.found.objects, outcome.found.objects));
            other.missed.push_back(missedObjects(outcome.found.objects, other.found.objects));
        }
        outcome.missed.emplace_back();
        m_comparison.outcomes.push_back(std::move(outcome));
    }

    /// Once, under the first setting that meets it.
    void warn(const std::string& text, const Change& change = {}) {
        std::vector<std::string>& warnings = m_comparison.warnings;
        const auto saysIt = [&](const std::string& said) { return said.ends_with(text); };
        if (warnings.size() < mostComparisonWarnings && std::ranges::none_of(warnings, saysIt))
            warnings.push_back(change.kind == Change::Nothing ? text : describe(change) + ": " + text);
    }

    const Planner& m_planner;
    const ComparisonRequest& m_request;
    std::stop_token m_stop;
    /// The whole job under every variant, without start-up.
    double m_secondsOfAll = 0;
    Comparison m_comparison;
};

}  // namespace

int64_t Comparison::count(media::MediaKind kind) const {
    return std::ranges::count(inputs, kind, [](const SurveyedInput& file) { return file.input.kind; });
}

int64_t Comparison::tracksOf(const Outcome& outcome) const {
    return std::ranges::count(outcome.found.objects, media::MediaKind::Video,
                              [this](const FoundObject& object) { return inputs[object.input].input.kind; });
}

std::optional<size_t> Comparison::find(const jobs::JobSettings& settings) const {
    const auto found = std::ranges::find(outcomes, keyOfRows(settings), &Outcome::key);
    return found == outcomes.end() ? std::nullopt : std::optional<size_t>(found - outcomes.begin());
}

Difference Comparison::difference(size_t from, size_t to) const {
    const Outcome &before = outcomes[from], &after = outcomes[to];
    Difference result{std::ssize(before.found.objects), std::ssize(after.missed[from]),
                      std::ssize(before.missed[to])};
    if (before.found.crossings && after.found.crossings)
        result.crossings.emplace(*before.found.crossings, *after.found.crossings);
    return result;
}

std::string describe(const Change& change) {
    switch (change.kind) {
    case Change::SliceSize: return fmt::format("{} px slices", change.value);
    case Change::Overlap: return fmt::format("{:.0f}% overlap", 100 * change.value);
    case Change::Width: return fmt::format("Shrunk to {} px", change.value);
    case Change::FrameRate:
        return change.value > 0 ? fmt::format("{} frames/s", change.value) : "Every frame";
    default: return "As given";
    }
}

bool canBeCompared(const Plan& plan) {
    return plan.forecast.totals.frames > 0 || busiestGridOf(plan.forecast).grid != nullptr;
}

Comparison compareSettings(const Planner& planner, const jobs::JobSettings& settings,
                           const ComparisonRequest& request,
                           const std::function<void(const Comparison&)>& progress,
                           const std::stop_token& stop) {
    return Comparer(planner, request, stop).run(settings, progress);
}

}  // namespace framemill::plan
