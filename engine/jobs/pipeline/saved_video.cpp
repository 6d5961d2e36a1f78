#include "engine/jobs/pipeline/saved_video.h"

#include <algorithm>

#include <fmt/format.h>
#include <opencv2/core/mat.hpp>

#include "engine/base/os/file.h"
#include "engine/jobs/prepared_job.h"
#include "engine/media/video_probe.h"
#include "engine/media/video_writer.h"
#include "engine/results/output_folder.h"
#include "engine/vision/pixels.h"

namespace fs = std::filesystem;

namespace framemill::jobs {
namespace {

/// The names sort as the frames do.
fs::path segmentFrom(const fs::path& folder, int64_t firstFrame) {
    return folder / fmt::format("{:012}.segment", firstFrame);
}

std::vector<fs::path> segmentsIn(const fs::path& folder) {
    std::vector<fs::path> segments;
    if (!pathExists(folder)) return segments;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder))
        if (entry.path().extension() == ".segment") segments.push_back(entry.path());
    std::ranges::sort(segments);
    return segments;
}

void syncFile(const fs::path& file) {
    File(file, File::Mode::Update).sync();
}

void join(const fs::path& folder, const fs::path& video) {
    const std::vector<fs::path> segments = segmentsIn(folder);
    if (segments.empty()) return removePath(video);
    const fs::path joined = folder / "joined.mp4";
    media::joinVideoSegments(segments, joined);
    syncFile(joined);
    createFolders(video.parent_path());
    moveFile(joined, video);
}

}  // namespace

DrawnPictures drawVideoPictures(const Named<int>& outputs, const WorkItem& item, double timestamp) {
    DrawnPictures pictures{timestamp};
    for (const auto& [name, column] : outputs) {
        const Value& value = item.columns[column].front();
        std::optional<Image>& picture = pictures.images.emplace_back();
        if (!value.isNull()) picture = value.asImage().withPixels(hostPixels(value.asImage().readBgr()));
    }
    return pictures;
}

void copyVideoSegments(const std::string& input, int64_t first, int64_t end, const fs::path& from,
                       const fs::path& to) {
    const fs::path tracks = results::OutputFolder(from).videoSegments(input);
    if (!pathExists(tracks)) return;
    for (const fs::directory_entry& track : fs::directory_iterator(tracks)) {
        const fs::path target = results::OutputFolder(to).videoSegments(input) / track.path().filename();
        for (const fs::path& segment : segmentsIn(target))
            if (segment >= segmentFrom(target, first)) removePath(segment);
        for (const fs::path& segment : segmentsIn(track))
            if (segment >= segmentFrom(track, first) && segment < segmentFrom(track, end))
                linkOrCopy(segment, target / segment.filename());
    }
}

SavedVideos::SavedVideos(const Workflow& workflow, const JobSettings& settings, const PendingInput& input)
    : m_settings(settings) {
    const results::OutputFolder output(settings.output);
    for (const auto& [name, column] : videoOutputs(workflow, settings)) {
        Track track{output.videoSegments(input.path) / std::to_string(m_tracks.size()),
                    output.path() / (results::savedOutputStem(input.path, name) + ".mp4")};
        for (const fs::path& segment : segmentsIn(track.segments)) {
            if (segment >= segmentFrom(track.segments, input.nextFrame))
                removePath(segment);
            else if (!track.size)
                track.size = media::probeVideo(segment).size;
        }
        m_tracks.push_back(std::move(track));
    }
}

SavedVideos::~SavedVideos() = default;

void SavedVideos::setSourceFps(double fps) {
    m_fps = m_settings.maxVideoFps > 0 ? std::min(fps, m_settings.maxVideoFps) : fps;
}

void SavedVideos::add(const Piece& piece, const DrawnPictures& pictures) {
    for (size_t i = 0; i < pictures.images.size(); ++i) {
        if (!pictures.images[i]) continue;
        Track& track = m_tracks[i];
        if (!track.size) track.size = pictures.images[i]->size();
        if (!track.writer) {
            if (!pathExists(m_settings.output)) throwStorageError("write to", m_settings.output);
            createFolders(track.segments);
            track.writer = std::make_unique<media::VideoSegmentWriter>(
                segmentFrom(track.segments, piece.firstFrame), *track.size, m_fps);
        }
        track.writer->write(*pictures.images[i], pictures.timestamp);
    }
}

void SavedVideos::endPiece(Piece& piece) {
    for (Track& track : m_tracks) {
        if (track.writer) {
            std::exchange(track.writer, nullptr)->close();
            syncFile(segmentFrom(track.segments, piece.firstFrame));
            syncFolder(track.segments);
        }
        if (!piece.isLast) continue;
        const fs::path relative = track.video.lexically_relative(m_settings.output);
        results::OutputFolder(m_settings.output).recordSaved(relative);
        join(track.segments, track.video);
        if (pathExists(track.video)) piece.savedFiles.push_back(relative);
    }
}

}  // namespace framemill::jobs
