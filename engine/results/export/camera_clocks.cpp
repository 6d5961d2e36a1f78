#include "engine/results/export/camera_clocks.h"

#include <algorithm>
#include <ranges>

#include "engine/results/export/export_run.h"
#include "engine/results/input_header.h"
#include "engine/results/objects/objects.h"

namespace framemill::results {
namespace {

std::vector<CameraTimes::Video> readVideoTimes(const ExportRun& run) {
    std::vector<CameraTimes::Video> videos;
    for (const auto& [input, survey] : run.survey().videos) {
        if (run.stop().stop_requested()) throw Stopped();
        CameraTimes::Video video{input, survey, media::timeInVideoName(input)};
        try {
            if (!video.time) video.time = captureOf(run.results(), input, media::MediaKind::Video).time;
        } catch (const InputError& error) {
            video.error = error;
        }
        videos.push_back(std::move(video));
    }
    return videos;
}

}  // namespace

CameraClocks::CameraClocks(ExportRun& run)
    : CameraTimes(objects::readSetup(run.results().outputFolder()).clocks, run.results().input()) {
    if (hasClocks()) meetInputs(run);
    if (placeVideos(readVideoTimes(run)))
        run.note(
            "Some videos in one folder have the same start, and were taken for parts of one recording, "
            "one after the other. If they are different cameras', give each camera a folder of its own.");
    using Kind = objects::Caveat::Kind;
    for (const auto& [basis, kind] : {std::pair(media::TimeBasis::Utc, Kind::TimesFromUtc),
                                      std::pair(media::TimeBasis::Unknown, Kind::TimesWithoutZone)})
        if (const int64_t count = std::ranges::count(videos() | std::views::values, basis, &VideoSpan::basis))
            run.note(objects::Caveat{kind, count}.text());
}

void CameraClocks::meetInputs(ExportRun& run) {
    if (const std::optional<InputError> error = meetAll(run.results(), run.stop()).error)
        throw Refusal(std::string("Setting a camera's start needs its earliest file, so all of its files "
                                  "must be readable. ") +
                      error->what());
    if (const std::vector<std::string> idle = idleScopes(); !idle.empty() && run.results().isComplete())
        run.note(objects::Caveat::ofIdleClocks(idle).text());
}

}  // namespace framemill::results
