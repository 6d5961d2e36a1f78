#pragma once

// Hardware decoders give up on a damaged scan without a word, and leave the pixels of some earlier picture
// in the rest of the frame. This keeps such files from them.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

struct jpeg_decompress_struct;  // NOLINT(readability-identifier-naming): libjpeg's name

namespace framemill::media {

class JpegCodes;

/// The coded data of a sequential JPEG: a series of units (MCUs), each with a few blocks of every component.
struct JpegScan {
    static constexpr int mostBlocks = 10;

    struct Block {
        std::shared_ptr<const JpegCodes> dc;
        std::shared_ptr<const JpegCodes> ac;
    };

    /// Of a file whose header libjpeg has just read from memory. Nothing unless it holds all components, and
    /// has its tables: frames cut from Motion JPEG, for one, come without.
    static std::optional<JpegScan> of(const jpeg_decompress_struct& jpeg);

    /// From its first byte to the end of the file.
    std::string_view bytes;
    /// Of one unit.
    std::vector<Block> blocks;
    int64_t units = 0;
    /// Between two restart markers.
    int64_t unitsPerSegment = 0;
};

/// Walks the Huffman codes of each scan. Where they spell the whole picture, gives the bytes up to its end.
/// Four or more scans at once take half as long as one by one.
std::vector<std::optional<size_t>> lengthsOfSoundScans(std::span<const JpegScan> scans);

}  // namespace framemill::media
