#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/base/errors.h"
#include "engine/media/capture_info.h"
#include "engine/results/clock_setting.h"

namespace framemill::results {

class ResultSet;

/// Both timestamps begin as that of the first row.
struct VideoSurvey {
    /// The timestamps of its last two rows, in seconds; the same if it has one.
    double beforeLast = 0;
    double last = 0;
    int64_t lastFrame = 0;
    /// The least time between two of its rows; 0 if it has one.
    double shortestStep = 0;

    void add(int64_t frame, double timestamp);
};

/// When a video ran, in microseconds by its camera's clock, so that sums are exact.
struct VideoSpan {
    int64_t start = 0;
    int64_t end = 0;
    /// Otherwise it follows the file before it in its folder, and the first starts at 0.
    bool isKnown = false;
    std::optional<int> offsetMinutes;
    /// Of what its file says, unless the user has set its clock.
    media::TimeBasis basis = media::TimeBasis::Camera;
    /// Why its header, which was needed, could not be read.
    std::optional<InputError> error;
};

/// The one source of the times in the summary and in exports: what the files say, with the chapters of a
/// recording one after the other, UTC brought into this computer's zone, and the clocks set as the user says.
/// A camera is a folder. Everything throws Refusal.
class CameraTimes {
public:
    static constexpr int64_t second = 1'000'000;
    /// Clocks in names and headers tell whole seconds, and recorders overlap their files a little.
    static constexpr int64_t slack = 5 * second;

    struct Video {
        std::string input;
        VideoSurvey survey;
        /// What its name or its header says.
        std::optional<media::CaptureTime> time;
        std::optional<InputError> error;
    };

    struct MetInputs {
        std::vector<std::string> videos;
        /// Of the first photo whose time was needed and could not be read.
        std::optional<InputError> error;
    };

    /// `clocks` are as objects::Setup has them.
    CameraTimes(const std::map<std::string, std::string>& clocks, const std::filesystem::path& jobInput);

    // First tell it of all inputs, then place the videos, and then ask.

    bool hasClocks() const { return !m_clocks.empty(); }
    bool hasClockFor(const std::string& input) const { return scopeOf(input).has_value(); }
    /// Whether its camera's start is set, which is that of the earliest file.
    bool needsTimeOf(const std::string& input) const;
    /// `photoSeconds` is what a photo says, if that is needed.
    void meet(const std::string& input, std::optional<int64_t> photoSeconds = {});
    /// Meets the inputs of all rows, and reads only the times of photos that a start needs.
    MetInputs meetAll(const ResultSet& results, const std::stop_token& stop = {});
    /// The files and folders that have a clock, and none of the inputs that were met.
    std::vector<std::string> idleScopes() const;
    /// Gives whether some were taken for chapters of one recording.
    bool placeVideos(std::vector<Video> videos);

    /// What a start that the user has given adds to the files' own times. Nothing if they have none, or
    /// if only some are in UTC.
    std::optional<ClockSetting> shiftOfStart(const std::string& scope) const;
    /// By input.
    const std::map<std::string, VideoSpan>& videos() const { return m_videos; }
    /// `own` is what the photo says.
    std::optional<media::CaptureTime> timeOfPhoto(const std::string& input,
                                                  const std::optional<media::CaptureTime>& own) const;

private:
    struct Clock {
        ClockSetting setting;
        /// The least time of the files that it is for. Known only where it is needed.
        std::optional<int64_t> earliest;
        /// How far this computer's zone has put that ahead of UTC.
        int earliestOffsetMinutes = 0;
        bool hasUtcTimes = false;
        bool hasOtherTimes = false;
        /// Its start has gone to the first of its videos, of which none tells a time.
        bool isTaken = false;
        bool isMet = false;
    };

    bool placeAsClaimed(const std::vector<Video>& videos);
    void setClocks(const std::vector<Video>& videos);
    /// The key of the clock for the input itself, or else for the nearest folder above it.
    std::optional<std::string> scopeOf(const std::string& input) const;
    /// `offsetMinutes` is given for a time that was in UTC.
    void offerAsEarliest(const std::string& input, int64_t time, std::optional<int> offsetMinutes = {});
    static int64_t corrected(int64_t time, const Clock& clock);

    /// By file or folder, which is empty for the whole input.
    std::map<std::string, Clock> m_clocks;
    std::map<std::string, VideoSpan> m_videos;
};

/// A clock's file or folder as rows name it, however the user has; "" for the whole input.
std::string clockScopeNamed(const std::filesystem::path& typed, const std::filesystem::path& jobInput = {});
/// For before they are stored. A start becomes the shift that it amounts to, or files that are added later
/// would move all times. Reads all rows of a complete job. Throws Refusal and StorageError.
std::map<std::string, std::string> checkedClocks(std::map<std::string, std::string> clocks,
                                                 const ResultSet& results);

/// A row's timestamp.
int64_t microsecondsOf(double timestamp);

/// How long a row's frame was watched, if the next comes after `gap`. Where that is far more than the
/// video's own step, the camera was not recording or frames were lost.
int64_t watchedPartOf(int64_t gap, const VideoSurvey& video);

}  // namespace framemill::results
