#include "engine/gdal/tiff_layout.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/gdal/module.h"
#include "engine/media/tiff_tags.h"

namespace framemill::gdal {
namespace {

constexpr int longestSide = 1 << 20;

/// What GDAL does not tell.
struct HiddenTags {
    uint16_t orientation = ORIENTATION_TOPLEFT;
    uint16_t compression = COMPRESSION_NONE;
    uint32_t stripRows = 0;
};

auto tagsOf(const std::filesystem::path& file) {
    auto tiff = media::openTiffForTags(file);
    if (!tiff) failToDecode(file);
    return tiff;
}

HiddenTags hiddenTagsOf(const std::filesystem::path& file) {
    const auto tiff = tagsOf(file);
    HiddenTags tags;
    TIFFGetField(tiff.get(), TIFFTAG_ORIENTATION, &tags.orientation);
    TIFFGetField(tiff.get(), TIFFTAG_COMPRESSION, &tags.compression);
    if (!TIFFIsTiled(tiff.get())) TIFFGetFieldDefaulted(tiff.get(), TIFFTAG_ROWSPERSTRIP, &tags.stripRows);
    return tags;
}

/// Small tiles and short strips are joined, since each read has its cost.
Size blockSizeFor(Size piece, Size picture) {
    constexpr int shortestSide = 256, usualBandArea = 1 << 21;
    const auto joined = [](int length, int wanted) { return std::max(wanted / length, 1) * length; };
    if (piece.width < picture.width)
        return {joined(piece.width, shortestSide), joined(piece.height, shortestSide)};
    const int rows = usualBandArea / picture.width;
    // In whole rows of a sketch, where the strips allow it.
    return {picture.width, std::min(joined(piece.height, rows < 8 ? rows : rows / 8 * 8), picture.height)};
}

/// Thumbnails and overviews are not always marked as such.
bool looksLikePreview(double width, double height, Size first) {
    constexpr double longestThumbnail = 200;
    const bool hasSameShape = std::abs(width * first.height / (height * first.width) - 1) < 0.05;
    return 2 * width * height <= double(first.area()) &&
           (hasSameShape || std::max(width, height) <= longestThumbnail);
}

}  // namespace

media::RasterLayout layoutOf(GDALDataset& dataset, const std::filesystem::path& file) {
    const Size size{dataset.GetRasterXSize(), dataset.GetRasterYSize()};
    if (std::max(size.width, size.height) > longestSide)
        throw InputError(Cause::TooLarge,
                         fmt::format("{} declares {} x {} pixels. Cut it into parts of at most {} a side.",
                                     file.string(), size.width, size.height, longestSide));
    GDALRasterBand& band = *dataset.GetRasterBand(1);
    Size piece;
    band.GetBlockSize(&piece.width, &piece.height);
    const double pieceBytes =
        double(piece.area()) * dataset.GetRasterCount() * GDALGetDataTypeSizeBytes(band.GetRasterDataType());
    if (std::max(piece.width, piece.height) > longestSide || media::isHuge(piece) || pieceBytes > 1 << 30)
        throw InputError(Cause::TooLarge,
                         fmt::format("{} is stored in pieces of {} x {} pixels, too large to decode. "
                                     "Save it with smaller tiles, as `gdal_translate -co TILED=YES` does.",
                                     file.string(), piece.width, piece.height));

    const HiddenTags tags = hiddenTagsOf(file);
    // GDAL offers the rows of one long compressed strip singly, but reaches each only from the strip's start.
    const bool isOneStream = tags.compression != COMPRESSION_NONE && piece.height == 1 && tags.stripRows > 1;
    // A decoder holds a few copies of its piece.
    constexpr double bytesOfAllPieces = 64 << 20;
    return {.header = {size, Orientation::fromExif(tags.orientation), band.GetRasterDataType() == GDT_UInt16},
            .blockSize = blockSizeFor(piece, size),
            .decoders = isOneStream ? 1 : int(std::clamp(bytesOfAllPieces / pieceBytes, 1.0, 32.0))};
}

bool hasMorePages(const std::filesystem::path& file, Size first) {
    constexpr int mostDirectories = 100;
    const auto tiff = tagsOf(file);
    for (int number = 1; number < mostDirectories && TIFFReadDirectory(tiff.get()) != 0; ++number) {
        uint32_t kind = 0, width = 0, height = 0;
        TIFFGetField(tiff.get(), TIFFTAG_SUBFILETYPE, &kind);
        TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &width);
        TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &height);
        if ((kind & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) == 0 && !looksLikePreview(width, height, first))
            return true;
    }
    return false;
}

media::RasterLayout probeRaster(const std::filesystem::path& file) {
    return layoutOf(*openImage(file), file);
}

}  // namespace framemill::gdal
