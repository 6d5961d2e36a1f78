#include "engine/jobs/pipeline/saved_video.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/os/file.h"
#include "engine/jobs/pipeline/video_encoders.h"
#include "engine/jobs/prepared_job.h"
#include "engine/results/output_folder.h"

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

struct WaitingSegment {
    fs::path file;
    media::VideoFormat format;
    std::vector<media::VideoPicture> pictures;

    void write(media::MediaHardware* gpu) {
        media::writeVideoSegment(file, format, std::move(pictures), gpu);
        syncFile(file);
        syncFolder(file.parent_path());
    }
};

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
    DrawnPictures pictures;
    for (const auto& [name, column] : outputs) {
        const Value& value = item.columns[column].front();
        std::optional<media::VideoPicture>& picture = pictures.emplace_back();
        if (!value.isNull()) picture.emplace(value.asImage(), timestamp);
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

void SavedVideos::describeSource(const media::VideoInfo& source) {
    m_source = source;
    if (m_settings.maxVideoFps > 0) m_source.fps = std::min(source.fps, m_settings.maxVideoFps);
}

int64_t SavedVideos::framesInPieceFrom(int64_t firstFrame) const {
    const int64_t frameBytes = std::max<int64_t>(std::ssize(m_tracks) * m_source.size.area() * 3 / 2, 1);
    // The first ones are short, so that even a brief run gains ground.
    return std::clamp<int64_t>(firstFrame, 1, std::clamp<int64_t>(segmentBytes / frameBytes, 12, 128));
}

void SavedVideos::add(const DrawnPictures& pictures) {
    for (size_t i = 0; i < pictures.size(); ++i)
        if (pictures[i]) m_tracks[i].pictures.push_back(*pictures[i]);
}

std::future<void> SavedVideos::encode(const Piece& piece, VideoEncoders& encoders) {
    std::vector<WaitingSegment> segments;
    for (Track& track : m_tracks) {
        if (track.pictures.empty()) continue;
        if (!track.size) track.size = track.pictures.front().size();
        if (!pathExists(m_settings.output)) throwStorageError("write", m_settings.output);
        createFolders(track.segments);
        segments.push_back({segmentFrom(track.segments, piece.firstFrame),
                            {*track.size, m_source.fps, m_source.pixelAspect},
                            std::exchange(track.pictures, {})});
    }
    if (segments.empty()) return {};
    return encoders.start([segments = std::move(segments)](media::MediaHardware* gpu) mutable {
        for (WaitingSegment& segment : segments) segment.write(gpu);
    });
}

void SavedVideos::finish(Piece& last) {
    for (const Track& track : m_tracks) {
        const fs::path relative = track.video.lexically_relative(m_settings.output);
        results::OutputFolder(m_settings.output).recordSaved(relative);
        join(track.segments, track.video);
        if (pathExists(track.video)) last.savedFiles.push_back(relative);
    }
}

}  // namespace framemill::jobs
