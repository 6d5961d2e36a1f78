#include "engine/media/image_header.h"

#include <cstdlib>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/media/byte_order.h"
#include "engine/media/chunks.h"
#include "engine/media/exif.h"
#include "engine/media/heif.h"
#include "engine/media/image_probe.h"
#include "engine/media/jpeg.h"
#include "engine/media/media_file.h"
#include "engine/media/raster.h"
#include "engine/media/raster_pixels.h"
#include "engine/media/upright.h"

namespace framemill::media {
namespace {

using namespace std::string_view_literals;

std::string readExactly(const MediaFile& file, int64_t count) {
    std::string bytes = file.read(0, count);
    if (std::ssize(bytes) < count) throw undecodable(file.path(), "it ends inside its header");
    return bytes;
}

ImageHeader readPngHeader(const MediaFile& file) {
    const std::string start = readExactly(file, 25);
    ImageHeader header{
        .size = checkedSize(file.path(), bigEndian(start.substr(16, 4)), bigEndian(start.substr(20, 4))),
        .has16Bits = start[24] == 16};
    // OpenCV heeds only what precedes the pixels.
    const std::optional<Chunk> found = findChunk(file, ChunkLayout::Png, [](const Chunk& chunk) {
        return chunk.name == "eXIf" || chunk.name == "IDAT";
    });
    if (found && found->name == "eXIf")
        header.orientation = Exif::ofBlock(contentsOf(file, *found)).orientation();
    return header;
}

ImageHeader readBmpHeader(const MediaFile& file) {
    const std::string start = readExactly(file, 26);
    const auto field = [&](size_t offset, size_t length) {
        return littleEndian(start.substr(offset, length));
    };
    const bool isOs2 = field(14, 4) == 12;
    if (isOs2) return {checkedSize(file.path(), field(18, 2), field(20, 2))};
    // A negative height means that the top row comes first.
    return {checkedSize(file.path(), int32_t(field(18, 4)), std::abs(int64_t{int32_t(field(22, 4))}))};
}

ImageHeader readJpeg2000Header(const MediaFile& file) {
    const std::string start = file.read(0, 1 << 16);
    const size_t box = start.find("ihdr");
    if (box == std::string::npos || box + 15 > start.size())
        throw undecodable(file.path(), "its header is damaged");
    return {.size = checkedSize(file.path(), bigEndian(start.substr(box + 8, 4)),
                                bigEndian(start.substr(box + 4, 4))),
            .has16Bits = start[box + 14] == 15};
}

Orientation webPOrientation(const MediaFile& file) {
    return Exif::ofBlock(readChunk(file, ChunkLayout::Riff, "EXIF")).orientation();
}

ImageHeader readWebPHeader(const MediaFile& file) {
    const std::string start = readExactly(file, 30);
    const auto field = [&](size_t offset, size_t length) {
        return littleEndian(start.substr(offset, length));
    };
    constexpr int64_t fourteenBits = 0x3fff;
    switch (start[15]) {
    case 'X': return {checkedSize(file.path(), field(24, 3) + 1, field(27, 3) + 1), webPOrientation(file)};
    case 'L':
        return {checkedSize(file.path(), (field(21, 4) & fourteenBits) + 1,
                            (field(21, 4) >> 14 & fourteenBits) + 1)};
    default: return {checkedSize(file.path(), field(26, 2) & fourteenBits, field(28, 2) & fourteenBits)};
    }
}

}  // namespace

ImageContainer containerOf(const MediaFile& file) {
    std::string start = file.read(0, 12);
    start.resize(12);
    if (start.starts_with("\xff\xd8\xff")) return ImageContainer::Jpeg;
    if (start.starts_with("\x89PNG\r\n\x1a\n")) return ImageContainer::Png;
    if (start.substr(4, 4) == "jP  ") return ImageContainer::Jpeg2000;
    if (start.starts_with("BM")) return ImageContainer::Bmp;
    if (start.starts_with("RIFF") && start.ends_with("WEBP")) return ImageContainer::WebP;
    for (const std::string_view signature : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv})
        if (start.starts_with(signature)) return ImageContainer::Tiff;
    if (start.substr(4, 4) == "ftyp") return ImageContainer::Heif;
    throw InputError(
        Cause::NotAnImage,
        fmt::format("{} is not a JPEG, PNG, TIFF, BMP, WebP, AVIF or HEIF image, whatever its name "
                    "says. Convert it, or move it out of the input folder.",
                    file.path().string()));
}

ImageHeader readImageHeader(const MediaFile& file, ImageContainer container) {
    switch (container) {
    case ImageContainer::Jpeg: return readJpegHeader(file);
    case ImageContainer::Jpeg2000: return readJpeg2000Header(file);
    case ImageContainer::Png: return readPngHeader(file);
    case ImageContainer::Bmp: return readBmpHeader(file);
    case ImageContainer::WebP: return readWebPHeader(file);
    case ImageContainer::Tiff: return probeRaster(file.path()).header;
    case ImageContainer::Heif: break;
    }
    return readHeifHeader(file.path());
}

ImageInfo probeImage(const std::filesystem::path& path) {
    const MediaFile file(path);
    const ImageContainer container = containerOf(file);
    const ImageHeader header = readImageHeader(file, container);
    const bool readByWindow = container == ImageContainer::Tiff && isHuge(header.size);
    return {upright(header.size, header.orientation),
            readByWindow ? windowCacheBytes(header.size) + sketchBytes(header.size)
                         : size_t(header.size.area()) * 3,
            readByWindow, header.isUnusualJpeg};
}

}  // namespace framemill::media
