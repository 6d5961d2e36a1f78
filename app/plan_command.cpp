#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "app/commands.h"
#include "app/interruption.h"
#include "app/job_options.h"
#include "app/terminal.h"
#include "engine/base/errors.h"
#include "engine/base/units.h"
#include "engine/jobs/jobs.h"
#include "engine/plan/comparison.h"

namespace framemill::app {
namespace {

struct PlanOptions {
    JobOptions job;
    int sampleItems = 0;
    bool overwrite = false;
    bool asJson = false;
};

void printField(const char* name, const std::string& text) {
    printLine(fmt::format("{:<12}{}", name, text));
}

std::string describeInputs(const plan::Plan& plan) {
    std::string text = plan.images > 0 ? formatCount(plan.images, "image") : "";
    if (plan.videos > 0)
        text += fmt::format("{}{} with {}{} to process", text.empty() ? "" : ", ",
                            formatCount(plan.videos, "video"), plan.areFramesExact ? "" : "about ",
                            formatCount(plan.forecast.totals.frames, "frame"));
    if (plan.skipped > 0) text += "; " + formatCount(plan.skipped, "other file") + " skipped";
    return text;
}

void printGrids(const plan::Forecast& forecast) {
    constexpr int64_t mostLines = 5;
    int64_t lines = 0;
    for (const plan::SizeGroup& group : forecast.groups)
        for (const plan::SliceGrid& grid : group.work.grids) {
            if (++lines > mostLines) continue;
            const std::string cut =
                grid.image == group.size
                    ? ""
                    : fmt::format(", cut at {} x {}", grid.image.width, grid.image.height);
            const std::string overviews =
                grid.overviews == 0 ? "" : ", and " + formatCount(grid.overviews, "overview");
            printField("", fmt::format("{} of {} x {}{}: {} each, {} across and {} down{} ('{}')",
                                       formatCount(group.items,
                                                   group.kind == media::MediaKind::Image ? "image" : "frame"),
                                       group.size.width, group.size.height, cut,
                                       formatCount(std::ssize(grid.slices), "slice"), grid.counts.width,
                                       grid.counts.height, overviews, grid.step));
        }
    if (lines > mostLines) printField("", "and " + formatCount(lines - mostLines, "rarer grid"));
}

std::string describeRequests(const plan::Requests& requests) {
    const std::string count = requests.forEachPartOf.empty()
                                  ? (requests.isExact ? "" : "up to ") + formatCount(requests.count)
                                  : fmt::format("one for each part that '{}' makes", requests.forEachPartOf);
    return fmt::format("{}, {} at a time: '{}' sends its pictures and texts to {}{}", count,
                       requests.mostAtOnce, requests.step, requests.host,
                       requests.isThisComputer ? ", on this computer" : "");
}

const char* describeBasis(const plan::Forecast& forecast) {
    for (const plan::Requests& requests : forecast.requests)
        if (!requests.forEachPartOf.empty())
            return "without the requests whose number depends on what is found";
    if (!forecast.requests.empty()) return "going by a guess at the server's speed";
    switch (forecast.basis) {
    case plan::Basis::Sample: return "measured on a sample";
    case plan::Basis::SimilarJobs: return "going by past jobs with these models";
    case plan::Basis::OtherJobs: return "going by past jobs with other models; --sample 8 measures it";
    default: return "going by typical rates; --sample 8 measures it";
    }
}

void printPlan(const plan::Plan& plan) {
    const plan::Forecast& forecast = plan.forecast;
    const plan::Totals& totals = forecast.totals;
    printField("Inputs", describeInputs(plan));
    if (totals.slices > 0) printField("Slices", formatCount(totals.slices));
    printGrids(forecast);
    std::string inferences = formatCount(totals.inferences);
    if (!forecast.contentDependentSteps.empty())
        inferences +=
            forecast.basis == plan::Basis::Sample ? ", going by the sample" : " if nothing is found";
    printField("Inferences", inferences);
    for (const plan::Requests& requests : forecast.requests)
        printField("Requests", describeRequests(requests));
    printField("Machine", forecast.device + ", " + formatCount(forecast.workers, "worker"));
    printField("Memory",
               "about " + formatBytes(totals.memory) +
                   (forecast.usesGpu ? ", and " + formatBytes(totals.gpuMemory) + " on the GPU" : ""));
    printField("Results", "about " + formatBytes(totals.outputBytes));
    printField("Time", fmt::format("about {} ({} to {}), {}", formatDuration(totals.seconds),
                                   formatDuration(forecast.leastSeconds),
                                   formatDuration(forecast.mostSeconds), describeBasis(forecast)));
    printField("Timeout",
               fmt::format("{} is suggested: --max-runtime-seconds {:.0f}",
                           formatDuration(plan.suggestedTimeoutSeconds), plan.suggestedTimeoutSeconds));
    if (!plan.advice.empty()) printLine("\nAdvice");
    for (const plan::Advice& advice : plan.advice) printLine("- " + advice.fullText());
    for (const plan::PlanWarning& warning : plan.warnings) printError("Warning: " + warning.message);
}

void measureAdvice(const plan::Planner& planner, plan::Plan& plan) try {
    if (std::ranges::none_of(plan.advice,
                             [](const plan::Advice& advice) { return advice.risk && advice.settings; }))
        return;
    const plan::Comparison comparison =
        plan::compareSettings(planner, plan.settings, {.isForAdvice = true}, {}, Interruption().token());
    plan::weighAdvice(plan, comparison);
    for (const std::string& warning : comparison.warnings)
        plan.warnings.push_back({"In the comparison: " + warning});
} catch (const Stopped&) {
    throw;
} catch (const Error& error) {
    plan.warnings.push_back({std::string("The advice could not be tried. ") + error.what()});
}

int plan(const PlanOptions& options, const Context& context) {
    const jobs::JobSettings settings = jobs::checkedSettings(options.job.load(context));
    jobs::checkJob(settings, context.dataFolder);
    const bool samples = options.sampleItems > 0;
    plan::Planner planner{
        context.dataFolder, plan::thisMachine(settings.output.empty() ? context.dataFolder : settings.output),
        plan::surveyInputs(jobs::listJobInputs(settings, context.dataFolder),
                           samples ? plan::FrameCounts::Counted : plan::FrameCounts::CountedIfQuick)};
    planner.pastJobs = plan::recallPastJobs(context.dataFolder, planner.machine);
    // A signal must not end the process at once, or the sample's temporary files would stay.
    if (samples)
        planner.sample = plan::takeSample(planner, settings, options.sampleItems, Interruption().token());
    plan::Plan plan = planner.plan(settings);
    if (samples) measureAdvice(planner, plan);
    if (options.asJson)
        printLine(plan::toJson(plan));
    else
        printPlan(plan);
    return 0;
}

}  // namespace

Command planCommand() {
    const auto options = std::make_shared<PlanOptions>();
    Command command(
        "plan",
        "Forecast a job's time, memory and disk space, and suggest ways to reduce them. Starts no job.");
    options->job.addTo(command);
    command.at("--output").help = "Where the results would go, to check its free space.";
    command.flag("--overwrite", options->overwrite,
                 "No effect: a plan covers all inputs, and replaces nothing.");
    addPositive(command, "--sample", "N", options->sampleItems,
                "Measure the time on N images and N videos, and count the objects that each piece of advice "
                "would lose.");
    command.flag("--json", options->asJson, "Print JSON.");
    command.run = [options](const Context& context) { return plan(*options, context); };
    return command;
}

}  // namespace framemill::app
