#include "app/job_display.h"

#include <algorithm>
#include <cstdio>

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "app/interruption.h"
#include "app/summary_display.h"
#include "app/terminal.h"
#include "engine/base/json.h"
#include "engine/base/os/interruption.h"
#include "engine/base/units.h"
#include "engine/jobs/job_details.h"
#include "engine/results/made_by.h"
#include "engine/results/output_folder.h"

using namespace std::chrono_literals;

namespace framemill::app {
namespace {

constexpr int mostWarnings = 20;
constexpr size_t mostClasses = 8;
constexpr int mostFailures = 3;

size_t terminalWidth() {
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string describeInputs(const jobs::JobSummary& job) {
    if (job.videos == 0) return formatCount(job.images, "image");
    return (job.images > 0 ? formatCount(job.images, "image") + " and " : "") +
           formatCount(job.videos, "video");
}

std::string describeFinding(int64_t count, const std::string& className) {
    const bool isNumber = className.find_first_not_of("0123456789") == std::string::npos;
    return formatCount(count) + (isNumber ? " of class " : " ") + className;
}

void printFindings(const jobs::JobSummary& job, const jobs::Findings& findings) {
    std::map<std::string, std::multimap<int64_t, std::string, std::greater<>>> byOutput;
    for (const auto& [key, count] : findings) byOutput[key.first].emplace(count, key.second);
    for (const auto& [output, classes] : byOutput) {
        std::string line = "Found in '" + output + "': ";
        size_t shown = 0;
        for (auto entry = classes.begin(); entry != classes.end() && shown < mostClasses; ++entry, ++shown)
            line += (shown > 0 ? ", " : "") + describeFinding(entry->first, entry->second);
        if (classes.size() > shown) line += fmt::format(" (the most frequent of {} classes)", classes.size());
        printLine(line);
    }
    if (job.images > 1 && !findings.empty())
        printLine(
            "That counts an object in each picture that shows it. To count it once: framemill summary " +
            job.id);
}

/// In a video, one object is many detections. Counting reads all rows, so a job that was stopped ends
/// without, and so does one whose rows would take more than a moment and a few percent of its own time.
void printObjects(const jobs::JobStore& store, const jobs::JobSummary& job) try {
    if (job.state != jobs::JobState::Done) return;
    constexpr double bytesInMoment = 10e6, bytesPerJobSecond = 2e6;
    const auto rows = std::make_shared<results::ResultSet>(jobs::openResults(store.dataFolder(), job.id));
    if (double(rows->bytes()) > bytesInMoment + bytesPerJobSecond * job.machineSeconds)
        return printLine("To count the objects: framemill summary " + job.id);
    const Interruption interruption;
    const results::objects::ObjectSet set =
        results::objects::ObjectReader().read(rows, {.stop = interruption.token()});
    if (set.outputs.empty()) return;
    printTotals(set, {}, "Found in '" + set.setup.output + "': ");
    using Kind = results::objects::Caveat::Kind;
    for (const results::objects::Caveat& caveat : set.caveats)
        if (caveat.kind == Kind::UntrackedVideos || caveat.kind == Kind::CrowdedInputs)
            printLine(caveat.text());
} catch (const Error& error) {
    printError(std::string("The objects could not be counted. ") + error.what());
}

/// Only what the user may not expect.
void printMadeBy(const results::MadeBy& madeBy) {
    for (const results::MadeBy::Model& model : madeBy.models)
        if (model.name != model.id) printLine("Model: " + model.name + ", in place of " + model.id + ".");
    if (madeBy.makers.size() < 2) return;
    for (const results::RowMaker& maker : madeBy.makers)
        if (maker.rows() > 0)
            printLine(formatCount(maker.rows(), "row") + " by Framemill " + maker.version +
                      (maker.device.empty() ? "" : " (" + maker.device + ")") + ".");
}

void printFailures(jobs::JobStore& store, const jobs::JobSummary& job) {
    if (job.failed == 0) return;
    printError(formatCount(job.failed, "failure") + ", listed in " +
               results::OutputFolder(job.output).failures().string() + ":");
    int seen = 0;
    store.forEachFailureOf(job.id, [&](const jobs::Failure& failure) {
        if (++seen > mostFailures) return;
        const std::string frame = failure.frame ? fmt::format(", frame {}", *failure.frame) : "";
        printError("  " + failure.path + frame + ": " + failure.message);
    });
    if (seen > mostFailures) printError("  and " + formatCount(seen - mostFailures) + " more");
}

}  // namespace

ProgressDisplay::ProgressDisplay() : m_isTerminal(isatty(STDERR_FILENO) != 0) {}

jobs::RunObserver ProgressDisplay::observer() {
    catchInterruptions();
    return {.progress = [this](const jobs::JobSummary& job) { show(job); },
            .log = [this](const jobs::LogRecord& record) { show(record); },
            .isInterrupted = wasInterrupted};
}

void ProgressDisplay::show(const jobs::JobSummary& job) {
    const Clock::time_point now = Clock::now();
    if (m_samples.empty() || m_samples.back().rows != job.rows)
        m_samples.push_back({now, job.rows, job.progress});
    while (m_samples.size() > 2 && now - m_samples.front().time > 20s) m_samples.pop_front();

    if (m_isTerminal) {
        constexpr size_t barWidth = 20;
        const auto filled = size_t(job.progress * barWidth);
        std::string line = fmt::format("[{:<{}}] {}", std::string(filled, '#'), barWidth, describe(job));
        line.resize(std::min(line.size(), terminalWidth() - 1));
        std::fputs(("\r" + line + "\33[K").c_str(), stderr);
        m_showsBar = true;
    } else if (now - m_lastLine >= 10s) {
        printError(describe(job));
        m_lastLine = now;
    }
}

std::string ProgressDisplay::describe(const jobs::JobSummary& job) const {
    if (job.state == jobs::JobState::Queued) return "queued";
    std::string text = fmt::format("{}%, {}", int(100 * job.progress), formatCount(job.rows, "row"));
    if (job.failed > 0) text += ", " + formatCount(job.failed) + " failed";
    if (job.stage() == "export") return text + ", exporting";
    const Sample &first = m_samples.front(), &last = m_samples.back();
    const double seconds = std::chrono::duration<double>(last.time - first.time).count();
    if (last.rows <= first.rows) return text;
    const double rate = double(last.rows - first.rows) / seconds;
    text += fmt::format(", {:.{}f}/s", rate, rate < 100 ? 1 : 0);
    if (last.progress > first.progress)
        text +=
            ", " + formatDuration(seconds * (1 - last.progress) / (last.progress - first.progress)) + " left";
    return text;
}

void ProgressDisplay::show(const jobs::LogRecord& record) {
    if (record.severity != jobs::Severity::Warning || ++m_warnings > mostWarnings + 1) return;
    eraseBar();
    printError(m_warnings <= mostWarnings ? "Warning: " + record.message
                                          : "Further warnings are in the job's log only.");
}

void ProgressDisplay::eraseBar() {
    if (std::exchange(m_showsBar, false)) std::fputs("\r\33[K", stderr);
}

void printJobSummary(jobs::JobStore& store, const jobs::JobSummary& job) {
    if (job.state != jobs::JobState::Done) printError(job.message);
    std::string state(jobs::nameOf(job.state));
    std::ranges::replace(state, '_', ' ');
    std::string line = fmt::format("Job {} {}: {} from {} in {}", job.id, state, formatCount(job.rows, "row"),
                                   describeInputs(job), formatDuration(job.machineSeconds));
    if (!job.device.empty()) line += " (" + job.device + ")";
    if (job.skipped > 0) line += "; " + formatCount(job.skipped, "other file") + " skipped";
    printLine(line + ".");
    if (const std::string changes = jobs::describe(job.inputChanges); !changes.empty()) printLine(changes);

    const JsonDocument report(jobs::reportOf(store, job), JsonAuthor::Framemill);
    printMadeBy(results::madeByIn(report.root()));
    if (job.videos > 0)
        printObjects(store, job);
    else
        printFindings(job, store.findingsOf(job.id));
    printFailures(store, job);
    const std::filesystem::path results =
        results::OutputFolder(job.output).results(store.settingsOf(job.id).aggregationFormat);
    if (pathExists(results)) printLine("Results: " + results.string());
}

}  // namespace framemill::app
