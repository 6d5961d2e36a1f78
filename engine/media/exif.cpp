#include "engine/media/exif.h"

#include <algorithm>
#include <array>
#include <memory>
#include <new>

#include <libexif/exif-data.h>

#include "engine/media/tiff_tags.h"

namespace framemill::media {
namespace {

constexpr std::array mainTags{Exif::Turn, Exif::DateTime};
constexpr std::array photoTags{Exif::DateTimeOriginal,   Exif::DateTimeDigitized,   Exif::OffsetTime,
                               Exif::OffsetTimeOriginal, Exif::OffsetTimeDigitized, Exif::FocalLength,
                               Exif::MakerNote,          Exif::FocalLengthIn35mm};
constexpr std::array gpsTags{Exif::LatitudeSide, Exif::Latitude,     Exif::LongitudeSide,
                             Exif::Longitude,    Exif::AltitudeSide, Exif::Altitude};

/// Cameras write 0/0 for a part that they leave out.
double quotientOf(const auto& fraction) {
    return fraction.numerator == 0 ? 0 : double(fraction.numerator) / double(fraction.denominator);
}

Exif::Field fieldOf(const ExifEntry& entry, ExifByteOrder order) {
    constexpr size_t mostNumbers = 3;
    Exif::Field field{{reinterpret_cast<const char*>(entry.data), entry.size}, {}};
    for (size_t i = 0; i < std::min<size_t>(entry.components, mostNumbers); ++i) {
        const unsigned char* bytes = entry.data + i * exif_format_get_size(entry.format);
        switch (entry.format) {
        case EXIF_FORMAT_BYTE: field.numbers.push_back(*bytes); break;
        case EXIF_FORMAT_SHORT: field.numbers.push_back(exif_get_short(bytes, order)); break;
        case EXIF_FORMAT_LONG: field.numbers.push_back(exif_get_long(bytes, order)); break;
        case EXIF_FORMAT_RATIONAL:
            field.numbers.push_back(quotientOf(exif_get_rational(bytes, order)));
            break;
        case EXIF_FORMAT_SRATIONAL:
            field.numbers.push_back(quotientOf(exif_get_srational(bytes, order)));
            break;
        default: return field;
        }
    }
    return field;
}

template <class Number>
Exif::Field tiffNumber(TIFF* tiff, Exif::Tag tag) {
    Number value{};
    return TIFFGetField(tiff, tag, &value) ? Exif::Field{"", {double(value)}} : Exif::Field{};
}

/// libtiff hands each tag over in a type of its own.
Exif::Field tiffField(TIFF* tiff, Exif::Tag tag) {
    const TIFFField* declared = TIFFFindField(tiff, tag, TIFF_ANY);
    if (!declared) return {};
    const char* bytes = nullptr;
    if (TIFFFieldPassCount(declared)) {
        uint32_t count = 0;
        const bool isSet = TIFFFieldSetGetCountSize(declared) == sizeof count &&
                           TIFFGetField(tiff, tag, &count, &bytes) && bytes;
        return {isSet ? std::string(bytes, count) : "", {}};
    }
    if (TIFFFieldDataType(declared) == TIFF_ASCII)
        return {TIFFGetField(tiff, tag, &bytes) && bytes ? bytes : "", {}};
    if (tag == Exif::Latitude || tag == Exif::Longitude) {
        const double* parts = nullptr;
        return TIFFGetField(tiff, tag, &parts) && parts ? Exif::Field{"", {parts, parts + 3}} : Exif::Field{};
    }
    switch (TIFFFieldSetGetSize(declared)) {
    case 1: return tiffNumber<uint8_t>(tiff, tag);
    case 2: return tiffNumber<uint16_t>(tiff, tag);
    case 4: return tiffNumber<float>(tiff, tag);
    default: return tiffNumber<double>(tiff, tag);
    }
}

}  // namespace

Exif Exif::ofBlock(std::string_view block) {
    constexpr std::string_view prefix("Exif\0\0", 6);
    if (block.starts_with("Exif") && block.size() >= prefix.size()) block.remove_prefix(prefix.size());
    if (block.empty()) return {};
    const std::string bytes = std::string(prefix).append(block);
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(exif_data_new(), exif_data_unref);
    if (!data) throw std::bad_alloc();
    // Or it would make up the tags that the standard demands, and drop those in the wrong directory.
    exif_data_unset_option(data.get(), EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
    exif_data_unset_option(data.get(), EXIF_DATA_OPTION_IGNORE_UNKNOWN_TAGS);
    exif_data_load_data(data.get(), reinterpret_cast<const unsigned char*>(bytes.data()),
                        unsigned(bytes.size()));
    Exif exif;
    const auto take = [&](ExifIfd directory, const auto& tags) {
        for (const Tag tag : tags)
            if (const ExifEntry* entry = exif_content_get_entry(data->ifd[directory], ExifTag(tag)))
                exif.m_fields.try_emplace(tag, fieldOf(*entry, exif_data_get_byte_order(data.get())));
    };
    take(EXIF_IFD_0, mainTags);
    take(EXIF_IFD_EXIF, photoTags);
    take(EXIF_IFD_0, photoTags);
    take(EXIF_IFD_GPS, gpsTags);
    return exif;
}

Exif Exif::ofTiffFile(const std::filesystem::path& path) {
    const auto tiff = openTiffForTags(path);
    if (!tiff) return {};
    Exif exif;
    const auto take = [&](const auto& tags) {
        for (const Tag tag : tags) exif.m_fields[tag] = tiffField(tiff.get(), tag);
    };
    take(mainTags);
    take(std::array{Xmp});
    uint64_t photo = 0, gps = 0;
    TIFFGetField(tiff.get(), TIFFTAG_EXIFIFD, &photo);
    TIFFGetField(tiff.get(), TIFFTAG_GPSIFD, &gps);
    if (photo > 0 && TIFFReadEXIFDirectory(tiff.get(), photo)) take(photoTags);
    if (gps > 0 && TIFFReadGPSDirectory(tiff.get(), gps)) take(gpsTags);
    return exif;
}

const Exif::Field& Exif::operator[](Tag tag) const {
    static const Field none;
    const auto found = m_fields.find(tag);
    return found == m_fields.end() ? none : found->second;
}

std::string Exif::text(Tag tag) const {
    const std::string& bytes = (*this)[tag].bytes;
    return bytes.substr(0, bytes.find('\0'));
}

Orientation Exif::orientation() const {
    const std::vector<double>& turn = (*this)[Turn].numbers;
    return turn.empty() ? Orientation{} : Orientation::fromExif(int(std::clamp(turn[0], 0.0, 9.0)));
}

}  // namespace framemill::media
