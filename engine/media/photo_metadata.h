#pragma once

#include <string>

#include "engine/media/exif.h"

namespace framemill::media {

class MediaFile;

struct PhotoMetadata {
    Exif exif;
    /// The XML of its XMP packet, if it has one.
    std::string xmp;
    /// Photoshop's block with the IPTC records, if it is a JPEG that has one.
    std::string iptc;
};

/// Throws InputError.
PhotoMetadata readPhotoMetadata(const MediaFile& file);

}  // namespace framemill::media
