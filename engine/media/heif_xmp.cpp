#include "engine/media/heif_xmp.h"

#include <algorithm>
#include <set>

#include "engine/media/byte_order.h"
#include "engine/media/chunks.h"
#include "engine/media/media_file.h"

namespace framemill::media {
namespace {

constexpr int64_t mostXmpBytes = 1 << 20;

/// A box's fields, from the first on. Those past its end are 0.
class BoxFields {
public:
    explicit BoxFields(std::string contents) : m_contents(std::move(contents)) {}

    bool hasMore() const { return m_place < m_contents.size(); }

    std::string bytes(size_t count) {
        std::string taken = hasMore() ? m_contents.substr(m_place, count) : "";
        m_place += count;
        return taken;
    }

    /// Held below 2^48, so that sums of them cannot overflow.
    int64_t number(size_t count) { return bigEndian(bytes(count)) & 0xffff'ffff'ffff; }

    /// Also passes over the flags.
    int64_t version() { return number(4) >> 24; }

private:
    std::string m_contents;
    size_t m_place = 0;
};

std::optional<Chunk> findBox(const MediaFile& file, std::string_view name, const Chunk& parent) {
    return findChunk(file, ChunkLayout::Boxes, [name](const Chunk& box) { return box.name == name; }, parent);
}

std::set<int64_t> idsOfXmpItems(const MediaFile& file, Chunk list) {
    list.start += BoxFields(file.read(list.start, 4)).version() == 0 ? 6 : 8;
    std::set<int64_t> ids;
    const auto note = [&](const Chunk& box) {
        constexpr int64_t longestEntry = 256;
        BoxFields entry(file.read(box.start, std::min(box.end - box.start, longestEntry)));
        const int64_t id = entry.number(entry.version() < 3 ? 2 : 4);
        if (entry.bytes(longestEntry).find("application/rdf+xml") != std::string::npos) ids.insert(id);
        return false;
    };
    findChunk(file, ChunkLayout::Boxes, note, list);
    return ids;
}

/// An item is made of pieces of the file, or of the box that starts at `inlineData`.
std::string contentsOfItems(const MediaFile& file, BoxFields places, int64_t inlineData,
                            const std::set<int64_t>& ids) {
    const int64_t version = places.version(), widths = places.number(2);
    const size_t idBytes = version < 2 ? 2 : 4, offsetBytes = widths >> 12 & 15,
                 lengthBytes = widths >> 8 & 15, baseBytes = widths >> 4 & 15,
                 indexBytes = version > 0 ? widths & 15 : 0;
    std::string contents;
    for (int64_t items = places.number(idBytes); items > 0 && lengthBytes > 0 && places.hasMore(); --items) {
        const bool isWanted = ids.contains(places.number(idBytes));
        const bool isInline = version > 0 && (places.number(2) & 15) == 1;
        places.bytes(2);  // Which file has it: always this one.
        const int64_t base = places.number(baseBytes) + (isInline ? inlineData : 0);
        for (int64_t pieces = places.number(2); pieces > 0 && places.hasMore(); --pieces) {
            places.bytes(indexBytes);
            const int64_t start = base + places.number(offsetBytes), length = places.number(lengthBytes);
            if (isWanted && start < file.size())
                contents += file.read(start, std::min(length, mostXmpBytes - std::ssize(contents)));
        }
    }
    return contents;
}

}  // namespace

std::string readHeifXmp(const MediaFile& file) {
    std::optional<Chunk> meta = findBox(file, "meta", {});
    if (!meta) return "";
    meta->start += 4;  // Its version and flags.
    const std::optional<Chunk> list = findBox(file, "iinf", *meta), places = findBox(file, "iloc", *meta);
    if (!list || !places) return "";
    std::string packets =
        contentsOfItems(file, BoxFields(contentsOf(file, *places)),
                        findBox(file, "idat", *meta).value_or(Chunk()).start, idsOfXmpItems(file, *list));
    // A packet that is padded with zeros would hide those after it.
    std::erase(packets, '\0');
    return packets;
}

}  // namespace framemill::media
