#include "engine/gdal/tiff_damage.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include <fmt/format.h>

#include "engine/media/media_file.h"

namespace framemill::gdal {
namespace {

/// These warnings have no code. Others, such as of spare bytes in a JPEG, leave the pixels right.
bool tellsOfDamage(std::string_view warning) {
    constexpr std::array signs{"remature end", "bad Huffman code", "instead of RST", "avoid buffer overrun"};
    return std::ranges::any_of(signs, [&](const char* sign) { return warning.find(sign) != warning.npos; });
}

bool hasStructure(GDALDataset& dataset, const char* key, const char* value) {
    const char* stated = dataset.GetMetadataItem(key, "IMAGE_STRUCTURE");
    return stated && EQUAL(stated, value);
}

/// Empty for a tile that a sparse file leaves out.
std::string storedBytesOf(GDALRasterBand& band, const media::MediaFile& file, Point piece, int64_t most) {
    const auto numberFor = [&](const char* key) {
        const char* text =
            band.GetMetadataItem(fmt::format("BLOCK_{}_{}_{}", key, piece.x, piece.y).c_str(), "TIFF");
        return text ? int64_t{CPLAtoGIntBig(text)} : 0;
    };
    const int64_t size = numberFor("SIZE");
    return size > 0 && size <= most ? file.read(numberFor("OFFSET"), size) : "";
}

/// libtiff stops where a stream has filled its piece, and so may never reach the checksum. Inflating all
/// pieces again would halve the speed, so only those are tried that look as a failed disk or copy leaves
/// them.
bool hasHole(const std::string& stream, size_t room) {
    constexpr std::array<char, 32> zeros{};
    if (!memmem(stream.data(), stream.size(), zeros.data(), zeros.size())) return false;
    const auto inflated = std::make_unique_for_overwrite<char[]>(room);
    return CPLZLibInflate(stream.data(), stream.size(), inflated.get(), room, nullptr) == nullptr;
}

}  // namespace

void requireIntact(GDALDataset& dataset, const std::filesystem::path& file, const media::RasterLayout& layout,
                   int64_t block) {
    if (tellsOfDamage(CPLGetLastErrorMsg())) failToDecode(file);
    // With one decoder, the pieces are too large to hold twice.
    if (layout.decoders == 1 || !hasStructure(dataset, "COMPRESSION", "DEFLATE")) return;
    const Rect region = layout.regionOf(block);
    GDALRasterBand& first = *dataset.GetRasterBand(1);
    Size size;
    first.GetBlockSize(&size.width, &size.height);
    const int bands = dataset.GetRasterCount();
    const int planes = hasStructure(dataset, "INTERLEAVE", "BAND") ? bands : 1;
    // Twice what it should take: some writers fill the last strip up, and GDAL shows CMYK as fewer bands.
    const int64_t room =
        2 * size.area() * bands / planes * GDALGetDataTypeSizeBytes(first.GetRasterDataType());
    const media::MediaFile bytes(file);
    for (int plane = 1; plane <= planes; ++plane)
        for (int row = region.y / size.height; row * size.height < region.bottom(); ++row)
            for (int column = region.x / size.width; column * size.width < region.right(); ++column)
                if (hasHole(storedBytesOf(*dataset.GetRasterBand(plane), bytes, {column, row}, room), room))
                    throw media::undecodable(file, fmt::format("it is damaged at x = {}, y = {}",
                                                               column * size.width, row * size.height));
}

}  // namespace framemill::gdal
