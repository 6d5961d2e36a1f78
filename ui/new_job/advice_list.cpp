#include "ui/new_job/advice_list.h"

#include <QBoxLayout>
#include <algorithm>

#include "engine/jobs/job_option.h"
#include "ui/base/text.h"
#include "ui/new_job/compare_panel.h"
#include "ui/new_job/job_draft.h"

namespace framemill::ui {
namespace {

/// Takes only what the advice changes, since the user may have edited something else meanwhile.
void follow(JobDraft& draft, const jobs::JobSettings& before, const jobs::JobSettings& after) {
    jobs::JobSettings next = draft.settings();
    for (const jobs::JobOption& option : jobs::jobOptions())
        if (option.differs(before, after) && !option.differs(next, before)) option.copy(after, next);
    draft.edit(std::move(next));
}

/// The step's grid with the most slices. It has one if there is advice about its slices.
const plan::SliceGrid& finestGridOf(const std::string& step, const plan::Plan& plan) {
    const plan::SliceGrid* finest = nullptr;
    for (const plan::SizeGroup& group : plan.forecast.groups)
        for (const plan::SliceGrid& grid : group.work.grids)
            if (grid.step == step && (!finest || grid.slices.size() > finest->slices.size())) finest = &grid;
    return *finest;
}

}  // namespace

AdviceList::AdviceList(JobDraft& draft, ComparePanel& comparison) : m_draft(draft), m_comparison(comparison) {
    setObjectName("advice");
    new QVBoxLayout(this);
    // The panel passes on each change of the draft.
    connect(&comparison, &ComparePanel::comparisonChanged, this, &AdviceList::refresh);
}

void AdviceList::refresh() {
    std::optional<plan::Plan> plan = m_draft.outlook()->plan;
    if (plan && m_comparison.comparison()) plan::weighAdvice(*plan, *m_comparison.comparison());
    const std::vector<Message> messages = plan ? messagesOf(*plan) : std::vector<Message>();
    while (m_notices.size() < messages.size()) layout()->addWidget(m_notices.emplace_back(new Notice));
    for (size_t index = 0; index < m_notices.size(); ++index) {
        if (index >= messages.size()) {
            m_notices[index]->hide();
            continue;
        }
        const Message& message = messages[index];
        m_notices[index]->say(message.tone, message.heading, message.lines.join('\n'), message.remedies);
    }
    setHidden(messages.empty());
}

std::vector<AdviceList::Message> AdviceList::messagesOf(const plan::Plan& plan) {
    std::vector<Message> messages;
    for (const plan::Advice& advice : plan.advice) {
        Wording words = wordLimits(advice, plan);
        const Tone tone = words.text.isEmpty() ? Tone::Advice : Tone::Warning;
        if (words.text.isEmpty()) words = wordEconomies(advice, plan);
        if (!words.heading.isEmpty() || messages.empty()) messages.push_back({tone, words.heading});
        Message& message = messages.back();
        if (message.lines.isEmpty())
            message.lines << words.text;
        else
            message.lines.front() += ' ' + words.text;
        if (advice.settings) addRemedy(message, words, advice, plan);
    }

    Message warnings{Tone::Warning, tr("Before you start")};
    // The forecast says in its own words what only a sample can count.
    for (const plan::PlanWarning& warning : plan.warnings)
        if (!warning.asksForSample) warnings.lines << toQString(warning.message);
    if (!warnings.lines.isEmpty()) messages.push_back(warnings);
    return messages;
}

void AdviceList::addRemedy(Message& message, const Wording& words, const plan::Advice& advice,
                           const plan::Plan& plan) {
    const bool isUntried = advice.risk && !advice.measured;
    QStringList effects{effectOf(advice, plan)};
    if (isUntried) effects << tr("What it loses is not measured yet.");
    if (advice.measured) effects << findingsOf(*advice.measured);
    effects.removeAll(QString());
    if (!effects.isEmpty()) message.lines << tr("%1: %2").arg(words.button, effects.join(' '));

    const auto offersComparison = [](const Remedy& remedy) {
        return std::string_view(remedy.name) == "compareFirst";
    };
    if (!isUntried)
        message.remedies.push_back(
            {words.buttonName, words.button, [this, before = plan.settings, after = advice.settings.value()] {
                 follow(m_draft, before, after);
             }});
    else if (!m_comparison.isComparing() && std::ranges::none_of(message.remedies, offersComparison))
        message.remedies.push_back(
            {"compareFirst", tr("Compare on a sample"), [this] { m_comparison.compare(); }});
}

QString AdviceList::findingsOf(const plan::Difference& difference) {
    QStringList parts;
    if (difference.objects + difference.gained > 0) parts << ComparePanel::textOf(difference);
    if (const auto& crossings = difference.crossings)
        parts << tr("%Ln crossing(s) instead of %1", nullptr, pluralOf(crossings->second))
                     .arg(countText(crossings->first));
    return parts.isEmpty() ? tr("The sample showed no object, so it cannot tell what is lost.")
                           : tr("In the sample: %1.").arg(parts.join("; "));
}

QString AdviceList::consequencesOfSwap(const plan::Advice& advice) {
    const QString numbers =
        tr("The outputs keep their names, but their numbers will differ from Roboflow's.");
    QStringList dropped;
    for (const std::string& field : advice.droppedFields) dropped << toQString(field);
    return dropped.isEmpty() ? numbers : numbers + ' ' + tr("These settings go: %1.").arg(dropped.join(", "));
}

/// What would make the job fail or go wrong. Nothing for other advice.
AdviceList::Wording AdviceList::wordLimits(const plan::Advice& advice, const plan::Plan& plan) {
    const plan::Totals& totals = plan.forecast.totals;
    const jobs::JobSettings& after = advice.settings ? *advice.settings : plan.settings;
    if (advice.code == "over_timeout")
        return {tr("The timeout would stop this job"),
                tr("It needs about %1, and the timeout is %2.")
                    .arg(durationText(totals.seconds), durationText(plan.settings.maxRuntimeSeconds)),
                "raiseTimeout", tr("Allow %1").arg(durationText(after.maxRuntimeSeconds))};
    if (advice.code == "over_disk")
        return {tr("The results would not fit on their disk"),
                tr("They take about %1. Free some room, or choose another output folder.")
                    .arg(bytesText(totals.outputBytes)),
                "saveLess",
                after.imageFormat != plan.settings.imageFormat ? tr("Save as JPEG")
                : after.saveVideo != plan.settings.saveVideo   ? tr("Save no video")
                                                               : tr("Save no images")};
    if (advice.code == "over_memory")
        return {tr("Memory is short"),
                tr("The job needs about %1, and may use %2. It will slow down unless you free some.")
                    .arg(bytesText(totals.memory), bytesText(plan.forecast.freeMemory)),
                "liftMemoryLimit", tr("Lift the job's memory limit")};
    if (advice.code == "tracker_frame_rate")
        return {tr("Too few frames for tracking"),
                tr("At this frame rate, step “%1” may lose what moves fast, and counts may be off.")
                    .arg(toQString(advice.step)),
                "takeMoreFrames", tr("Take %1 frames a second").arg(after.maxVideoFps)};
    if (advice.code == "swap_slicing")
        return {tr("Objects on a seam may count twice"),
                tr("Framemill's slicer and stitch also look at the whole picture, and join the pieces of "
                   "each object.") +
                    ' ' + consequencesOfSwap(advice),
                "swapSlicing", tr("Use Framemill's slicing")};
    if (advice.code == "swap_tracking")
        return {tr("Roboflow's tracking may miscount"),
                tr("Framemill's tracker and counter hold at 5 frames a second, give each object one class, "
                   "and count it once as its centre crosses.") +
                    ' ' + consequencesOfSwap(advice),
                "swapTracking", tr("Use Framemill's tracking")};
    return {};
}

AdviceList::Wording AdviceList::wordEconomies(const plan::Advice& advice, const plan::Plan& plan) {
    const jobs::JobSettings& after = advice.settings ? *advice.settings : plan.settings;
    if (advice.code == "too_many_workers")
        return {tr("Too many workers"), tr("The machine cannot keep them all busy."), "automaticWorkers",
                tr("Choose them automatically")};
    if (advice.code == "idle_gpu")
        return {tr("The GPU would be idle"), tr("It is faster at this job than the CPU."), "useGpu",
                tr("Use the GPU")};
    const QString useSlices = tr("Use %1 px slices").arg(advice.risk.value_or(plan::Change()).value);
    if (advice.code == "smaller_slices")
        return {tr("Smaller slices find more"), tr("Check on the picture that the new objects are real."),
                "halveSlices", useSlices};
    if (advice.code == "larger_slices") {
        const plan::SliceGrid& grid = finestGridOf(advice.step, plan);
        return {tr("Up to %Ln slice(s) for each frame", nullptr, pluralOf(std::ssize(grid.slices))),
                tr("Fewer are faster, but the model then sees objects at half the size, and may lose most of "
                   "the small ones."),
                "doubleSlices", useSlices};
    }
    if (advice.code == "resize_first")
        return {{},
                tr("Shrinking the pictures may lose as many, and halves all positions."),
                "resizeFirst",
                tr("Shrink by half")};
    if (advice.code == "larger_model_input")
        return {{}, tr("A model with twice the input size keeps the detail, but may find other objects.")};
    if (advice.code == "sliced_video")
        return {tr("SAHI runs on every video frame"),
                tr("Fewer frames are faster, but may lose what passes quickly."), "takeFewerFrames",
                tr("Take %1 frames a second").arg(after.maxVideoFps)};
    if (advice.code == "sliced_segmentation")
        return {tr("Every slice gets masks"),
                tr("If boxes are enough, a detection model is faster, but may find other objects.")};
    if (advice.code == "unused_steps")
        return {tr("Some steps lead to no output"), tr("They take time, and nothing of theirs is kept."),
                "removeUnusedSteps", tr("Leave them out")};
    return {tr("Recommendation"), toQString(advice.message), "applyAdvice", tr("Apply")};
}

QString AdviceList::effectOf(const plan::Advice& advice, const plan::Plan& plan) {
    const plan::Totals &before = plan.forecast.totals, &after = advice.after;
    const QString from = durationText(before.seconds), to = durationText(after.seconds);
    if (after.inferences != before.inferences)
        return tr("%Ln inference(s), about %1 instead of %2.", nullptr, pluralOf(after.inferences))
            .arg(to, from);
    if (after.outputBytes != before.outputBytes)
        return tr("about %1 of results.").arg(bytesText(after.outputBytes));
    return from == to ? QString() : tr("about %1 instead of %2.").arg(to, from);
}

}  // namespace framemill::ui
