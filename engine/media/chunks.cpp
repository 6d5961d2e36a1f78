#include "engine/media/chunks.h"

#include <algorithm>

#include "engine/media/byte_order.h"
#include "engine/media/media_file.h"

namespace framemill::media {
namespace {

std::optional<Chunk> jpegSegmentAt(int64_t offset, std::string_view head) {
    if (head[0] != '\xff' || head[1] == '\xda') return std::nullopt;
    if (head[1] == '\xff') return Chunk{"", offset + 1, offset + 1};  // A byte of padding.
    return Chunk{std::string(head.substr(0, 2)), offset + 4, offset + 2 + bigEndian(head.substr(2, 2))};
}

std::optional<Chunk> boxAt(int64_t offset, std::string_view head) {
    // Two lengths are special: 0 is the rest of the file, and 1 says that a longer number follows.
    constexpr int64_t longest = int64_t{1} << 48;
    const int64_t given = bigEndian(head.substr(0, 4));
    const int64_t length = given == 0 ? longest : given == 1 ? bigEndian(head.substr(8)) : given;
    if (length < 0 || length > longest) return std::nullopt;
    return Chunk{std::string(head.substr(4, 4)), offset + (given == 1 ? 16 : 8), offset + length};
}

std::optional<Chunk> chunkAt(const MediaFile& file, ChunkLayout layout, int64_t offset) {
    const std::string head = file.read(offset, 16);
    if (head.size() < 8) return std::nullopt;
    const int64_t start = offset + 8;
    switch (layout) {
    case ChunkLayout::Jpeg: return jpegSegmentAt(offset, head);
    case ChunkLayout::Png: return Chunk{head.substr(4, 4), start, start + bigEndian(head.substr(0, 4))};
    case ChunkLayout::Riff: return Chunk{head.substr(0, 4), start, start + littleEndian(head.substr(4, 4))};
    case ChunkLayout::Boxes: break;
    }
    return boxAt(offset, head);
}

int64_t signatureBytesOf(ChunkLayout layout) {
    switch (layout) {
    case ChunkLayout::Jpeg: return 2;
    case ChunkLayout::Png: return 8;
    case ChunkLayout::Riff: return 12;
    case ChunkLayout::Boxes: break;
    }
    return 0;
}

}  // namespace

std::optional<Chunk> findChunk(const MediaFile& file, ChunkLayout layout,
                               const std::function<bool(const Chunk&)>& isWanted, const Chunk& parent) {
    // The zeros of an unfinished download read as endless empty chunks.
    constexpr int mostChunks = 100'000;
    int64_t offset = parent.start + signatureBytesOf(layout);
    for (int count = 0; count < mostChunks && offset < parent.end; ++count) {
        std::optional<Chunk> chunk = chunkAt(file, layout, offset);
        if (!chunk || chunk->end < chunk->start) break;
        if (isWanted(*chunk)) return chunk;
        offset = chunk->end;
        if (layout == ChunkLayout::Png) offset += 4;  // Its checksum.
        if (layout == ChunkLayout::Riff) offset += offset % 2;
    }
    return std::nullopt;
}

std::string contentsOf(const MediaFile& file, const Chunk& chunk) {
    return file.read(chunk.start, std::clamp<int64_t>(chunk.end - chunk.start, 0, 1 << 20));
}

std::string readChunk(const MediaFile& file, ChunkLayout layout, std::string_view name,
                      std::string_view prefix) {
    const std::optional<Chunk> found = findChunk(file, layout, [&](const Chunk& chunk) {
        return chunk.name == name && file.read(chunk.start, std::ssize(prefix)) == prefix;
    });
    return found ? contentsOf(file, {found->name, found->start + std::ssize(prefix), found->end}) : "";
}

}  // namespace framemill::media
