#pragma once

// `--save-video`: each image output of a video becomes one MP4. Every piece of the video is encoded as a
// closed segment before it is recorded, so a stopped job loses none, and the last piece joins them.

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/jobs/checkpoint.h"
#include "engine/jobs/job_settings.h"
#include "engine/workflow/work_item.h"

namespace framemill::media {
class VideoSegmentWriter;
}

namespace framemill::jobs {

/// A frame of each of the videoOutputs(), drawn and in host memory. Empty where a step skipped the frame.
struct DrawnPictures {
    double timestamp = 0;
    std::vector<std::optional<Image>> images;
};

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
    ~SavedVideos();

    /// Of the source, before sub-sampling. Set it before the first frame.
    void setSourceFps(double fps);
    /// `piece` is the one that the frame belongs to.
    void add(const Piece& piece, const DrawnPictures& pictures);
    /// Puts the piece safely on disk, and after the last one the whole videos, which it then lists.
    void endPiece(Piece& piece);

private:
    struct Track {
        std::filesystem::path segments;
        std::filesystem::path video;
        /// That of the first frame ever written; later frames are scaled to it.
        std::optional<Size> size;
        std::unique_ptr<media::VideoSegmentWriter> writer;
    };

    const JobSettings& m_settings;
    double m_fps = 0;
    std::vector<Track> m_tracks;
};

}  // namespace framemill::jobs
