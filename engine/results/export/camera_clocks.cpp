#include "engine/results/export/camera_clocks.h"

#include <algorithm>

#include "engine/results/export/export_run.h"
#include "engine/results/objects/setup.h"

namespace framemill::results {
namespace {

std::vector<CameraTimes::Video> readVideoTimes(const ExportRun& run) {
    std::vector<CameraTimes::Video> videos;
    for (const auto& [input, survey] : run.survey().videos) {
        if (run.stop().stop_requested()) throw Stopped();
        CameraTimes::Video video{input, survey,
                                 media::findDateAndTime(std::filesystem::path(input).stem().native())};
        try {
            if (!video.time)
                video.time = media::readCaptureInfo(run.fileOf(input), media::MediaKind::Video).time;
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
    if (std::ranges::any_of(videos(), [](const auto& entry) { return entry.second.offsetMinutes == 0; }))
        run.note(
            "Times from the videos' headers are in UTC, if the camera's clock was right. For local time, "
            "set the camera's clock, as in `framemill counting OUT --clock +9h`.");
}

void CameraClocks::meetInputs(ExportRun& run) {
    RowReader rows(run.results());
    const auto visit = [&](RowPlace, std::string_view line) {
        const ResultRow row = rows.read(line);
        if (row.frame || !needsTimeOf(row.input)) return meet(row.input);
        try {
            const auto time = media::readCaptureInfo(run.fileOf(row.input), media::MediaKind::Image).time;
            meet(row.input, time ? std::optional(time->seconds) : std::nullopt);
        } catch (const InputError& error) {
            throw Refusal(
                std::string("A camera's start is that of its earliest file, so all must be readable. ") +
                error.what());
        }
    };
    run.results().forEachLine(visit, 0, run.stop());
    if (run.results().isComplete()) requireClocksAreMet();
}

}  // namespace framemill::results
