#pragma once

// `--save-video`: each image output of a video becomes one MP4. Every piece of the video is encoded as a
// closed segment before it is recorded, so a stopped job loses none, and the last piece joins them.

#include <filesystem>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include "engine/jobs/checkpoint.h"
#include "engine/jobs/job_settings.h"
#include "engine/media/video_probe.h"
#include "engine/media/video_writer.h"
#include "engine/workflow/work_item.h"

namespace framemill::jobs {

class VideoEncoders;

/// A segment's pictures wait in memory for an encoder, and take about this much.
constexpr int64_t segmentBytes = 100'000'000;

/// A frame of each of the videoOutputs(), ready to be encoded. Empty where a step skipped the frame.
using DrawnPictures = std::vector<std::optional<media::VideoPicture>>;

DrawnPictures drawVideoPictures(const Named<int>& outputs, const WorkItem& item, double timestamp);

/// Makes the segments of `input` in the output folder `to` those of `from`, from frame `first` up to `end`,
/// and drops any later ones. Throws StorageError.
void copyVideoSegments(const std::string& input, int64_t first, int64_t end,
                       const std::filesystem::path& from, const std::filesystem::path& to);

/// The videos that are made from one input. For one thread at a time. Throws StorageError and OutOfMemory.
class SavedVideos {
public:
    /// Discards the segments that were written from the input's next frame on, and never recorded.
    SavedVideos(const Workflow& workflow, const JobSettings& settings, const PendingInput& input);

    /// Call it before the first frame.
    void describeSource(const media::VideoInfo& source);
    /// How many frames a piece takes that starts there. Each is a file that starts with a key frame, so they
    /// are cut by counting and not by the clock, and every run encodes the same bytes.
    int64_t framesInPieceFrom(int64_t firstFrame) const;

    void add(const DrawnPictures& pictures);
    /// Begins to put the frames since the last call safely on disk. Not valid if there are none. Throws
    /// Stopped.
    std::future<void> encode(const Piece& piece, VideoEncoders& encoders);
    /// Once all pieces are on disk: makes the whole videos, and lists them in the last piece.
    void finish(Piece& last);

private:
    struct Track {
        std::filesystem::path segments;
        std::filesystem::path video;
        /// That of the first frame ever written; later frames are scaled to it.
        std::optional<Size> size;
        std::vector<media::VideoPicture> pictures;
    };

    const JobSettings& m_settings;
    media::VideoInfo m_source;
    std::vector<Track> m_tracks;
};

}  // namespace framemill::jobs
