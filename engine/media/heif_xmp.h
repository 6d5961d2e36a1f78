#pragma once

#include <string>

namespace framemill::media {

class MediaFile;

/// Its XMP packets one after another, up to a MiB in all. FFmpeg does not hand them out. Only a failing disk
/// throws (InputError).
std::string readHeifXmp(const MediaFile& file);

}  // namespace framemill::media
