#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/orientation.h"

namespace framemill::media {

/// The EXIF tags that we use. A missing or damaged one is empty.
class Exif {
public:
    /// Those of the GPS directory have numbers that no other directory uses.
    enum Tag {
        LatitudeSide = 1,
        Latitude = 2,
        LongitudeSide = 3,
        Longitude = 4,
        AltitudeSide = 5,
        Altitude = 6,
        Turn = 0x112,
        DateTime = 0x132,
        DateTimeOriginal = 0x9003,
        DateTimeDigitized = 0x9004,
        OffsetTime = 0x9010,
        OffsetTimeOriginal = 0x9011,
        OffsetTimeDigitized = 0x9012,
        FocalLength = 0x920a,
        MakerNote = 0x927c,
        FocalLengthIn35mm = 0xa405,
        /// Only in a TIFF file.
        Xmp = 0x2bc,
    };

    struct Field {
        std::string bytes;
        std::vector<double> numbers;
    };

    /// With or without its "Exif" prefix. libexif reads the first 64 KiB, which is all that a JPEG can hold.
    static Exif ofBlock(std::string_view block);
    /// Its directories may lie anywhere, so libtiff reads them.
    static Exif ofTiffFile(const std::filesystem::path& path);

    const Field& operator[](Tag tag) const;
    /// Up to the first NUL.
    std::string text(Tag tag) const;
    Orientation orientation() const;

private:
    std::map<Tag, Field> m_fields;
};

}  // namespace framemill::media
