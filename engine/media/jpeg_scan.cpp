// Each code's length says where the next one starts, so a single walk leaves the processor waiting for its
// look-ups. Here four walks take turns in a loop with hardly a branch, and all else happens outside it.

#include "engine/media/jpeg_scan.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <utility>

#include <jpeglib.h>

#include "engine/media/jpeg_codes.h"

namespace framemill::media {
namespace {

constexpr size_t lanes = 4;
constexpr size_t slotsPerBlock = JpegCodes::slotsPerBlock;
/// A block more than a unit has, where the walk stops.
constexpr size_t slotsPerLane = (JpegScan::mostBlocks + 1) * slotsPerBlock;
/// A coefficient takes at most four bytes, and a look-up reads four.
constexpr size_t longestUnit = JpegScan::mostBlocks * DCTSIZE2 * 4 + 4;
constexpr size_t windowBytes = 16 << 10;
constexpr size_t bytesPerLane = windowBytes + longestUnit;
constexpr JpegCodes::Steps noSteps{};

struct Cursor {
    size_t bit = 0;
    size_t slot = 0;
};

/// All that the loop reads, in one piece so that it needs one register. Each lane has its part.
struct Track {
    /// Coded data, free of stuffing.
    std::array<char, lanes * bytesPerLane> bytes{};
    std::array<const JpegCodes::Steps*, lanes * slotsPerLane> steps{};

    [[gnu::always_inline]] unsigned peek(size_t bit, int count) const {
        uint32_t word = 0;
        std::memcpy(&word, &bytes[bit / 8], sizeof word);
        return __builtin_bswap32(word) << bit % 8 >> (32 - count);
    }

    [[gnu::always_inline]] bool step(Cursor& cursor) const {
        const JpegCodes::Step& step = (*steps[cursor.slot])[peek(cursor.bit, JpegCodes::lookupBits)];
        if (step.bits == 0) [[unlikely]]
            return false;
        cursor = {cursor.bit + step.bits, step.slotAfter(cursor.slot)};
        return true;
    }
};

/// Moves all cursors until one meets a unit's end, a long code or damage, and says which.
#ifndef __SANITIZE_THREAD__  // A clone is chosen before that sanitizer has started, which crashes.
[[gnu::target_clones("bmi2", "default")]]
#endif
size_t runUntilOneStops(const Track& track, std::array<Cursor, lanes>& cursors) {
    auto [first, second, third, fourth] = cursors;
    const auto stop = [&](size_t lane) {
        cursors = {first, second, third, fourth};
        return lane;
    };
    while (true) {
        if (!track.step(first)) return stop(0);
        if (!track.step(second)) return stop(1);
        if (!track.step(third)) return stop(2);
        if (!track.step(fourth)) return stop(3);
    }
}

/// One scan on one lane of the track.
class Walk {
public:
    Walk(const JpegScan& scan, std::optional<size_t>& length, Track& track, size_t lane, Cursor& cursor)
        : m_scan(scan),
          m_length(length),
          m_track(track),
          m_cursor(cursor),
          m_firstByte(lane * bytesPerLane),
          m_firstSlot(lane * slotsPerLane),
          m_rest(scan.bytes),
          m_unitsLeft(scan.units) {
        layOutSlots();
        m_cursor.slot = m_firstSlot;
        startSegment();
    }

    /// Deals with what stopped the cursor. False once the walk is over; a sound scan then has its length.
    bool attend() {
        const size_t block = (m_cursor.slot - m_firstSlot) / slotsPerBlock,
                     slot = m_cursor.slot % slotsPerBlock;
        if (slot > 0 && slot <= JpegCodes::acSlots) return false;
        if (block == m_scan.blocks.size()) return finishUnit();
        const JpegCodes& codes = slot == 0 ? *m_scan.blocks[block].dc : *m_scan.blocks[block].ac;
        const JpegCodes::Step step = codes.longStep(m_track.peek(m_cursor.bit, 16));
        m_cursor = {m_cursor.bit + step.bits, step.slotAfter(m_cursor.slot)};
        return step.bits > 0;
    }

private:
    void layOutSlots() {
        const JpegCodes::Steps** slots = &m_track.steps[m_firstSlot];
        std::fill_n(slots, slotsPerLane, &noSteps);
        for (const JpegScan::Block& block : m_scan.blocks) {
            const JpegCodes::Steps** end = slots + slotsPerBlock;
            slots[0] = &block.dc->singles();
            std::fill(slots + JpegCodes::acSlots + 1, end - JpegCodes::longestRun, &block.ac->runs());
            std::fill(end - JpegCodes::longestRun, end, &block.ac->singles());
            slots = end;
        }
    }

    void startSegment() {
        m_unitsInSegment = std::min(m_unitsLeft, m_scan.unitsPerSegment);
        m_unitsLeft -= m_unitsInSegment;
        m_marker.reset();
        m_cursor.bit = 8 * m_endByte;
        refill();
    }

    bool finishUnit() {
        if (m_cursor.bit > 8 * m_endByte) return false;
        m_cursor.slot = m_firstSlot;
        if (--m_unitsInSegment > 0) {
            if (!m_marker && m_cursor.bit / 8 + longestUnit > m_endByte) refill();
            return true;
        }
        // Cameras pad the end of a scan, but nothing belongs before a restart marker.
        if (m_unitsLeft == 0) {
            if (skipToMarker() == JPEG_EOI) m_length = m_scan.bytes.size() - m_rest.size();
            return false;
        }
        if (!m_marker) refill();
        if (m_marker != JPEG_RST0 + m_restarts++ % 8 || (m_cursor.bit + 7) / 8 != m_endByte) return false;
        startSegment();
        return true;
    }

    int skipToMarker() {
        while (!m_marker) {
            m_cursor.bit = 8 * m_endByte;
            refill();
        }
        return *m_marker;
    }

    /// Moves what is unread to the window's start, and adds bytes until it is full or the segment ends.
    void refill() {
        char* window = &m_track.bytes[m_firstByte];
        size_t filled = m_endByte - m_cursor.bit / 8;
        std::memmove(window, &m_track.bytes[m_cursor.bit / 8], filled);
        m_cursor.bit = 8 * m_firstByte + m_cursor.bit % 8;
        while (!m_marker && filled < windowBytes) {
            const std::string_view ahead = m_rest.substr(0, windowBytes - filled);
            const size_t plain = ahead.copy(window + filled, ahead.find('\xff'));
            filled += plain;
            m_rest.remove_prefix(plain);
            if (filled < windowBytes && takeEscape()) window[filled++] = '\xff';
        }
        m_endByte = m_firstByte + filled;
    }

    /// Takes a byte of 255 with what it announces. True if that is the byte itself, as data.
    bool takeEscape() {
        if (m_rest.size() < 2) {
            m_marker = 0;
            return false;
        }
        const auto code = uint8_t(m_rest[1]);
        m_rest.remove_prefix(code == 0xff ? 1 : 2);
        if (code != 0 && code != 0xff) m_marker = code;
        return code == 0;
    }

    const JpegScan& m_scan;
    std::optional<size_t>& m_length;
    Track& m_track;
    Cursor& m_cursor;
    size_t m_firstByte;
    size_t m_firstSlot;
    size_t m_endByte = m_firstByte;
    /// What is not in the window yet.
    std::string_view m_rest;
    /// That which ends the segment, once the window has all before it; 0 for the end of the file.
    std::optional<int> m_marker;
    int64_t m_restarts = 0;
    int64_t m_unitsInSegment = 0;
    /// After this segment.
    int64_t m_unitsLeft;
};

std::shared_ptr<const JpegCodes> codesOf(const jpeg_decompress_struct& jpeg, int number, bool isAc) {
    if (number >= NUM_HUFF_TBLS) return nullptr;
    const JHUFF_TBL* table = (isAc ? jpeg.ac_huff_tbl_ptrs : jpeg.dc_huff_tbl_ptrs)[number];
    return table ? JpegCodes::of(std::span(table->bits).subspan<1>(), table->huffval, isAc) : nullptr;
}

}  // namespace

std::optional<JpegScan> JpegScan::of(const jpeg_decompress_struct& jpeg) {
    JpegScan scan{{reinterpret_cast<const char*>(jpeg.src->next_input_byte), jpeg.src->bytes_in_buffer}};
    const bool isInterleaved = jpeg.comps_in_scan > 1;
    for (int i = 0; i < jpeg.comps_in_scan; ++i) {
        const jpeg_component_info& component = *jpeg.cur_comp_info[i];
        const Block block{codesOf(jpeg, component.dc_tbl_no, false),
                          codesOf(jpeg, component.ac_tbl_no, true)};
        if (!block.dc || !block.ac) return {};
        scan.blocks.insert(scan.blocks.end(),
                           isInterleaved ? component.h_samp_factor * component.v_samp_factor : 1, block);
    }
    if (jpeg.comps_in_scan != jpeg.num_components || scan.blocks.size() > mostBlocks) return {};

    const auto unitsAlong = [&](int64_t pixels, int factor) {
        const int unit = DCTSIZE * (isInterleaved ? factor : 1);
        return (pixels + unit - 1) / unit;
    };
    scan.units = unitsAlong(jpeg.image_width, jpeg.max_h_samp_factor) *
                 unitsAlong(jpeg.image_height, jpeg.max_v_samp_factor);
    scan.unitsPerSegment = jpeg.restart_interval > 0 ? jpeg.restart_interval : scan.units;
    return scan;
}

std::vector<std::optional<size_t>> lengthsOfSoundScans(std::span<const JpegScan> scans) {
    std::vector<std::optional<size_t>> lengths(scans.size());
    const auto track = std::make_unique<Track>();
    std::array<Cursor, lanes> cursors;
    std::array<std::optional<Walk>, lanes> walks;
    size_t started = 0, busy = 0;
    const auto startNext = [&](size_t lane) {
        walks[lane].reset();
        if (started == scans.size()) return;
        walks[lane].emplace(scans[started], lengths[started], *track, lane, cursors[lane]);
        ++started;
    };
    for (size_t lane = 0; lane < lanes; ++lane) startNext(lane);

    while (busy < lanes) {
        if (!walks[busy]) {
            ++busy;
            continue;
        }
        // An idle lane shadows a busy one, which saves the loop from asking.
        for (size_t lane = 0; lane < lanes; ++lane)
            if (!walks[lane]) cursors[lane] = cursors[busy];
        const size_t stopped = runUntilOneStops(*track, cursors);
        const size_t lane = walks[stopped] ? stopped : busy;
        if (!walks[lane]->attend()) startNext(lane);
    }
    return lengths;
}

}  // namespace framemill::media
