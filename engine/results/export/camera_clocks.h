#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/errors.h"
#include "engine/media/capture_info.h"
#include "engine/results/clock_setting.h"

namespace framemill::results {

class ExportRun;
struct VideoSurvey;

/// When a video ran, in microseconds by its camera's clock, so that sums are exact.
struct VideoSpan {
    int64_t start = 0;
    int64_t end = 0;
    /// Otherwise it follows the file before it in its folder, and the first starts at 0.
    bool isKnown = false;
    std::optional<int> offsetMinutes;
    /// Why its header, which was needed, could not be read.
    std::optional<InputError> error;
};

/// The one source of the times in exports: what the files say, with the chapters of a recording one after the
/// other, and the clocks set as the request says. A camera is a folder.
class CameraClocks {
public:
    static constexpr int64_t second = 1'000'000;
    /// Clocks in names and headers tell whole seconds, and recorders overlap their files a little.
    static constexpr int64_t slack = 5 * second;

    /// Reads the videos' headers, and the photos of a camera whose start is set. Throws Refusal and Stopped.
    explicit CameraClocks(ExportRun& run);

    /// By input.
    const std::map<std::string, VideoSpan>& videos() const { return m_videos; }
    /// `own` is what the photo says. Throws Refusal.
    std::optional<media::CaptureTime> timeOfPhoto(const std::string& input,
                                                  const std::optional<media::CaptureTime>& own) const;

private:
    struct Clock {
        ClockSetting setting;
        /// The least time of the files that it is for. Known only where it is needed.
        std::optional<int64_t> earliest;
        /// Its start has gone to the first of its videos, of which none tells a time.
        bool isTaken = false;
    };

    void readClocks();
    void placeAsClaimed(const std::vector<std::string>& inputs);
    void setClocks(const std::vector<std::string>& inputs);
    /// The key of the clock for the input itself, or else for the nearest folder above it.
    std::optional<std::string> scopeOf(const std::string& input) const;
    void meet(const std::string& input, int64_t time);
    static int64_t corrected(int64_t time, const Clock& clock);

    ExportRun& m_run;
    /// By file or folder, which is empty for the whole input.
    std::map<std::string, Clock> m_clocks;
    std::map<std::string, VideoSpan> m_videos;
};

/// A row's timestamp.
int64_t microsecondsOf(double timestamp);

/// How long a row's frame was watched, if the next comes after `gap`. Where that is far more than the
/// video's own step, the camera was not recording or frames were lost.
int64_t watchedPartOf(int64_t gap, const VideoSurvey& video);

}  // namespace framemill::results
