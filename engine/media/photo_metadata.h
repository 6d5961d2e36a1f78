#pragma once

#include <string>

#include "engine/media/exif.h"

namespace framemill::media {

class MediaFile;

struct PhotoMetadata {
    Exif exif;
    /// The XML of its XMP packet, if it has one.
    std::string xmp;
};

/// Throws InputError.
PhotoMetadata readPhotoMetadata(const MediaFile& file);

}  // namespace framemill::media
