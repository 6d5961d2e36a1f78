#include "engine/results/camera_times.h"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <set>
#include <utility>

#include "engine/results/input_header.h"
#include "engine/results/natural_order.h"
#include "engine/results/objects/setup.h"
#include "engine/results/result_row.h"
#include "engine/results/result_set.h"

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

/// How far this computer's clock was ahead of UTC then. Unlike std::chrono, the C library heeds TZ.
int localOffsetMinutesAt(time_t utc) {
    std::tm local{};
    return localtime_r(&utc, &local) ? int(local.tm_gmtoff / 60) : 0;
}

/// What this computer's zone has added to a time in UTC; nothing for any other.
std::optional<int> offsetFromUtcOf(const VideoSpan& span) {
    return span.basis == media::TimeBasis::Utc ? span.offsetMinutes : std::nullopt;
}

/// The recordings of one camera. The chapters of one all claim its start, and need not be neighbours by name.
/// But so do two cameras that a recorder starts together, so a file is moved only into a time that is free.
class Recordings {
public:
    /// For all files, before any is added.
    void expect(int64_t claimed) { m_claims.insert(claimed); }

    /// Gives its start.
    int64_t add(int64_t claimed, int64_t length) {
        const int64_t start = place(claimed);
        const auto later = m_ends.lower_bound(start + length - CameraTimes::slack);
        m_overlap |= later != m_ends.begin() && std::prev(later)->second > start + CameraTimes::slack;
        m_ends[claimed] = std::max(m_ends[claimed], start + length);
        return start;
    }

private:
    int64_t place(int64_t claimed) const {
        const auto same = m_ends.find(claimed);
        if (same == m_ends.end() || m_overlap) return claimed;
        const auto next = m_claims.upper_bound(claimed);
        return next != m_claims.end() && *next < same->second + CameraTimes::slack ? claimed : same->second;
    }

    /// Where each ends so far, by the start that its files claim.
    std::map<int64_t, int64_t> m_ends;
    std::set<int64_t> m_claims;
    bool m_overlap = false;
};

/// Reads only the times that a start needs, and gives whether it could.
bool learnStarts(const ResultSet& results, CameraTimes& times) {
    const CameraTimes::MetInputs met = times.meetAll(results);
    std::vector<CameraTimes::Video> videos;
    try {
        for (const std::string& input : met.videos)
            if (times.needsTimeOf(input))
                videos.push_back(
                    {.input = input, .time = captureOf(results, input, media::MediaKind::Video).time});
    } catch (const InputError&) {
        return false;
    }
    times.placeVideos(std::move(videos));
    return !met.error;
}

}  // namespace

int64_t microsecondsOf(double timestamp) {
    return std::llround(std::clamp(timestamp, 0.0, 1e9) * CameraTimes::second);
}

int64_t watchedPartOf(int64_t gap, const VideoSurvey& video) {
    // A tracker bridges a pause as short as this.
    constexpr int64_t harmlessGap = 2 * CameraTimes::second;
    // Rows that are always farther apart are snapshots, each of which stands for a second.
    constexpr int64_t longestStep = 60 * CameraTimes::second;
    const int64_t step = microsecondsOf(video.shortestStep);
    if (step > longestStep) return std::clamp<int64_t>(gap, 0, CameraTimes::second);
    return gap <= std::max(harmlessGap, step + step / 2) ? std::max<int64_t>(gap, 0) : step;
}

std::string clockScopeNamed(const fs::path& typed, const fs::path& jobInput) {
    fs::path path = typed.lexically_normal();
    if (path.is_absolute() && !jobInput.empty()) path = path.lexically_relative(jobInput);
    if (!path.has_filename()) path = path.parent_path();
    return path == "." ? "" : path.string();
}

std::map<std::string, std::string> checkedClocks(std::map<std::string, std::string> clocks,
                                                 const ResultSet& results) {
    CameraTimes times(clocks, results.input());
    if (!times.hasClocks() || !results.isComplete()) return clocks;
    const bool knowsAllTimes = learnStarts(results, times);
    const CameraTimes stored(objects::readSetup(results.outputFolder()).clocks, results.input());
    // It has met no input, so all of its clocks are idle.
    const std::vector<std::string> storedScopes = stored.idleScopes();
    for (const std::string& scope : times.idleScopes())
        if (std::ranges::count(storedScopes, scope) == 0)
            throw Refusal("A clock is set for '" + scope +
                          "', but no row is of that file or folder. Remove it, and give a path within the "
                          "job's input.");
    for (auto& [typed, setting] : clocks)
        if (const auto shift = times.shiftOfStart(clockScopeNamed(typed, results.input()));
            shift && knowsAllTimes)
            setting = shiftText(*shift);
    return clocks;
}

void VideoSurvey::add(int64_t frame, double timestamp) {
    const double step = timestamp - last;
    const bool isShortest = step > 0 && (shortestStep == 0 || step < shortestStep);
    *this = {last, timestamp, frame, isShortest ? step : shortestStep};
}

CameraTimes::CameraTimes(const std::map<std::string, std::string>& clocks, const fs::path& jobInput) {
    for (const auto& [path, text] : clocks)
        m_clocks[clockScopeNamed(path, jobInput)] = {parseClockSetting(text)};
}

bool CameraTimes::needsTimeOf(const std::string& input) const {
    const std::optional<std::string> scope = scopeOf(input);
    return scope && m_clocks.at(*scope).setting.isStart;
}

void CameraTimes::meet(const std::string& input, std::optional<int64_t> photoSeconds) {
    if (m_clocks.empty()) return;
    for (std::string scope = input; !scope.empty(); scope = folderAbove(scope))
        if (const auto clock = m_clocks.find(scope); clock != m_clocks.end()) clock->second.isMet = true;
    if (photoSeconds) offerAsEarliest(input, *photoSeconds * second);
}

CameraTimes::MetInputs CameraTimes::meetAll(const ResultSet& results, const std::stop_token& stop) {
    MetInputs met;
    RowParser parser;
    std::string last;
    const auto visit = [&](RowPlace, std::string_view line) {
        const ResultRow row = parser.parse(rowAlone(line));
        if (std::exchange(last, row.input) == row.input) return;
        if (row.frame) met.videos.push_back(row.input);
        std::optional<media::CaptureTime> time;
        try {
            if (!row.frame && needsTimeOf(row.input)) time = captureOf(results, row.input, row.kind()).time;
        } catch (const InputError& error) {
            if (!met.error) met.error = error;
        }
        meet(row.input, time ? std::optional(time->seconds) : std::nullopt);
    };
    results.forEachLine(visit, 0, stop);
    return met;
}

std::vector<std::string> CameraTimes::idleScopes() const {
    std::vector<std::string> scopes;
    for (const auto& [scope, clock] : m_clocks)
        if (!scope.empty() && !clock.isMet) scopes.push_back(scope);
    return scopes;
}

bool CameraTimes::placeVideos(std::vector<Video> videos) {
    std::map<std::pair<std::string, std::string>, Video> byName;
    for (Video& video : videos) {
        std::pair key(naturalKeyOf(video.input), video.input);
        byName.emplace(std::move(key), std::move(video));
    }
    videos.clear();
    for (auto& [key, video] : byName) videos.push_back(std::move(video));
    const bool hasChapters = placeAsClaimed(videos);
    setClocks(videos);
    return hasChapters;
}

bool CameraTimes::placeAsClaimed(const std::vector<Video>& videos) {
    std::map<std::string, Recordings> cameras;
    for (const Video& video : videos)
        if (video.time) cameras[folderAbove(video.input)].expect(video.time->seconds * second);
    bool hasChapters = false;
    for (const Video& video : videos) {
        VideoSpan& span = m_videos[video.input];
        span.error = video.error;
        if (!video.time) continue;
        const int64_t claimed = video.time->seconds * second;
        span.start = cameras[folderAbove(video.input)].add(claimed, lengthOf(video.survey));
        hasChapters |= span.start != claimed;
        span.isKnown = true;
        span.offsetMinutes = video.time->offsetMinutes;
        span.basis = video.time->basis;
        if (span.basis == media::TimeBasis::Utc) {
            span.offsetMinutes = localOffsetMinutesAt(span.start / second);
            span.start += int64_t{*span.offsetMinutes} * 60 * second;
        }
        offerAsEarliest(video.input, span.start, offsetFromUtcOf(span));
    }
    return hasChapters;
}

void CameraTimes::setClocks(const std::vector<Video>& videos) {
    struct Latest {
        int64_t end = 0;
        /// It comes from a start that the user gave for videos without a time.
        bool isSet = false;
    };
    std::map<std::string, Latest> cameras;
    for (const Video& video : videos) {
        VideoSpan& span = m_videos.at(video.input);
        const std::optional<std::string> scope = scopeOf(video.input);
        Clock* clock = scope ? &m_clocks.at(*scope) : nullptr;
        Latest& latest = cameras[folderAbove(video.input)];
        if (span.isKnown) {
            if (clock && clock->setting.isFromUtc)
                span.start -= int64_t{offsetFromUtcOf(span).value_or(0)} * 60 * second;
            if (clock) span = {.start = corrected(span.start, *clock), .isKnown = true};
            latest.isSet = false;
        } else {
            if (clock && clock->setting.isStart && !clock->earliest && !std::exchange(clock->isTaken, true))
                latest = {clock->setting.seconds * second, true};
            span.start = latest.end;
            span.isKnown = latest.isSet;
        }
        latest.end = span.end = span.start + lengthOf(video.survey);
    }
}

std::optional<ClockSetting> CameraTimes::shiftOfStart(const std::string& scope) const {
    const Clock& clock = m_clocks.at(scope);
    if (!clock.setting.isStart || !clock.earliest || (clock.hasUtcTimes && clock.hasOtherTimes))
        return std::nullopt;
    const int64_t stored = *clock.earliest / second - int64_t{clock.earliestOffsetMinutes} * 60;
    return ClockSetting{.seconds = clock.setting.seconds - stored, .isFromUtc = clock.hasUtcTimes};
}

std::optional<media::CaptureTime> CameraTimes::timeOfPhoto(
    const std::string& input, const std::optional<media::CaptureTime>& own) const {
    const std::optional<std::string> scope = scopeOf(input);
    if (!scope) return own;
    const Clock& clock = m_clocks.at(*scope);
    if (own) return media::CaptureTime{corrected(own->seconds * second, clock) / second};
    if (clock.setting.isStart && *scope == input) return media::CaptureTime{clock.setting.seconds};
    return std::nullopt;
}

std::optional<std::string> CameraTimes::scopeOf(const std::string& input) const {
    if (m_clocks.empty()) return std::nullopt;
    for (std::string scope = input;; scope = folderAbove(scope)) {
        if (m_clocks.contains(scope)) return scope;
        if (scope.empty()) return std::nullopt;
    }
}

void CameraTimes::offerAsEarliest(const std::string& input, int64_t time, std::optional<int> offsetMinutes) {
    const std::optional<std::string> scope = scopeOf(input);
    if (!scope) return;
    Clock& clock = m_clocks.at(*scope);
    (offsetMinutes ? clock.hasUtcTimes : clock.hasOtherTimes) = true;
    if (clock.earliest && *clock.earliest <= time) return;
    clock.earliest = time;
    clock.earliestOffsetMinutes = offsetMinutes.value_or(0);
}

int64_t CameraTimes::corrected(int64_t time, const Clock& clock) {
    constexpr int64_t year = int64_t{365} * 86400 * second;
    time += clock.setting.seconds * second - (clock.setting.isStart ? clock.earliest.value_or(time) : 0);
    if (time < year)
        throw Refusal("A clock is set so far back that a time falls before 1971. Check the shift.");
    return time;
}

}  // namespace framemill::results
