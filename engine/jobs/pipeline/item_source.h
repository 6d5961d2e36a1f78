#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/base/os/disk_watch.h"
#include "engine/jobs/job_outline.h"
#include "engine/jobs/pipeline/input_cursor.h"
#include "engine/jobs/pipeline/input_watch.h"
#include "engine/jobs/pipeline/recorder.h"
#include "engine/jobs/pipeline/replay.h"
#include "engine/jobs/pipeline/resource_plan.h"
#include "engine/jobs/pipeline/split_video_reader.h"
#include "engine/jobs/prepared_job.h"
#include "engine/media/content_checksum.h"
#include "engine/media/image_decoder.h"

namespace framemill::jobs {

/// Makes items from a job's files. A file that cannot be read gives an item with a failure, unless its
/// whole disk is gone: then DiskGone is thrown. OutOfMemory, GpuError and Stopped pass. Thread-safe.
class ItemSource {
public:
    /// What it is given must outlive it. Sources are relative to `root`.
    ItemSource(const PreparedJob& job, const media::ImageDecoder& decoder, std::filesystem::path root,
               Recorder& recorder);

    /// The size of an image's pixels by its header; 0 if that cannot be read.
    int64_t decodedBytes(const PendingInput& image) const;
    /// One item for each image, in order.
    std::vector<Item> decode(std::span<const NumberedInput> images) const;
    /// The item for an image that cannot fit into `available` bytes.
    static Item tooLarge(const NumberedInput& image, int64_t bytes, int64_t available);

    /// For a sample: each video ends after this many of its frames were taken. Call it before any work.
    void limitVideos(int64_t frames) { m_mostFrames = frames; }

    /// `watch` must outlive it. Call it before any work.
    void reportTo(InputWatch& watch) { m_watch = &watch; }

    /// Reads one video, from where it was left. For one thread at a time.
    class Video {
    public:
        Video(const ItemSource& source, NumberedInput input, int threads, std::stop_token stop,
              DecodingHelp help = {});

        /// The size of a frame's pixels; 0 if the video cannot be opened.
        int64_t frameBytes() const { return m_frameBytes; }
        VideoLane& lane() const { return *m_lane; }
        /// Each frame, then the item that marks the end.
        Item next();
        bool hasEnded() const { return m_hasEnded; }

    private:
        Item read();

        const ItemSource& m_source;
        NumberedInput m_input;
        std::shared_ptr<VideoLane> m_lane;
        std::stop_token m_stop;
        Origin m_origin;
        /// Null for a sample, and for a video that cannot be opened.
        std::unique_ptr<media::BackgroundChecksum> m_checksum;
        Value::Object m_values;
        std::optional<SplitVideoReader> m_reader;
        std::optional<ItemFailure> m_failure;
        /// Only until the frames that have their rows already are past.
        std::unique_ptr<Replay> m_replay;
        int64_t m_frameBytes = 0;
        int64_t m_turn = 0;
        bool m_hasEnded = false;
    };

private:
    std::filesystem::path fileOf(const PendingInput& input) const;
    Origin originOf(const PendingInput& input) const;
    Value::Object sidecarValues(const PendingInput& input) const;
    /// Throws InputError rather than let the input count zero.
    void requireShapesWithin(const PendingInput& input, Size size) const;
    ItemFailure failureOf(const InputError& error) const;
    void warn(Item& item, const std::vector<media::InputWarning>& warnings) const;

    const PreparedJob& m_job;
    ShapeCheck m_shapes{m_job.settings()};
    const media::ImageDecoder& m_decoder;
    std::filesystem::path m_root;
    DiskWatch m_disk;
    Recorder& m_recorder;
    InputWatch* m_watch = nullptr;
    int64_t m_mostFrames = media::FrameRange::open;
};

/// What to tell the user about an item that runs out of memory even alone.
ItemFailure outOfMemoryAlone(const std::string& path, const std::string& reason);

}  // namespace framemill::jobs
