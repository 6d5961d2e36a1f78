#include "engine/gdal/tiff_damage.h"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>
#include <opencv2/core.hpp>

#include "engine/media/media_file.h"
#include "engine/media/zlib_stream.h"
#include "engine/vision/opencv.h"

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

/// It has no bytes for a tile that a sparse file leaves out.
media::ZlibStream streamOf(GDALRasterBand& band, const media::MediaFile& file, Point piece) {
    const auto numberFor = [&](const char* key) {
        const char* text =
            band.GetMetadataItem(fmt::format("BLOCK_{}_{}_{}", key, piece.x, piece.y).c_str(), "TIFF");
        return text ? int64_t{CPLAtoGIntBig(text)} : 0;
    };
    return {file, numberFor("OFFSET"), numberFor("SIZE")};
}

/// What a whole piece of bytes has inflated to, put together again from its values.
cv::Mat storedForm(std::span<const cv::Mat> planes, Rect piece, bool holdsDifferences) {
    std::vector<cv::Mat> parts;
    for (const cv::Mat& plane : planes) parts.push_back(plane(toCv(piece)));
    cv::Mat pixels;
    cv::merge(parts, pixels);
    if (!holdsDifferences) return pixels;
    const int step = pixels.channels(), length = pixels.cols * step;
    cv::Mat differences(pixels.size(), pixels.type());
    for (int y = 0; y < pixels.rows; ++y) {
        const uint8_t* from = pixels.ptr(y);
        uint8_t* to = differences.ptr(y);
        std::copy_n(from, step, to);
        std::transform(from + step, from + length, from, to + step, std::minus<uint8_t>());
    }
    return differences;
}

/// The pieces that hold these planes. `band` is any of theirs.
void checkPieces(GDALRasterBand& band, int bandsInPiece, const media::MediaFile& file, Rect region,
                 std::span<const cv::Mat> planes) {
    GDALDataset& dataset = *band.GetDataset();
    Size size;
    band.GetBlockSize(&size.width, &size.height);
    // GDAL offers the rows of one long strip singly. It then lists each band's strip as a row of the first.
    GDALRasterBand& first = *dataset.GetRasterBand(1);
    const bool isOneStrip = size.height == 1 && streamOf(first, file, {0, 0}).bytes > 0 &&
                            streamOf(first, file, {0, band.GetYSize() - 1}).bytes == 0;
    if (isOneStrip) size.height = band.GetYSize();
    // More than it should take: GDAL shows CMYK as fewer bands, and some writers fill up a strip that is
    // longer than the picture.
    const bool isAll = size.width >= band.GetXSize() && size.height >= band.GetYSize();
    const int64_t room = 2 * size.area() * bandsInPiece * GDALGetDataTypeSizeBytes(band.GetRasterDataType()) +
                         (isAll ? 64 << 20 : 0);
    const bool hasAllBytes = std::ssize(planes) == bandsInPiece && planes.front().depth() == CV_8U;
    const bool holdsDifferences = hasStructure(dataset, "PREDICTOR", "2");
    for (int row = region.y / size.height; row * size.height < region.bottom(); ++row)
        for (int column = region.x / size.width; column * size.width < region.right(); ++column) {
            const Rect piece{column * size.width, row * size.height, size.width, size.height};
            const media::ZlibStream stream = isOneStrip ? streamOf(first, file, {0, band.GetBand() - 1})
                                                        : streamOf(band, file, {column, row});
            if (stream.bytes <= 0 || piece.y < region.y) continue;
            // Inflating every piece again would halve the speed.
            if (hasAllBytes && piece.intersected(region) == piece) {
                const cv::Mat stored =
                    storedForm(planes, piece.translated(-region.origin()), holdsDifferences);
                if (stream.endsWithChecksumOf({stored.data, stored.total() * stored.elemSize()})) continue;
            }
            if (!stream.isIntact(room))
                throw media::undecodable(file.path(),
                                         fmt::format("it is damaged at x = {}, y = {}", piece.x, piece.y));
        }
}

}  // namespace

void requireNoDamageWarning(const std::filesystem::path& file) {
    if (tellsOfDamage(CPLGetLastErrorMsg())) failToDecode(file);
}

void requireRightChecksums(GDALDataset& dataset, const std::filesystem::path& file, Rect region,
                           const media::Bands& bands, std::span<const cv::Mat> planes) {
    if (!hasStructure(dataset, "COMPRESSION", "DEFLATE")) return;
    const media::MediaFile bytes(file);
    if (!hasStructure(dataset, "INTERLEAVE", "BAND"))
        return checkPieces(*dataset.GetRasterBand(1), dataset.GetRasterCount(), bytes, region, planes);
    for (size_t i = 0; i < bands.size(); ++i)
        checkPieces(*dataset.GetRasterBand(bands[i]), 1, bytes, region, planes.subspan(i, 1));
}

}  // namespace framemill::gdal
