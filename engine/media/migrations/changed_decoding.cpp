#include "engine/media/migrations/changed_decoding.h"

#include "engine/base/os/file.h"
#include "engine/media/heif.h"
#include "engine/media/image_decoder.h"
#include "engine/media/media_file.h"
#include "engine/media/raster.h"
#include "engine/media/tiff_tags.h"
#include "engine/media/tone_mapping.h"
#include "engine/media/video_file.h"

namespace framemill::media {
namespace {

constexpr const char* isToneMapped = "HDR is tone-mapped";
constexpr const char* isStretched = "pictures of more than 8 bits are stretched";

/// Whether libtiff hands it over with a count depends on who has declared the tag.
std::string textOfTag(TIFF* tiff, uint32_t tag) {
    const TIFFField* declared = TIFFFindField(tiff, tag, TIFF_ANY);
    if (!declared || TIFFFieldDataType(declared) != TIFF_ASCII) return "";
    const char* text = nullptr;
    uint32_t count = 0;
    if (!TIFFFieldPassCount(declared)) return TIFFGetField(tiff, tag, &text) && text ? text : "";
    return TIFFGetField(tiff, tag, &count, &text) && text ? std::string(text, count) : "";
}

bool hasMaskDirectory(TIFF* tiff) {
    constexpr int mostDirectories = 64;
    for (int count = 0; count < mostDirectories && TIFFReadDirectory(tiff) != 0; ++count)
        if (uint32_t type = 0; TIFFGetField(tiff, TIFFTAG_SUBFILETYPE, &type) && (type & FILETYPE_MASK))
            return true;
    return false;
}

/// RGB or grey, of 8 or 16 unsigned bits, with nothing that hides pixels or names bands.
bool isPlainTiff(const std::filesystem::path& file) {
    const auto tiff = openTiffForTags(file);
    if (!tiff || pathExists(file.native() + ".aux.xml")) return false;
    const auto tag = [&](uint32_t number) {
        uint16_t value = 0;
        TIFFGetFieldDefaulted(tiff.get(), number, &value);
        return value;
    };
    const int bands = tag(TIFFTAG_SAMPLESPERPIXEL), colours = tag(TIFFTAG_PHOTOMETRIC);
    const int bits = tag(TIFFTAG_BITSPERSAMPLE);
    const bool isRgb = bands == 3 && (colours == PHOTOMETRIC_RGB || colours == PHOTOMETRIC_YCBCR);
    return (isRgb || (bands == 1 && colours == PHOTOMETRIC_MINISBLACK)) && (bits == 8 || bits == 16) &&
           tag(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_UINT &&
           textOfTag(tiff.get(), TIFFTAG_GDAL_NODATA).empty() &&
           textOfTag(tiff.get(), TIFFTAG_GDAL_METADATA).find("role=") == std::string::npos &&
           !hasMaskDirectory(tiff.get());
}

std::string changeOfPicture(const std::filesystem::path& path) {
    const MediaFile file(path);
    switch (const ImageContainer container = containerOf(file)) {
    case ImageContainer::Jpeg: return "";
    case ImageContainer::Heif: return isHdrHeif(path) ? isToneMapped : "";
    case ImageContainer::Tiff:
        if (!isPlainTiff(path)) return "a TIFF's bands, depth, alpha and nodata are heeded";
        return openRaster(path)->stretch ? isStretched : "";
    default:
        if (!readImageHeader(file, container).has16Bits) return "";
        return ImageDecoder().decode({&path, 1}).front().stretch ? isStretched : "";
    }
}

std::string changeOfVideo(const std::filesystem::path& path) {
    constexpr double formerRateOfRawStreams = 25;
    const VideoFile file(path);
    if (isHdrTransfer(file.stream().codecpar->color_trc)) return isToneMapped;
    const bool hasOtherRate = !file.info().isRateKnown || file.info().fps != formerRateOfRawStreams;
    return file.isRaw() && hasOtherRate ? "raw streams have their own frame rate" : "";
}

}  // namespace

std::string changeSinceFirstRelease(const std::filesystem::path& file, MediaKind kind) {
    return kind == MediaKind::Video ? changeOfVideo(file) : changeOfPicture(file);
}

}  // namespace framemill::media
