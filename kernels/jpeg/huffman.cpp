#include "kernels/jpeg/huffman.h"

#include <algorithm>

namespace framemill::jpeg {
namespace {

/// In a DC table a byte is a number of value bits. In an AC table those are its low half, and the high half
/// counts the zeros before the value.
Symbol symbolOf(int codeBits, uint8_t byte, bool isAc) {
    const int valueBits = byte & 15, zeros = byte >> 4;
    if (isAc && byte == 0) return {codeBits, 0, Symbol::endOfBlock};
    const bool isDefined = isAc ? valueBits > 0 || zeros == 15 : zeros == 0;
    return {codeBits, valueBits, isDefined ? zeros + 1 : Symbol::noSuchCode};
}

}  // namespace

HuffmanTable::HuffmanTable(const CodeList& codes, bool isAc) : m_byFirstBits{}, m_inOrder{} {
    // Codes count upward, so each one owns the next range of 16-bit patterns.
    uint32_t pattern = 0, place = 0;
    for (int length = 1; length <= 16; ++length) {
        const int spareBits = 16 - length;
        const auto orderOffset = uint8_t(place - (pattern >> spareBits));
        for (int i = 0; i < codes.counts[length - 1] && place < 256 && pattern < 1 << 16; ++i, ++place) {
            m_inOrder[place] = symbolOf(length, codes.symbols[place], isAc);
            if (length <= shortBits)
                std::fill_n(&m_byFirstBits[pattern >> longLengths], 1 << (shortBits - length),
                            m_inOrder[place]);
            pattern += 1 << spareBits;
        }
        if (length <= shortBits) continue;
        m_patternEnds[length - shortBits - 1] = pattern;
        m_orderOffsets[length - shortBits - 1] = orderOffset;
    }
}

}  // namespace framemill::jpeg
