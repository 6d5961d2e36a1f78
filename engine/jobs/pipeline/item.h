#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/jobs/checkpoint.h"
#include "engine/jobs/pipeline/admission.h"
#include "engine/jobs/pipeline/saved_video.h"
#include "engine/workflow/work_item.h"

namespace framemill::jobs {

class VideoLane;

/// An image or a frame on its way from the decoder to its row.
struct Item {
    /// First, so that it is given back after the pixels have gone.
    Admission::Lease lease;
    std::string path;
    /// The place of its input among those of this run, from 0.
    int64_t inputNumber = 0;

    /// Null for a still, as the members after it are unused.
    std::shared_ptr<VideoLane> lane;
    /// Its place in the lane, from 0.
    int64_t turn = 0;
    int64_t frame = 0;
    double timestamp = 0;
    bool hasRunAllSteps = false;
    /// A piece ends with this frame; then this is the saved state that follows it.
    std::optional<std::string> stateAfter;

    /// Empty for an input that cannot be read, and for the item that marks a video's end.
    std::optional<WorkItem> work;
    /// Why there is no `work`, if something went wrong.
    std::optional<ItemFailure> failure;
    Origin origin;
    /// What reading it has brought up.
    results::Doubts doubts;

    media::MediaKind kind() const { return lane ? media::MediaKind::Video : media::MediaKind::Image; }
};

/// A piece with its rows, before they have a place in the row file.
struct Rows {
    Piece piece;
    std::string text;
    /// Of a single frame, on their way to its lane.
    DrawnPictures pictures;
};

}  // namespace framemill::jobs
