#pragma once

#include <filesystem>
#include <string>

#include "engine/media/input_listing.h"

namespace framemill::media {

/// Why the file gives other pixels or times than in release 0.1.0, to follow "since now"; empty if it gives
/// the same. It errs towards a change. Throws InputError.
std::string changeSinceFirstRelease(const std::filesystem::path& file, MediaKind kind);

}  // namespace framemill::media
