#include "kernels/jpeg/preparation.h"

#include <algorithm>
#include <bit>
#include <bitset>
#include <cstring>
#include <string>

#include "kernels/jpeg/subsequences.h"

namespace framemill::jpeg {
namespace {

constexpr uint32_t groupsOf(size_t count, size_t size) {
    return uint32_t((count + size - 1) / size);
}

/// Falling into step takes a few units. Shorter subsequences are decoded more often, and longer ones leave
/// threads without work.
int subsequenceShiftFor(size_t bytes, uint32_t units) {
    constexpr size_t unitsPerSubsequence = 4;
    return std::clamp(int(std::bit_width(8 * bytes * unitsPerSubsequence / units)), 9, 13);
}

/// The code of symbol 0, which is no difference for DC and the end of the block for AC, as '0' and '1'.
std::string codeOfZero(const CodeList& codes) {
    for (uint32_t length = 1, code = 0, place = 0; length <= 16; ++length, code *= 2)
        for (int i = 0; i < codes.counts[length - 1] && place < 256; ++i, ++code)
            if (codes.symbols[place++] == 0) return std::bitset<16>(code).to_string().substr(16 - length);
    return {};
}

FlatUnit flatUnitOf(const Picture& picture, const Task& task) {
    std::string unit;
    for (uint32_t phase = 0; phase < task.phases; ++phase) {
        const CodeLists& codes = phase < task.lumaBlocks ? picture.lumaCodes : picture.chromaCodes;
        const std::string dc = codeOfZero(codes.dc), ac = codeOfZero(codes.ac);
        if (dc.empty() || ac.empty()) return {};
        unit += dc + ac;
    }
    FlatUnit flat{0, uint32_t(unit.size())};
    for (size_t i = 0; i < 64; ++i) flat.pattern = 2 * flat.pattern + (unit[i % unit.size()] == '1');
    return flat;
}

void describe(const Picture& picture, Task& task) {
    const bool isGrey = picture.chroma.blocks() == 0;
    task.width = picture.width;
    task.height = picture.height;
    task.orientation = picture.orientation;
    task.isVideoFrame = picture.videoColours.has_value();
    task.videoColours = picture.videoColours.value_or(YuvMatrix{});
    task.chromaShiftX = isGrey ? 0 : std::countr_zero(unsigned(picture.luma.across / picture.chroma.across));
    task.chromaShiftY = isGrey ? 0 : std::countr_zero(unsigned(picture.luma.down / picture.chroma.down));
    task.lumaBlocks = picture.luma.blocks();
    task.blocksPerUnit = task.lumaBlocks + 2 * picture.chroma.blocks();
    task.phases = picture.lumaCodes == picture.chromaCodes ? 1 : task.blocksPerUnit;
    task.unitsAcross = groupsOf(picture.width, picture.luma.across * blockSide);
    task.units = task.unitsAcross * groupsOf(picture.height, picture.luma.down * blockSide);
    task.unitsPerSegment = picture.restartInterval > 0 ? picture.restartInterval : task.units;
    task.segmentCount = groupsOf(task.units, task.unitsPerSegment);
    task.subsequenceShift = subsequenceShiftFor(picture.scan.size(), task.units);
}

/// Moves the bytes before the next marker from `scan` to `out`, without the zero that follows each 255.
/// Gives the marker's code, or nothing if the data ends first or is malformed.
std::optional<uint8_t> copySegment(std::string_view& scan, char*& out) {
    while (true) {
        const size_t plain = scan.copy(out, scan.find('\xff'));
        out += plain;
        const size_t code = scan.find_first_not_of('\xff', plain);
        if (code == std::string_view::npos) return {};
        const auto marker = uint8_t(scan[code]);
        scan.remove_prefix(code + 1);
        if (marker != 0) return marker;
        if (code > plain + 1) return {};
        *out++ = '\xff';
    }
}

bool copyScan(std::string_view scan, char* const bytes, Segment* segments, Task& task) {
    constexpr uint8_t firstRestartMarker = 0xd0;
    char* out = bytes;
    segments[0] = {0, 0};
    for (uint32_t i = 0; i < task.segmentCount; ++i) {
        const std::optional<uint8_t> marker = copySegment(scan, out);
        const auto endBit = uint32_t(8 * (out - bytes)), bits = endBit - segments[i].firstBit;
        // A photo that just ends counts as cut off, but some cameras end every frame of a video so.
        const bool endsWell =
            i + 1 < task.segmentCount ? marker == firstRestartMarker + i % 8 : marker || task.isVideoFrame;
        if (!endsWell || bits == 0) return false;
        segments[i + 1] = {endBit, segments[i].firstSubsequence + groupsOf(bits, 1 << task.subsequenceShift)};
    }
    std::memset(out, 0, BitReader::overreadBytes);
    task.subsequenceCount = segments[task.segmentCount].firstSubsequence;
    return true;
}

template <class T>
void take(T*& address, size_t count, const Allocate& allocate) {
    address = static_cast<T*>(allocate(count * sizeof(T)));
}

}  // namespace

void layOut(const Picture& picture, const Allocate& input, const Allocate& scratch, Task& task) {
    describe(picture, task);
    take(task.words, groupsOf(picture.scan.size() + BitReader::overreadBytes, sizeof(uint32_t)), input);
    take(task.segments, task.segmentCount + 1, input);

    const size_t subsequences = (8 * picture.scan.size() >> task.subsequenceShift) + task.segmentCount;
    take(task.entries, subsequences, scratch);
    take(task.exits, subsequences, scratch);
    take(task.blockCounts, subsequences, scratch);
    take(task.dcSums, subsequences, scratch);
    for (Position*& exits : task.groupExits) take(exits, groupsOf(subsequences, groupSize), scratch);
    take(task.blockStarts, size_t{task.units} * task.blocksPerUnit, scratch);
    for (size_t component = 0; Plane& plane : task.planes) {
        plane.sampling = component++ == 0 ? picture.luma : picture.chroma;
        plane.blocksAcross = task.unitsAcross * plane.sampling.across;
        plane.blocks = task.units * plane.sampling.blocks();
        take(plane.samples, size_t{plane.blocks} * blockArea, scratch);
    }
}

void packScan(const Picture& picture, uint32_t* words, Segment* segments, Task& task) {
    task.tables = {{HuffmanTable(picture.lumaCodes.dc, false), HuffmanTable(picture.lumaCodes.ac, true),
                    HuffmanTable(picture.chromaCodes.dc, false), HuffmanTable(picture.chromaCodes.ac, true)}};
    task.quantisers = picture.quantisers;
    task.flatUnit = flatUnitOf(picture, task);
    task.subsequenceCount = 0;
    task.isRefused = picture.scan.size() > longestScan ||
                     !copyScan(picture.scan, reinterpret_cast<char*>(words), segments, task);
}

}  // namespace framemill::jpeg
