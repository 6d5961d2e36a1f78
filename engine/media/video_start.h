#pragma once

#include <optional>
#include <string_view>

#include "engine/media/capture_info.h"

struct AVFormatContext;

namespace framemill::media {

class MediaFile;

/// Empty if the container has none of that name.
std::string_view tagOf(const AVFormatContext& container, const char* key);

/// When a video begins, by what its maker is known to write. Throws InputError if the disk fails.
std::optional<CaptureTime> startInHeader(const MediaFile& file, const AVFormatContext& container);

}  // namespace framemill::media
