#include "engine/media/heif_source.h"

#include <algorithm>

#include "engine/media/byte_order.h"
#include "engine/media/chunks.h"

namespace framemill::media {
namespace {

std::optional<Chunk> findPropertyTable(const MediaFile& file) {
    std::optional<Chunk> box = Chunk();
    for (const std::string_view name : {"meta", "iprp", "ipma"}) {
        box = findChunk(
            file, ChunkLayout::Boxes, [name](const Chunk& each) { return each.name == name; }, *box);
        if (!box) break;
        if (name == "meta") box->start += 4;  // Its version and flags.
    }
    return box;
}

/// After a version, flags and a count, each item has its id, a count, and the indices of its properties.
std::string withoutEmptyProperties(const std::string& table) {
    constexpr size_t headerBytes = 8;
    if (table.size() < headerBytes) return table;
    const size_t idBytes = table[0] == 0 ? 2 : 4, indexBytes = (table[3] & 1) ? 2 : 1;
    const int64_t essentialBit = int64_t{1} << (8 * indexBytes - 1);
    std::string mended = table.substr(0, headerBytes);
    for (size_t at = headerBytes; at + idBytes < table.size();) {
        mended += table.substr(at, idBytes);
        const size_t count = uint8_t(table[at + idBytes]);
        at += idBytes + 1;
        std::string kept;
        for (size_t i = 0; i < count && at + indexBytes <= table.size(); ++i, at += indexBytes)
            if (const std::string index = table.substr(at, indexBytes); bigEndian(index) % essentialBit != 0)
                kept += index;
        mended += char(kept.size() / indexBytes) + kept;
    }
    mended.resize(table.size());
    return mended;
}

}  // namespace

HeifSource::HeifSource(const std::filesystem::path& path) : m_file(path) {
    if (const std::optional<Chunk> table = findPropertyTable(m_file)) {
        m_table = withoutEmptyProperties(contentsOf(m_file, *table));
        m_tableStart = table->start;
    }
    constexpr int bufferBytes = 32 << 10;
    auto* buffer = static_cast<uint8_t*>(av_malloc(bufferBytes));
    AVIOContext* stream =
        buffer ? avio_alloc_context(buffer, bufferBytes, 0, this, read, nullptr, seek) : nullptr;
    if (!stream) av_free(buffer);
    m_stream = adopt(stream);
}

int HeifSource::read(void* source, uint8_t* buffer, int count) try {
    HeifSource& self = *static_cast<HeifSource*>(source);
    const std::string bytes = self.m_file.read(self.m_position, count);
    if (bytes.empty()) return AVERROR_EOF;
    std::ranges::copy(bytes, buffer);
    const int64_t start = self.m_position, end = self.m_position += std::ssize(bytes);
    const int64_t tableEnd = self.m_tableStart + std::ssize(self.m_table);
    for (int64_t at = std::max(start, self.m_tableStart); at < std::min(end, tableEnd); ++at)
        buffer[at - start] = self.m_table[at - self.m_tableStart];
    return int(bytes.size());
} catch (const std::bad_alloc&) {  // Nothing may unwind through C.
    return AVERROR(ENOMEM);
} catch (const InputError&) {
    return AVERROR(EIO);
}

int64_t HeifSource::seek(void* source, int64_t offset, int whence) {
    HeifSource& self = *static_cast<HeifSource*>(source);
    if (whence == AVSEEK_SIZE) return self.m_file.size();
    if (whence != SEEK_SET || offset < 0) return AVERROR(EINVAL);
    return self.m_position = offset;
}

}  // namespace framemill::media
