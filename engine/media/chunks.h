#pragma once

// The named pieces that image files are made of. Only a failing disk throws (InputError).

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace framemill::media {

class MediaFile;

/// JPEG's segments up to the first scan, PNG's and WebP's chunks, and the boxes of HEIF and JPEG 2000.
enum class ChunkLayout { Jpeg, Png, Riff, Boxes };

struct Chunk {
    /// Four letters, or the two bytes of a JPEG's marker.
    std::string name;
    /// Of its contents, in the file. They may claim to go on past its end.
    int64_t start = 0;
    int64_t end = std::numeric_limits<int64_t>::max();
};

/// The first that `isWanted`, among the first 100,000 of the file or of the box `parent`.
std::optional<Chunk> findChunk(const MediaFile& file, ChunkLayout layout,
                               const std::function<bool(const Chunk&)>& isWanted, const Chunk& parent = {});

/// At most the first MiB.
std::string contentsOf(const MediaFile& file, const Chunk& chunk);

/// The contents after `prefix` of the first chunk that is called `name` and starts so. Empty if there is
/// none.
std::string readChunk(const MediaFile& file, ChunkLayout layout, std::string_view name,
                      std::string_view prefix = {});

}  // namespace framemill::media
