#include "engine/blocks/transform/qr_codewords.h"

#include <algorithm>
#include <array>
#include <span>

#include "engine/base/errors.h"

namespace framemill::blocks {
namespace {

using Bytes = std::vector<uint8_t>;
using Bits = std::vector<bool>;

constexpr int lastVersion = 40;
/// The standard's table 9, by correction and version.
constexpr uint8_t blockCounts[4][lastVersion] = {
    {1, 1, 1, 1,  1,  2,  2,  2,  2,  4,  4,  4,  4,  4,  6,  6,  6,  6,  7,  8,
     8, 9, 9, 10, 12, 12, 12, 13, 14, 15, 16, 17, 18, 19, 19, 20, 21, 22, 24, 25},
    {1,  1,  1,  2,  2,  4,  4,  4,  5,  5,  5,  8,  9,  9,  10, 10, 11, 13, 14, 16,
     17, 17, 18, 20, 21, 23, 25, 26, 28, 29, 31, 33, 35, 37, 38, 40, 43, 45, 47, 49},
    {1,  1,  2,  2,  4,  4,  6,  6,  8,  8,  8,  10, 12, 16, 12, 17, 16, 18, 21, 20,
     23, 23, 25, 27, 29, 34, 34, 35, 38, 40, 43, 45, 48, 51, 53, 56, 59, 62, 65, 68},
    {1,  1,  2,  4,  4,  4,  5,  6,  8,  8,  11, 11, 16, 16, 18, 16, 19, 21, 25, 25,
     25, 34, 30, 32, 35, 37, 40, 42, 45, 48, 51, 54, 57, 60, 63, 66, 70, 74, 77, 81}};
constexpr uint8_t checkBytesPerBlock[4][lastVersion] = {
    {7,  10, 15, 20, 26, 18, 20, 24, 30, 18, 20, 24, 26, 30, 22, 24, 28, 30, 28, 28,
     28, 28, 30, 30, 26, 28, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30},
    {10, 16, 26, 18, 24, 16, 18, 22, 22, 26, 30, 22, 22, 24, 24, 28, 28, 26, 26, 26,
     26, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28},
    {13, 22, 18, 26, 18, 24, 18, 22, 20, 24, 28, 26, 24, 20, 30, 24, 28, 28, 26, 30,
     28, 30, 30, 30, 30, 28, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30},
    {17, 28, 22, 16, 22, 28, 26, 26, 24, 28, 24, 28, 22, 24, 24, 30, 28, 28, 26, 28,
     30, 24, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30}};

/// A way to pack characters: each group of them becomes one number in the base of the alphabet.
struct Mode {
    int indicator;
    /// Empty for bytes.
    std::string_view alphabet;
    size_t groupSize;
    /// By the number of characters in the group, from 1.
    std::array<int, 3> groupBits;
    /// For versions up to 9, up to 26, and above.
    std::array<int, 3> lengthBits;
};

/// The densest first.
constexpr Mode modes[] = {{1, "0123456789", 3, {4, 7, 10}, {10, 12, 14}},
                          {2, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ $%*+-./:", 2, {6, 11}, {9, 11, 13}},
                          {4, "", 1, {8}, {8, 16, 16}}};

struct Segment {
    const Mode* mode;
    std::string_view text;
};

/// Runs of at least `shortest` characters get `mode`; what lies between them is offered to the next one.
void addSegments(std::string_view text, const Mode* mode, size_t shortest, std::vector<Segment>& segments) {
    if (text.empty()) return;
    if (mode->alphabet.empty()) return segments.push_back({mode, text});
    size_t done = 0;
    for (size_t start = 0; start < text.size();) {
        const size_t end = std::min(text.find_first_not_of(mode->alphabet, start), text.size());
        if (end - start >= shortest) {
            addSegments(text.substr(done, start - done), mode + 1, shortest, segments);
            segments.push_back({mode, text.substr(start, end - start)});
            done = end;
        }
        start = end + 1;
    }
    addSegments(text.substr(done), mode + 1, shortest, segments);
}

void append(Bits& bits, size_t value, int count) {
    while (count-- > 0) bits.push_back((value >> count & 1) != 0);
}

Bits bitsOf(const std::vector<Segment>& segments, int version) {
    Bits bits;
    for (const auto& [mode, text] : segments) {
        append(bits, mode->indicator, 4);
        append(bits, text.size(), mode->lengthBits[version <= 9 ? 0 : version <= 26 ? 1 : 2]);
        for (size_t start = 0; start < text.size(); start += mode->groupSize) {
            const std::string_view group = text.substr(start, mode->groupSize);
            size_t value = 0;
            for (const char letter : group)
                value = mode->alphabet.empty() ? uint8_t(letter)
                                               : value * mode->alphabet.size() + mode->alphabet.find(letter);
            append(bits, value, mode->groupBits[group.size() - 1]);
        }
    }
    return bits;
}

/// What the symbol has room for beside its fixed patterns.
size_t totalBytes(int version) {
    const int count = qrAlignmentCount(version);
    const int alignment = count == 0 ? 0 : (25 * count - 10) * count - 55;
    return ((16 * version + 128) * version + 64 - alignment - (version >= 7 ? 36 : 0)) / 8;
}

Bytes padded(const Bits& bits, size_t size) {
    constexpr size_t terminatorBits = 4;
    Bytes bytes(std::min((bits.size() + terminatorBits + 7) / 8, size));
    for (size_t i = 0; i < bits.size(); ++i) bytes[i / 8] |= int(bits[i]) << (7 - i % 8);
    for (int i = 0; bytes.size() < size; ++i) bytes.push_back(i % 2 == 0 ? 0xEC : 0x11);
    return bytes;
}

/// In GF(256).
uint8_t product(int a, int b) {
    int result = 0;
    for (; b != 0; b >>= 1, a = a << 1 ^ (a >= 0x80 ? 0x11D : 0))
        if ((b & 1) != 0) result ^= a;
    return uint8_t(result);
}

/// Reed-Solomon: the remainder after dividing by (x - 1)(x - 2)(x - 4)...
Bytes checkBytes(const Bytes& data, size_t count) {
    Bytes divisor{1};
    for (uint8_t root = 1; divisor.size() <= count; root = product(root, 2)) {
        divisor.push_back(0);
        for (size_t i = divisor.size() - 1; i > 0; --i) divisor[i] ^= product(divisor[i - 1], root);
    }
    Bytes rest = data;
    rest.resize(data.size() + count);
    for (size_t i = 0; i < data.size(); ++i)
        for (size_t j = 1; j <= count; ++j) rest[i + j] ^= product(divisor[j], rest[i]);
    return {rest.begin() + std::ssize(data), rest.end()};
}

/// The last block must be the longest.
void interleave(const std::vector<Bytes>& blocks, Bytes& result) {
    for (size_t i = 0; i < blocks.back().size(); ++i)
        for (const Bytes& block : blocks)
            if (i < block.size()) result.push_back(block[i]);
}

Bytes withChecks(std::span<const uint8_t> data, size_t blockCount, size_t checkCount) {
    std::vector<Bytes> blocks, checks;
    for (size_t left = blockCount; left > 0; --left) {
        const auto block = data.first(data.size() / left);
        checks.push_back(checkBytes(blocks.emplace_back(block.begin(), block.end()), checkCount));
        data = data.subspan(block.size());
    }
    Bytes result;
    interleave(blocks, result);
    interleave(checks, result);
    return result;
}

}  // namespace

QrCodewords qrCodewords(std::string_view text, QrCorrection correction) {
    constexpr size_t shortestRun = 20, mostDigits = 7089;
    std::vector<Segment> segments;
    // Anything longer fails below, and need not be read to its end.
    addSegments(text.substr(0, mostDigits + 1), modes, std::min(text.size(), shortestRun), segments);
    for (int version = 1; version <= lastVersion; ++version) {
        const size_t blockCount = blockCounts[int(correction)][version - 1];
        const size_t checkCount = checkBytesPerBlock[int(correction)][version - 1];
        const size_t room = totalBytes(version) - blockCount * checkCount;
        const Bits bits = bitsOf(segments, version);
        if (bits.size() <= 8 * room) return {version, withChecks(padded(bits, room), blockCount, checkCount)};
    }
    throw StepError("the text is too long for a QR code. Shorten it, or choose a lower error correction.");
}

}  // namespace framemill::blocks
