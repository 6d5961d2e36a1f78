#include "engine/jobs/job.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

#include "engine/base/units.h"

namespace framemill::jobs {
namespace {

constexpr std::array<std::string_view, 9> stateNames{
    "queued", "running", "pausing", "paused", "interrupted", "done", "failed", "timed_out", "aborted"};

}  // namespace

std::string_view nameOf(JobState state) {
    return stateNames.at(size_t(state));
}

JobState jobStateNamed(std::string_view name) {
    const auto found = std::ranges::find(stateNames, name);
    return found == stateNames.end() ? JobState::Failed : JobState(found - stateNames.begin());
}

bool isActive(JobState state) {
    return state == JobState::Queued || state == JobState::Running || state == JobState::Pausing;
}

std::string describe(const InputChanges& changes) {
    std::string text;
    const auto add = [&](int64_t count, const std::string& what) {
        if (count > 0)
            text += (text.empty() ? "Since the last run: " : ", ") + formatCount(count, "file") + what;
    };
    add(changes.added, " added");
    add(changes.moved, " moved or renamed");
    add(changes.replaced, " replaced (old rows are set aside)");
    add(changes.missing, " missing (rows are kept)");
    return text.empty() ? text : text + '.';
}

std::string_view JobSummary::stage() const {
    if (exportStarted != 0) return "export";
    return processingStarted != 0 ? "processing" : "";
}

int exitStatusOf(const JobSummary& job) {
    if (job.state == JobState::Done) return job.failed > 0 ? 3 : 0;
    return job.state == JobState::Failed ? 1 : 4;
}

std::optional<double> secondsLeft(const JobSummary& job) {
    if (job.progress <= 0 || job.machineSeconds <= 0) return std::nullopt;
    return job.machineSeconds * (1 - job.progress) / job.progress;
}

std::optional<double> timeoutToFinish(const JobSummary& job) {
    const std::optional<double> left = secondsLeft(job);
    return left ? std::optional(std::ceil(2 * *left)) : std::nullopt;
}

std::string_view nameOf(Severity severity) {
    constexpr std::array<std::string_view, 3> names{"info", "warning", "error"};
    return names.at(size_t(severity));
}

int64_t timeOfDay() {
    using namespace std::chrono;
    return duration_cast<microseconds>(system_clock::now().time_since_epoch()).count();
}

}  // namespace framemill::jobs
