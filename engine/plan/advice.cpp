#include "engine/plan/advice.h"

#include <algorithm>
#include <cmath>

#include <fmt/ranges.h>

#include "engine/base/errors.h"
#include "engine/base/units.h"
#include "engine/blocks/templates.h"
#include "engine/models/gpu.h"
#include "engine/plan/edits.h"
#include "engine/plan/swapped_job.h"
#include "engine/plan/variants.h"

namespace framemill::plan {
namespace {

/// A 4K picture in slices of 640 makes 32, and 1080p makes 8.
constexpr size_t manySlices = 30;
/// Enough to notice what passes through a scene.
constexpr double surveyFps = 2;

/// Nothing if one belongs to an inner Workflow.
std::optional<jobs::JobSettings> withoutSteps(const jobs::JobSettings& settings,
                                              const std::vector<std::string>& names) {
    bool areOwn = true;
    const jobs::JobSettings fewer = edited(settings, [&](Outline& outline) {
        areOwn = std::ranges::all_of(names,
                                     [&](const std::string& name) { return outline.find(name) != nullptr; });
        outline.edit([&](WorkflowDraft& draft) {
            for (const std::string& name : names) draft.remove({Problem::Place::Step, name});
        });
    });
    return areOwn ? std::optional(fewer) : std::nullopt;
}

/// "slices 3,200 -> 800; time 2 min 10 s -> 35 s", of the figures that visibly change.
std::string describeEffect(const Totals& before, const Totals& after) {
    std::vector<std::string> parts;
    const auto add = [&](const char* name, const std::string& from, const std::string& to) {
        if (from != to) parts.push_back(fmt::format("{} {} -> {}", name, from, to));
    };
    add("frames", formatCount(before.frames), formatCount(after.frames));
    add("slices", formatCount(before.slices), formatCount(after.slices));
    if (before.inferences != before.slices || after.inferences != after.slices)
        add("inferences", formatCount(before.inferences), formatCount(after.inferences));
    add("time", formatDuration(before.seconds), formatDuration(after.seconds));
    add("memory", formatBytes(before.memory), formatBytes(after.memory));
    add("output", formatBytes(before.outputBytes), formatBytes(after.outputBytes));
    return parts.empty() ? "" : fmt::format(" Effect: {}.", fmt::join(parts, "; "));
}

/// Where there are labels, only what lies on one counts.
bool findsMore(const Outcome& outcome, const Outcome& than) {
    if (outcome.scores && than.scores) return outcome.scores->counts.matched > than.scores->counts.matched;
    return outcome.found.objects.size() > than.found.objects.size();
}

class Adviser {
public:
    Adviser(const Planner& planner, Estimate& estimate, std::stop_token stop)
        : m_planner(planner), m_estimate(estimate), m_stop(std::move(stop)) {}

    std::vector<Advice> advise();

private:
    void checkTimeout();
    void checkDisk();
    void checkMemory();
    void checkTrackingRate();
    void checkRoboflowBlocks();
    void checkWorkers();
    void checkDevice();
    void checkSlices();
    void checkSlicedVideo();
    void checkSlicedMasks();
    void checkUnusedSteps();

    /// Nothing if the changed job would be refused.
    std::optional<Totals> totalsOf(const std::optional<jobs::JobSettings>& settings,
                                   OtherModels models = {}) const;
    void add(const char* code, std::string step, const std::string& message,
             const std::optional<Totals>& after, std::optional<jobs::JobSettings> settings = {});
    /// Advice that comes with its change, if there is a valid one.
    void offer(const char* code, std::string step, const std::string& message,
               std::optional<jobs::JobSettings> settings);

    template <class T>
    jobs::JobSettings with(T jobs::JobSettings::* setting, T value) const {
        jobs::JobSettings changed = m_settings;
        changed.*setting = value;
        return changed;
    }
    void offerSwap(const char* code, blocks::Swap (*swapBlocks)(WorkflowDraft&), const char* matter,
                   const char* change);
    /// The one that needs the most frames; null if there is none.
    const Workflow::Step* findTracker() const;
    /// Of the videos, before sub-sampling: the lowest and the highest. Zeros if there is no video.
    std::pair<double, double> sourceRates() const;

    const Planner& m_planner;
    Estimate& m_estimate;
    std::stop_token m_stop;
    const jobs::JobSettings& m_settings = m_estimate.job().settings();
    const Workflow& m_workflow = m_estimate.job().workflow();
    const Forecast& m_forecast = m_estimate.forecast();
    const Totals& m_totals = m_forecast.totals;
    std::vector<Advice> m_advice;
};

std::vector<Advice> Adviser::advise() {
    checkTimeout();
    checkDisk();
    checkMemory();
    checkTrackingRate();
    checkRoboflowBlocks();
    checkWorkers();
    checkDevice();
    checkSlices();
    checkSlicedVideo();
    checkSlicedMasks();
    checkUnusedSteps();
    return std::move(m_advice);
}

std::optional<Totals> Adviser::totalsOf(const std::optional<jobs::JobSettings>& settings,
                                        OtherModels models) const try {
    if (!settings) return std::nullopt;
    return Estimate(m_planner, *settings, m_stop, models).forecast().totals;
} catch (const Stopped&) {
    throw;
} catch (const Error&) {
    return std::nullopt;
}

void Adviser::add(const char* code, std::string step, const std::string& message,
                  const std::optional<Totals>& after, std::optional<jobs::JobSettings> settings) {
    const Totals totals = after.value_or(m_totals);
    m_advice.push_back(
        {code, std::move(step), message + describeEffect(m_totals, totals), totals, std::move(settings)});
}

void Adviser::offer(const char* code, std::string step, const std::string& message,
                    std::optional<jobs::JobSettings> settings) {
    const std::optional<Totals> after = totalsOf(settings);
    if (!after) settings.reset();
    add(code, std::move(step), message, after, std::move(settings));
}

const Workflow::Step* Adviser::findTracker() const {
    const Workflow::Step* found = nullptr;
    for (const Workflow::Step& step : m_workflow.steps)
        if (step.type->info.isTracker && (!found || blocks::trackingRatesOf(*step.type).least >
                                                        blocks::trackingRatesOf(*found->type).least))
            found = &step;
    return found;
}

std::pair<double, double> Adviser::sourceRates() const {
    double lowest = 0, highest = 0;
    for (const SurveyedInput& file : m_planner.survey.inputs) {
        const double fps = file.fpsIn(m_settings);
        if (file.input.kind != media::MediaKind::Video || fps <= 0) continue;
        lowest = lowest == 0 ? fps : std::min(lowest, fps);
        highest = std::max(highest, fps);
    }
    return {lowest, highest};
}

void Adviser::checkTimeout() {
    const double timeout = m_settings.maxRuntimeSeconds;
    if (timeout <= 0 || timeout >= m_totals.seconds) return;
    const double startup = m_forecast.startupSeconds;
    const double done = timeout <= startup ? 0 : (timeout - startup) / (m_totals.seconds - startup);
    const double suggested = suggestTimeout(m_totals.seconds);
    add("over_timeout", "",
        fmt::format("The job needs about {}, so the timeout of {} would stop it at {:.0f}%. Allow twice the "
                    "forecast: --max-runtime-seconds {:.0f}.",
                    formatDuration(m_totals.seconds), formatDuration(timeout), std::floor(100 * done),
                    suggested),
        m_totals, with(&jobs::JobSettings::maxRuntimeSeconds, suggested));
}

void Adviser::checkDisk() {
    const std::optional<int64_t> free = m_planner.machine.freeDisk;
    if (!free || m_totals.outputBytes <= *free) return;
    const std::string matter = fmt::format("The results take about {}, and their disk has {} free.",
                                           formatBytes(m_totals.outputBytes), formatBytes(*free));
    const std::pair<const char*, jobs::JobSettings> remedies[] = {
        {" Save images as JPEG: --image-format jpg.",
         with(&jobs::JobSettings::imageFormat, media::ImageFormat::Jpeg)},
        {" Leave out --save-image-outputs.", with(&jobs::JobSettings::saveImageOutputs, false)},
        {" Leave out --save-video.", with(&jobs::JobSettings::saveVideo, false)}};
    for (const auto& [remedy, settings] : remedies)
        if (const std::optional<Totals> after = totalsOf(settings); after && after->outputBytes <= *free)
            return add("over_disk", "", matter + remedy, after, settings);
    add("over_disk", "",
        fmt::format("{} Free {} more, or choose another disk.", matter,
                    formatBytes(m_totals.outputBytes - *free)),
        m_totals);
}

void Adviser::checkMemory() {
    if (m_totals.memory <= m_forecast.freeMemory) return;
    const std::string matter = fmt::format("The job needs about {} of memory, and may use {}.",
                                           formatBytes(m_totals.memory), formatBytes(m_forecast.freeMemory));
    const jobs::JobSettings unlimited = with(&jobs::JobSettings::maxMemory, int64_t{0});
    if (const std::optional<Totals> after = totalsOf(unlimited);
        m_settings.maxMemory > 0 && after && after->memory <= m_planner.machine.freeMemory)
        return add("over_memory", "", matter + " Raise --max-memory, or leave it out.", after, unlimited);
    add("over_memory", "",
        matter + " It will slow down, and a picture that cannot fit alone will fail. Free some memory.",
        m_totals);
}

void Adviser::checkTrackingRate() {
    const Workflow::Step* tracker = findTracker();
    const auto [lowest, highest] = sourceRates();
    if (!tracker || highest == 0) return;
    const double limit = m_settings.maxVideoFps;
    const double fps = limit > 0 ? std::min(limit, lowest) : lowest;
    const blocks::TrackingRates rates = blocks::trackingRatesOf(*tracker->type);
    // 23.976 counts as 24.
    const auto isEnough = [&](double rate) { return rate >= 0.99 * rates.least; };
    if (isEnough(fps)) return;
    const std::string matter = fmt::format(
        "At {:.3g} frames a second, step '{}' may lose what moves as fast as traffic, and counts may be off.",
        fps, tracker->name);
    if (isEnough(lowest))
        offer("tracker_frame_rate", tracker->name,
              fmt::format("{} Use --max-video-fps {}.", matter, rates.proven),
              with(&jobs::JobSettings::maxVideoFps, rates.proven));
    else
        add("tracker_frame_rate", tracker->name,
            fmt::format("{} Record at {} frames a second or more, and process at least that many.", matter,
                        rates.least),
            m_totals);
}

void Adviser::offerSwap(const char* code, blocks::Swap (*swapBlocks)(WorkflowDraft&), const char* matter,
                        const char* change) {
    const std::optional<SwappedJob> swapped = swappedJob(m_estimate.job(), m_planner.dataFolder, swapBlocks);
    const std::optional<Totals> after = swapped ? totalsOf(swapped->settings) : std::nullopt;
    if (!after) return;
    const auto& [steps, dropped] = swapped->swap;
    std::string message = fmt::format(
        "{} Use Framemill's blocks for '{}': {} The outputs keep their names, but their numbers will differ "
        "from Roboflow's.",
        matter, fmt::join(steps, "', '"), change);
    if (!dropped.empty())
        message += fmt::format(" These settings are removed: {}.", fmt::join(dropped, ", "));
    add(code, steps.front(), message, after, swapped->settings);
    m_advice.back().droppedFields = dropped;
}

void Adviser::checkRoboflowBlocks() {
    if (std::ranges::any_of(m_forecast.groups, [](const SizeGroup& group) { return group.work.slices > 1; }))
        offerSwap("swap_slicing", blocks::swapSlicing,
                  "Roboflow's stitch may count an object that a seam cuts more than once.",
                  "they also look at the whole picture, and join the pieces of each object.");
    if (sourceRates().second > 0)
        offerSwap("swap_tracking", blocks::swapTracking,
                  "Roboflow's trackers and line counter miscount when frames are few or boxes jitter.",
                  "they work at 5 frames a second, give each object one class, and count it once as its "
                  "centre crosses.");
}

void Adviser::checkWorkers() {
    const int asked = m_settings.workersPerMachine;
    if (asked <= m_planner.machine.cores && asked <= m_forecast.workers) return;
    const jobs::JobSettings automatic = with(&jobs::JobSettings::workersPerMachine, 0);
    const Forecast after = Estimate(m_planner, automatic, m_stop).forecast();
    if (after.workers >= asked) return;
    add("too_many_workers", "",
        fmt::format("{} workers are more than {} and {} of memory can keep busy. Leave out "
                    "--workers-per-machine, and the job takes {}.",
                    asked, formatCount(m_planner.machine.cores, "core"), formatBytes(m_forecast.freeMemory),
                    after.workers),
        after.totals, automatic);
}

void Adviser::checkDevice() {
    if (m_forecast.usesGpu || !m_planner.machine.gpu) return;
    const jobs::JobSettings onGpu = with(&jobs::JobSettings::machineType, jobs::MachineType::Gpu);
    if (const std::optional<Totals> after = totalsOf(onGpu); after && after->seconds < 0.8 * m_totals.seconds)
        add("idle_gpu", "",
            fmt::format("The job runs on the CPU, and leaves the {} idle. Use --machine-type gpu.",
                        m_planner.machine.gpu->name()),
            after, onGpu);
}

/// Three ways out, for the grid that makes the most slices in all.
void Adviser::checkSlices() {
    const BusiestGrid busiest = busiestGridOf(m_forecast, manySlices);
    const SliceGrid* grid = busiest.grid;
    if (!grid) return;
    const auto fewer = [this](const std::optional<Totals>& after) {
        return after && after->slices < m_totals.slices;
    };

    const Size slice = grid->slices.front().size();
    const std::optional<jobs::JobSettings> larger = withScaledSlices(m_settings, *grid, 2);
    const std::optional<Totals> withLarger = totalsOf(larger);
    add("larger_slices", grid->step,
        fmt::format(
            "Step '{}' cuts {} x {} pixels into {} slices. Slices of {} x {} make fewer, but the model "
            "sees objects at half the size, and may lose most of the small ones.",
            grid->step, grid->image.width, grid->image.height, formatCount(std::ssize(grid->slices)),
            2 * slice.width, 2 * slice.height),
        withLarger, fewer(withLarger) ? larger : std::nullopt);
    m_advice.back().risk = Change{Change::SliceSize, 2.0 * sliceSizeOf(*grid)};

    const std::string& input =
        std::ranges::find(m_workflow.inputs, Workflow::Input::Type::Image, &Workflow::Input::type)->name;
    const int width = busiest.group->size.width / 2;
    const jobs::JobSettings resized = edited(m_settings, [&](Outline& outline) {
        outline.edit([&](WorkflowDraft& draft) { blocks::resizeFirst(draft, input, width); });
    });
    // Steps that keep state hold lines and zones in pixels, which a person must draw anew.
    if (const std::optional<Totals> after = totalsOf(resized); fewer(after)) {
        add("resize_first", grid->step,
            fmt::format(
                "Resizing to a width of {} first makes fewer slices too, and may lose small objects as well. "
                "Positions, lines and zones are then in the smaller picture.",
                width),
            after, m_workflow.hasOrderedSteps() ? std::nullopt : std::optional(resized));
        m_advice.back().risk = Change{Change::Width, double(width)};
    }

    if (const std::optional<Totals> after = totalsOf(larger, {.inputScale = 2}); fewer(after))
        add("larger_model_input", grid->step,
            fmt::format("A model exported with twice the input size takes slices of {} x {} at full "
                        "detail. What it finds was not measured, so compare its counts.",
                        2 * slice.width, 2 * slice.height),
            after);
}

void Adviser::checkSlicedVideo() {
    const auto sliced = std::ranges::find_if(m_forecast.groups, [](const SizeGroup& group) {
        return group.kind == media::MediaKind::Video && group.work.slices > 1 && !group.work.grids.empty();
    });
    const double highest = sourceRates().second, limit = m_settings.maxVideoFps;
    const Workflow::Step* tracker = findTracker();
    const double fps = tracker ? blocks::trackingRatesOf(*tracker->type).proven : surveyFps;
    if (sliced == m_forecast.groups.end() || (limit > 0 && limit < highest) || highest < 1.5 * fps) return;
    const std::string& step = sliced->work.grids.front().step;
    offer("sliced_video", step,
          fmt::format(
              "Step '{}' cuts every frame into {:.0f} slices, up to {:.3g} times a second of video. Take "
              "fewer frames: --max-video-fps {}. That may lose what is in view for less than {:.2g} s{}.",
              step, sliced->work.slices, highest, fps, 1 / fps,
              tracker ? ", and miscount what is very fast" : ""),
          with(&jobs::JobSettings::maxVideoFps, fps));
    m_advice.back().risk = Change{Change::FrameRate, fps};
}

void Adviser::checkSlicedMasks() {
    for (const Workflow::ModelUse& use : m_workflow.models) {
        const auto step = std::ranges::find(m_workflow.steps, use.step, &Workflow::Step::name);
        const auto feedsStep = [&](const Workflow::Step& other) {
            return other.type->info.isSlicer &&
                   m_workflow.descendsFrom(step->lineage, m_workflow.columns[other.firstColumn].lineage);
        };
        if (m_estimate.job().models().describe(use.modelId).task != models::Task::Segmentation ||
            std::ranges::none_of(m_workflow.steps, feedsStep))
            continue;
        return add(
            "sliced_segmentation", use.step,
            fmt::format("Step '{}' makes masks in each of {} slices. If boxes are enough, use a detection "
                        "model of the same size. What it finds was not measured, so compare its counts.",
                        use.step, formatCount(m_totals.slices)),
            totalsOf(m_settings, {.dropMasks = true}));
    }
}

/// A step that sends something is there for that, with the steps that feed it, so none is offered for
/// removal.
void Adviser::checkUnusedSteps() {
    std::vector<std::string> unused;
    for (const Workflow::Step& step : m_workflow.steps) {
        if (step.isUsed) continue;
        if (step.type->info.usesNetwork) return;
        unused.push_back(step.name);
    }
    if (unused.empty()) return;
    offer(
        "unused_steps", unused.front(),
        fmt::format("No output uses {} of the {} steps, which run all the same: '{}'. Remove them, or add an "
                    "output.",
                    unused.size(), m_workflow.steps.size(), fmt::join(unused, "', '")),
        withoutSteps(m_settings, unused));
}

}  // namespace

std::string Advice::fullText() const {
    if (!measured) {
        if (!risk) return message;
        return message + " How many objects that loses was not measured" +
               (settings ? ": --sample or `framemill compare` counts them." : ".");
    }
    std::string text = message;
    if (measured->objects + measured->gained > 0)
        text += fmt::format(" On the sample it lost {} of {}, and found {} new.", formatCount(measured->lost),
                            formatCount(measured->objects, "object"), formatCount(measured->gained));
    else if (!measured->crossings)
        text += " The sample showed no object either way, so it cannot tell what that loses.";
    if (measured->crossings)
        text += fmt::format(" The sample had {} instead of {}.",
                            formatCount(measured->crossings->second, "crossing"),
                            formatCount(measured->crossings->first));
    return text;
}

void weighAdvice(Plan& plan, const Comparison& comparison) {
    const std::optional<size_t> current = comparison.find(plan.settings);
    if (!current) return;
    for (Advice& advice : plan.advice)
        if (const auto tried =
                advice.risk && advice.settings ? comparison.find(*advice.settings) : std::nullopt)
            advice.measured = comparison.difference(*current, *tried);

    const SliceGrid* grid = busiestGridOf(plan.forecast).grid;
    const auto smaller = grid ? withScaledSlices(plan.settings, *grid, 0.5) : std::nullopt;
    const std::optional<size_t> tried = smaller ? comparison.find(*smaller) : std::nullopt;
    if (!tried || !findsMore(comparison.outcomes[*tried], comparison.outcomes[*current])) return;
    const Totals& after = comparison.outcomes[*tried].cost;
    const int size = roundToInt(0.5 * sliceSizeOf(*grid));
    plan.advice.insert(
        std::ranges::find(plan.advice, "larger_slices", &Advice::code),
        {.code = "smaller_slices",
         .step = grid->step,
         .message = fmt::format(
             "Step '{}' finds more with slices of {} pixels. Check that the new objects are real.{}",
             grid->step, size, describeEffect(plan.forecast.totals, after)),
         .after = after,
         .settings = smaller,
         .risk = Change{Change::SliceSize, double(size)},
         .measured = comparison.difference(*current, *tried)});
}

double suggestTimeout(double forecastSeconds) {
    return 60 * std::ceil(2 * forecastSeconds / 60);
}

std::vector<Advice> advise(const Planner& planner, Estimate& estimate, const std::stop_token& stop) {
    return Adviser(planner, estimate, stop).advise();
}

}  // namespace framemill::plan
