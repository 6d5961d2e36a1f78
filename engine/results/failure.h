#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/base/cause.h"
#include "engine/media/input_listing.h"

namespace framemill::results {

/// An input or a frame that has no row: a line of failures.jsonl.
struct Failure {
    /// It ends in a slash for a folder that cannot be listed.
    std::string path;
    media::MediaKind kind = media::MediaKind::Image;
    /// Set if one frame failed and the video went on.
    std::optional<int64_t> frame;
    Cause cause;
    std::string message;
};

}  // namespace framemill::results
