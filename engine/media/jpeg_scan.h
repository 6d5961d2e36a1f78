#pragma once

#include <cstddef>
#include <optional>

struct jpeg_decompress_struct;  // NOLINT(readability-identifier-naming): libjpeg's name

namespace framemill {

/// Walks the Huffman codes of a sequential JPEG, whose header libjpeg has just read from memory, without
/// decoding them. If they spell the whole picture in one scan, returns the bytes from there to its end.
///
/// Hardware decoders give up on a damaged scan without a word, and leave the pixels of some earlier
/// picture in the rest of the frame. This keeps such files from them.
std::optional<size_t> lengthOfSoundScan(const jpeg_decompress_struct& jpeg);

}  // namespace framemill
