#include "engine/media/tiff_tags.h"

#include <bit>

#include <tiff.h>

#include "engine/media/media_file.h"

namespace framemill::media {
namespace {

constexpr uint64_t longestField = 1 << 20;

/// 0 for the types that none of our tags has.
size_t bytesOf(int type) {
    switch (type) {
    case TIFF_BYTE:
    case TIFF_ASCII: return 1;
    case TIFF_SHORT: return 2;
    case TIFF_LONG:
    case TIFF_IFD: return 4;
    case TIFF_RATIONAL:
    case TIFF_SRATIONAL:
    case TIFF_DOUBLE:
    case TIFF_LONG8:
    case TIFF_IFD8: return 8;
    default: return 0;
    }
}

}  // namespace

TiffTags::TiffTags(const MediaFile& file, int64_t start) : m_file(&file), m_start(start) {
    const std::string header = read(0, 16);
    m_isBigEndian = header.starts_with("MM");
    if (!m_isBigEndian && !header.starts_with("II")) return;
    if (integer(header.substr(2, 2)) == TIFF_VERSION_BIG) m_wordBytes = 8;
    load(integer(header.substr(m_wordBytes, m_wordBytes)));
}

void TiffTags::load(uint64_t offset) {
    const size_t countBytes = m_wordBytes == 8 ? 8 : 2;
    const auto count = uint16_t(integer(read(offset, countBytes)));
    m_entries = read(offset + countBytes, count * (4 + 2 * m_wordBytes));
}

/// All of the bytes, or none.
std::string TiffTags::read(uint64_t offset, uint64_t count) const {
    if (count > longestField || offset > uint64_t{1} << 42) return "";
    const std::string bytes = m_file->read(m_start + int64_t(offset), int64_t(count));
    return bytes.size() == count ? bytes : "";
}

uint64_t TiffTags::integer(std::string_view bytes) const {
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.size(); ++i)
        value = value << 8 | uint8_t(bytes[m_isBigEndian ? i : bytes.size() - 1 - i]);
    return value;
}

double TiffTags::number(int type, std::string_view bytes) const {
    switch (type) {
    case TIFF_DOUBLE: return std::bit_cast<double>(integer(bytes));
    case TIFF_RATIONAL: return double(integer(bytes.substr(0, 4))) / double(integer(bytes.substr(4)));
    case TIFF_SRATIONAL:
        return double(int32_t(integer(bytes.substr(0, 4)))) / int32_t(integer(bytes.substr(4)));
    default: return double(integer(bytes));
    }
}

TiffTags::Field TiffTags::field(int tag) const {
    for (std::string_view rest = m_entries; !rest.empty(); rest.remove_prefix(4 + 2 * m_wordBytes)) {
        if (integer(rest.substr(0, 2)) != uint64_t(tag)) continue;
        const auto type = int(integer(rest.substr(2, 2)));
        const uint64_t bytes = uint32_t(integer(rest.substr(4, m_wordBytes))) * bytesOf(type);
        const std::string_view word = rest.substr(4 + m_wordBytes, m_wordBytes);
        return {type, bytes <= m_wordBytes ? std::string(word.substr(0, bytes)) : read(integer(word), bytes)};
    }
    return {};
}

std::vector<double> TiffTags::numbers(int tag) const {
    const auto [type, bytes] = field(tag);
    std::vector<double> values;
    for (size_t offset = 0; offset < bytes.size(); offset += bytesOf(type))
        values.push_back(number(type, std::string_view(bytes).substr(offset, bytesOf(type))));
    return values;
}

std::string TiffTags::text(int tag) const {
    const std::string bytes = field(tag).bytes;
    return bytes.substr(0, bytes.find('\0'));
}

TiffTags TiffTags::directory(int tag) const {
    TiffTags inner = *this;
    inner.m_entries.clear();
    if (const uint64_t offset = integer(field(tag).bytes); offset > 0) inner.load(offset);
    return inner;
}

}  // namespace framemill::media
