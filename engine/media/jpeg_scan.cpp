#include "engine/media/jpeg_scan.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <jpeglib.h>

namespace framemill {
namespace {

/// Reads bytes that are free of stuffing, highest bit first. It does not look where they end.
class BitReader {
public:
    explicit BitReader(const char* bytes) : m_start(bytes), m_next(bytes) {}

    /// Makes at least 56 bits available.
    void refill() {
        uint64_t word = 0;
        std::memcpy(&word, m_next, sizeof word);
        m_bits |= __builtin_bswap64(word) >> m_count;
        m_next += (63 - m_count) / 8;
        m_count |= 56;
    }
    unsigned peek(int count) const { return unsigned(m_bits >> (64 - count)); }
    void skip(unsigned count) {
        m_bits <<= count;
        m_count -= count;
    }
    size_t bytesUsed() const { return size_t(m_next - m_start) - m_count / 8; }

private:
    const char* m_start;
    const char* m_next;
    uint64_t m_bits = 0;
    unsigned m_count = 0;
};

class HuffmanTable {
public:
    static constexpr int lookupBits = 12;

    /// In a DC table a symbol is a number of value bits. In an AC table those are its low half, and the high
    /// half counts the zero coefficients before the value.
    struct Code {
        /// 0 if the bits spell no code.
        uint8_t length = 0;
        uint8_t symbol = 0;

        unsigned bitsWithValue() const { return length + (symbol & 15); }
        unsigned coefficients() const { return (symbol >> 4) + 1; }
        bool endsBlock() const { return (symbol & 15) == 0 && symbol != 0xf0; }
    };
    /// All the AC codes that fit in one look-up.
    struct alignas(4) Run {
        uint8_t bits = 0;
        /// A whole block's worth if not even one code fits.
        uint8_t coefficients = DCTSIZE2;
        bool endsBlock = false;
    };

    HuffmanTable(const JHUFF_TBL& table, bool isAc) {
        // Codes count upward, so each one owns the next range of 16-bit patterns.
        unsigned pattern = 0;
        for (int length = 1, index = 0; length <= 16; ++length)
            for (int i = 0; i < table.bits[length] && index < 256 && pattern < 1 << 16; ++i) {
                const Code code{uint8_t(length), table.huffval[index++]};
                if (length <= lookupBits)
                    std::fill_n(&m_short[pattern >> (16 - lookupBits)], 1 << (lookupBits - length), code);
                pattern += 1 << (16 - length);
                if (length > lookupBits) m_long.push_back({pattern, code});
            }
        if (isAc)
            for (unsigned bits = 0; bits < m_runs.size(); ++bits) m_runs[bits] = runOf(bits);
    }

    Run run(const BitReader& reader) const { return m_runs[reader.peek(lookupBits)]; }

    Code code(const BitReader& reader) const {
        if (const Code code = m_short[reader.peek(lookupBits)]; code.length > 0) return code;
        const auto found = std::ranges::upper_bound(m_long, reader.peek(16), {}, &LongCode::endPattern);
        return found == m_long.end() ? Code{} : found->code;
    }

private:
    struct LongCode {
        unsigned endPattern;
        Code code;
    };

    Run runOf(unsigned bits) const {
        Run run{.coefficients = 0};
        while (run.bits < lookupBits && !run.endsBlock) {
            const Code code = m_short[(bits << run.bits) % m_short.size()];
            if (code.length == 0 || run.bits + code.length > lookupBits) break;
            run.bits += code.bitsWithValue();
            run.endsBlock = code.endsBlock();
            if (!run.endsBlock) run.coefficients += code.coefficients();
        }
        return run.bits > 0 ? run : Run{};
    }

    std::array<Code, 1 << lookupBits> m_short;
    std::array<Run, 1 << lookupBits> m_runs;
    std::vector<LongCode> m_long;
};

struct BlockTables {
    const HuffmanTable* dc;
    const HuffmanTable* ac;
};

bool skipBlock(BitReader& reader, const BlockTables& tables) {
    reader.refill();
    const HuffmanTable::Code dc = tables.dc->code(reader);
    if (dc.length == 0 || dc.symbol > 15) return false;
    reader.skip(dc.bitsWithValue());

    unsigned position = 1;
    while (position < DCTSIZE2) {
        // At least 25 bits are left, so the look-up need not wait for the refill.
        const HuffmanTable::Run run = tables.ac->run(reader);
        reader.refill();
        if (position + run.coefficients < DCTSIZE2) {
            reader.skip(run.bits);
            if (run.endsBlock) return true;
            position += run.coefficients;
            continue;
        }
        const HuffmanTable::Code code = tables.ac->code(reader);
        if (code.length == 0) return false;
        reader.skip(code.bitsWithValue());
        if (code.endsBlock()) return true;
        position += code.coefficients();
    }
    return position == DCTSIZE2;
}

/// Moves the coded data at the start of `rest` to `segment`, and returns the marker that ends it, or 0.
int takeSegment(std::string_view& rest, std::string& segment) {
    segment.clear();
    for (size_t end = rest.find('\xff'); end < rest.size() - 1; end = rest.find('\xff')) {
        const auto marker = uint8_t(rest[end + 1]);
        segment.append(rest.substr(0, marker == 0 ? end + 1 : end));
        rest.remove_prefix(marker == 0xff ? end + 1 : end + 2);
        if (marker != 0 && marker != 0xff) return marker;
    }
    return 0;
}

/// A scan is a series of units (MCUs), each with a few blocks of every component.
class ScanLayout {
public:
    explicit ScanLayout(const jpeg_decompress_struct& jpeg) {
        const bool isInterleaved = jpeg.comps_in_scan > 1;
        const auto unitsAlong = [&](int64_t pixels, int factor) {
            const int unit = DCTSIZE * (isInterleaved ? factor : 1);
            return (pixels + unit - 1) / unit;
        };
        m_units = unitsAlong(jpeg.image_width, jpeg.max_h_samp_factor) *
                  unitsAlong(jpeg.image_height, jpeg.max_v_samp_factor);
        for (int i = 0; i < jpeg.comps_in_scan; ++i) {
            const jpeg_component_info& component = *jpeg.cur_comp_info[i];
            m_blocks.insert(
                m_blocks.end(), isInterleaved ? component.h_samp_factor * component.v_samp_factor : 1,
                {table(jpeg, component.dc_tbl_no, false), table(jpeg, component.ac_tbl_no, true)});
        }
    }

    /// Frames cut from Motion JPEG, for one, come without.
    bool hasTables() const {
        return std::ranges::all_of(m_blocks, [](const BlockTables& block) { return block.dc && block.ac; });
    }
    int64_t units() const { return m_units; }

    /// The bytes of `segment` that are left after `count` units, if it holds that many.
    std::optional<size_t> skipUnits(std::string& segment, int64_t count) const {
        // Room for the longest unit, so that the end is looked for only between units.
        const size_t length = segment.size();
        segment.append((m_blocks.size() + 1) * DCTSIZE2 * 4, '\0');
        BitReader reader(segment.data());
        for (; count > 0; --count) {
            for (const BlockTables& block : m_blocks)
                if (!skipBlock(reader, block)) return {};
            if (reader.bytesUsed() > length) return {};
        }
        return length - reader.bytesUsed();
    }

private:
    const HuffmanTable* table(const jpeg_decompress_struct& jpeg, int number, bool isAc) {
        if (number >= NUM_HUFF_TBLS) return nullptr;
        const JHUFF_TBL* source = (isAc ? jpeg.ac_huff_tbl_ptrs : jpeg.dc_huff_tbl_ptrs)[number];
        return source ? &m_tables.try_emplace(source, *source, isAc).first->second : nullptr;
    }

    std::map<const JHUFF_TBL*, HuffmanTable> m_tables;
    std::vector<BlockTables> m_blocks;
    int64_t m_units = 0;
};

}  // namespace

std::optional<size_t> lengthOfSoundScan(const jpeg_decompress_struct& jpeg) {
    const ScanLayout layout(jpeg);
    if (jpeg.comps_in_scan != jpeg.num_components || !layout.hasTables()) return {};
    const int64_t unitsPerSegment = jpeg.restart_interval > 0 ? jpeg.restart_interval : layout.units();

    std::string_view rest(reinterpret_cast<const char*>(jpeg.src->next_input_byte),
                          jpeg.src->bytes_in_buffer);
    std::string segment;
    segment.reserve(rest.size() + 4096);
    for (int64_t left = layout.units(), number = 0; left > 0; left -= unitsPerSegment, ++number) {
        const bool isLast = left <= unitsPerSegment;
        if (takeSegment(rest, segment) != (isLast ? JPEG_EOI : JPEG_RST0 + number % 8)) return {};
        // Cameras pad the end of a scan, but nothing belongs before a restart marker.
        const std::optional<size_t> spare = layout.skipUnits(segment, std::min(left, unitsPerSegment));
        if (!spare || (*spare > 0 && !isLast)) return {};
    }
    return jpeg.src->bytes_in_buffer - rest.size();
}

}  // namespace framemill
