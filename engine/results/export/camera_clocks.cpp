#include "engine/results/export/camera_clocks.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "engine/base/text.h"
#include "engine/results/export/export_run.h"
#include "engine/results/natural_order.h"

namespace fs = std::filesystem;

namespace framemill::results {
namespace {

/// Its last frame lasts as long as the one before.
int64_t lengthOf(const VideoSurvey& video) {
    const int64_t last = microsecondsOf(video.last);
    return last + watchedPartOf(last - microsecondsOf(video.beforeLast), video);
}

std::string folderAbove(const std::string& input) {
    const size_t slash = input.rfind('/');
    return slash == std::string::npos ? "" : input.substr(0, slash);
}

/// As rows name it, however the user has.
std::string scopeNamed(const fs::path& typed, const fs::path& jobInput) {
    fs::path path = typed.lexically_normal();
    if (path.is_absolute() && !jobInput.empty()) path = path.lexically_relative(jobInput);
    if (!path.has_filename()) path = path.parent_path();
    return path == "." ? "" : path.string();
}

/// The recordings of one camera. The chapters of one all claim its start, and need not be neighbours by name.
/// But so do two cameras that a recorder starts together, so a file is moved only into a time that is free.
class Recordings {
public:
    /// Gives its start.
    int64_t add(int64_t claimed, int64_t length) {
        const int64_t start = place(claimed);
        const auto later = m_ends.lower_bound(start + length - CameraClocks::slack);
        m_overlap |= later != m_ends.begin() && std::prev(later)->second > start + CameraClocks::slack;
        m_ends[claimed] = std::max(m_ends[claimed], start + length);
        return start;
    }

private:
    int64_t place(int64_t claimed) const {
        const auto same = m_ends.find(claimed);
        if (same == m_ends.end() || m_overlap) return claimed;
        const auto next = std::next(same);
        return next != m_ends.end() && next->first < same->second + CameraClocks::slack ? claimed
                                                                                        : same->second;
    }

    /// Where each ends so far, by the start that its files claim.
    std::map<int64_t, int64_t> m_ends;
    bool m_overlap = false;
};

}  // namespace

int64_t microsecondsOf(double timestamp) {
    return std::llround(std::clamp(timestamp, 0.0, 1e9) * CameraClocks::second);
}

int64_t watchedPartOf(int64_t gap, const VideoSurvey& video) {
    // A tracker bridges a pause as short as this.
    constexpr int64_t harmlessGap = 2 * CameraClocks::second;
    // Rows that are always farther apart are snapshots, each of which stands for a second.
    constexpr int64_t longestStep = 60 * CameraClocks::second;
    const int64_t step = microsecondsOf(video.shortestStep);
    if (step > longestStep) return std::clamp<int64_t>(gap, 0, CameraClocks::second);
    return gap <= std::max(harmlessGap, step + step / 2) ? std::max<int64_t>(gap, 0) : step;
}

CameraClocks::CameraClocks(ExportRun& run) : m_run(run) {
    std::set<std::pair<std::string, std::string>> inOrder;
    for (const auto& [input, video] : run.survey().videos) inOrder.emplace(naturalKeyOf(input), input);
    std::vector<std::string> inputs;
    inputs.reserve(inOrder.size());
    for (const auto& [key, input] : inOrder) inputs.push_back(input);
    readClocks();
    placeAsClaimed(inputs);
    setClocks(inputs);
}

void CameraClocks::readClocks() {
    for (const auto& [path, text] : m_run.request().clocks)
        m_clocks[scopeNamed(path, m_run.results().input())] = {parseClockSetting(text)};
    if (m_clocks.empty()) return;
    std::set<std::string> unmet;
    for (const auto& [scope, clock] : m_clocks)
        if (!scope.empty()) unmet.insert(scope);
    RowReader rows(m_run.results());
    const auto visit = [&](RowPlace, std::string_view line) {
        const ResultRow row = rows.read(line);
        for (std::string scope = row.input; !scope.empty(); scope = folderAbove(scope)) unmet.erase(scope);
        const std::optional<std::string> scope = scopeOf(row.input);
        if (row.frame || !scope || !m_clocks.at(*scope).setting.isStart) return;
        try {
            if (const auto time =
                    media::readCaptureInfo(m_run.fileOf(row.input), media::MediaKind::Image).time)
                meet(row.input, time->seconds * second);
        } catch (const InputError& error) {
            throw Refusal(
                std::string("A camera's start is that of its earliest file, so all must be readable. ") +
                error.what());
        }
    };
    m_run.results().forEachLine(visit, 0, m_run.stop());
    if (!unmet.empty())
        throw Refusal("A clock is set for '" + *unmet.begin() +
                      "', but no row is of that file or folder. Give its path within the job's input.");
}

void CameraClocks::placeAsClaimed(const std::vector<std::string>& inputs) {
    std::map<std::string, Recordings> cameras;
    for (const std::string& input : inputs) {
        if (m_run.stop().stop_requested()) throw Stopped();
        VideoSpan& span = m_videos[input];
        std::optional<media::CaptureTime> time = media::findDateAndTime(fs::path(input).stem().native());
        try {
            if (!time) time = media::readCaptureInfo(m_run.fileOf(input), media::MediaKind::Video).time;
        } catch (const InputError& error) {
            span.error = error;
        }
        if (!time) continue;
        const int64_t claimed = time->seconds * second;
        span.start = cameras[folderAbove(input)].add(claimed, lengthOf(m_run.survey().videos.at(input)));
        span.isKnown = true;
        span.offsetMinutes = time->offsetMinutes;
        meet(input, span.start);
        if (span.start != claimed)
            m_run.note(
                "Some videos in one folder have the same start, and were taken for parts of one recording, "
                "one after the other. If they are different cameras', give each camera a folder of its own.");
    }
}

void CameraClocks::setClocks(const std::vector<std::string>& inputs) {
    struct Latest {
        int64_t end = 0;
        /// It comes from a start that the user gave for videos without a time.
        bool isSet = false;
    };
    std::map<std::string, Latest> cameras;
    for (const std::string& input : inputs) {
        VideoSpan& span = m_videos.at(input);
        const std::optional<std::string> scope = scopeOf(input);
        Clock* clock = scope ? &m_clocks.at(*scope) : nullptr;
        Latest& latest = cameras[folderAbove(input)];
        if (span.isKnown) {
            if (clock) span = {.start = corrected(span.start, *clock), .isKnown = true};
            latest.isSet = false;
        } else {
            if (clock && clock->setting.isStart && !clock->earliest && !std::exchange(clock->isTaken, true))
                latest = {clock->setting.seconds * second, true};
            span.start = latest.end;
            span.isKnown = latest.isSet;
        }
        latest.end = span.end = span.start + lengthOf(m_run.survey().videos.at(input));
        if (span.offsetMinutes == 0)
            m_run.note(
                "Times from the videos' headers are in UTC, if the camera's clock was right. For local time, "
                "set the camera's clock, as in --clock +9h.");
    }
}

std::optional<media::CaptureTime> CameraClocks::timeOfPhoto(
    const std::string& input, const std::optional<media::CaptureTime>& own) const {
    const std::optional<std::string> scope = scopeOf(input);
    if (!scope) return own;
    const Clock& clock = m_clocks.at(*scope);
    if (own) return media::CaptureTime{corrected(own->seconds * second, clock) / second};
    if (clock.setting.isStart && *scope == input) return media::CaptureTime{clock.setting.seconds};
    return std::nullopt;
}

std::optional<std::string> CameraClocks::scopeOf(const std::string& input) const {
    for (std::string scope = input;; scope = folderAbove(scope)) {
        if (m_clocks.contains(scope)) return scope;
        if (scope.empty()) return std::nullopt;
    }
}

void CameraClocks::meet(const std::string& input, int64_t time) {
    const std::optional<std::string> scope = scopeOf(input);
    if (!scope) return;
    std::optional<int64_t>& earliest = m_clocks.at(*scope).earliest;
    earliest = std::min(earliest.value_or(time), time);
}

int64_t CameraClocks::corrected(int64_t time, const Clock& clock) {
    constexpr int64_t year = int64_t{365} * 86400 * second;
    time += clock.setting.seconds * second - (clock.setting.isStart ? clock.earliest.value_or(time) : 0);
    if (time < year)
        throw Refusal("A clock is set so far back that a time falls before 1971. Check the shift.");
    return time;
}

}  // namespace framemill::results
