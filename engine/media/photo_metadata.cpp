#include "engine/media/photo_metadata.h"

#include "engine/media/chunks.h"
#include "engine/media/heif.h"
#include "engine/media/heif_xmp.h"
#include "engine/media/image_header.h"
#include "engine/media/media_file.h"

namespace framemill::media {

PhotoMetadata readPhotoMetadata(const MediaFile& file) {
    using namespace std::string_view_literals;
    using enum ChunkLayout;
    switch (containerOf(file)) {
    case ImageContainer::Jpeg:
        return {Exif::ofBlock(readChunk(file, Jpeg, "\xff\xe1", "Exif\0\0"sv)),
                readChunk(file, Jpeg, "\xff\xe1", "http://ns.adobe.com/xap/1.0/\0"sv),
                readChunk(file, Jpeg, "\xff\xed", "Photoshop 3.0\0"sv)};
    case ImageContainer::Png:
        return {Exif::ofBlock(readChunk(file, Png, "eXIf")),
                readChunk(file, Png, "iTXt", "XML:com.adobe.xmp\0\0\0\0\0"sv)};
    case ImageContainer::WebP:
        return {Exif::ofBlock(readChunk(file, Riff, "EXIF")), readChunk(file, Riff, "XMP ")};
    case ImageContainer::Jpeg2000:
        return {Exif::ofBlock(readChunk(file, Boxes, "uuid", "JpgTiffExif->JP2")),
                readChunk(file, Boxes, "uuid",
                          "\xbe\x7a\xcf\xcb\x97\xa9\x42\xe8\x9c\x71\x99\x94\x91\xe3\xaf\xac")};
    case ImageContainer::Tiff: {
        const Exif exif = Exif::ofTiffFile(file.path());
        return {exif, exif[Exif::Xmp].bytes};
    }
    case ImageContainer::Heif: return {Exif::ofBlock(readHeifExif(file.path())), readHeifXmp(file)};
    case ImageContainer::Bmp: break;
    }
    return {};
}

}  // namespace framemill::media
