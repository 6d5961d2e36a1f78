#pragma once

// Reading Huffman codes, on the GPU and the CPU alike.

#include <array>
#include <cstdint>

#include "kernels/host_device.h"
#include "kernels/jpeg/picture.h"

namespace framemill::jpeg {

/// What one code stands for: a coefficient after a run of zeros, or the end of a block.
class Symbol {
public:
    /// Both end a block from anywhere in it.
    static constexpr int endOfBlock = blockArea, noSuchCode = 127;

    Symbol() = default;
    constexpr Symbol(int codeBits, int valueBits, int advance)
        : m_fields(uint16_t((codeBits + valueBits) | valueBits << 5 | advance << 9)) {}

    /// Of the code and the value after it: 1 to 31.
    constexpr int bits() const { return m_fields & 31; }
    /// The coefficients that it passes, its own included.
    constexpr int advance() const { return m_fields >> 9; }
    /// `window` holds the 32 bits from the code on.
    constexpr int value(uint32_t window) const {
        const int all = (1 << (m_fields >> 5 & 15)) - 1, stored = int(window >> (32 - bits())) & all;
        return stored > all / 2 ? stored : stored - all;
    }

private:
    uint16_t m_fields;
};

/// Any 16 bits give some symbol, since decoding starts in the wrong place on purpose.
class alignas(16) HuffmanTable {
public:
    HuffmanTable() = default;
    HuffmanTable(const CodeList& codes, bool isAc);

    /// Of the code at the top of `window`.
    constexpr Symbol symbolAt(uint32_t window) const {
        const Symbol symbol = m_byFirstBits[window >> (32 - shortBits)];
        if (symbol.bits() != 0) return symbol;
        const uint32_t pattern = window >> 16;
        int longer = 0;
        FM_UNROLL
        for (const uint32_t end : m_patternEnds) longer += pattern >= end;
        if (longer == longLengths) return {1, 0, Symbol::noSuchCode};
        return m_inOrder[uint8_t((pattern >> (longLengths - 1 - longer)) + m_orderOffsets[longer])];
    }

private:
    static constexpr int shortBits = 10, longLengths = 16 - shortBits;

    /// Without bits where the code is longer.
    std::array<Symbol, 1 << shortBits> m_byFirstBits;
    std::array<Symbol, 256> m_inOrder;
    /// For each longer length: the first 16 bits that lie past its codes, and what turns a code into its
    /// place in `m_inOrder`.
    std::array<uint32_t, longLengths> m_patternEnds;
    std::array<uint8_t, longLengths> m_orderOffsets;
};

struct HuffmanTables {
    /// DC and AC of luma, then of chroma.
    std::array<HuffmanTable, 4> tables;

    constexpr const HuffmanTable& of(bool isChroma, bool isAc) const { return tables[2 * isChroma + isAc]; }
};

/// Reads bytes from their highest bit down.
class BitReader {
public:
    /// How far past the data it may load, if no symbol is read that starts there.
    static constexpr int overreadBytes = 16;

    FM_HOST_DEVICE BitReader(const uint32_t* words, uint32_t bit)
        : m_words(words),
          m_bit(bit),
          m_high(swapped(words[bit / 32])),
          m_low(swapped(words[bit / 32 + 1])),
          m_ahead(words[bit / 32 + 2]) {}

    FM_HOST_DEVICE uint32_t bit() const { return m_bit; }
    /// The next 32 bits.
    FM_HOST_DEVICE uint32_t window() const {
        return uint32_t((uint64_t{m_high} << 32 | m_low) << m_bit % 32 >> 32);
    }

    /// At most 32.
    FM_HOST_DEVICE void skip(int bits) {
        const bool leavesWord = ((m_bit + bits) ^ m_bit) & 32;
        m_bit += bits;
        if (!leavesWord) return;
        m_high = m_low;
        m_low = swapped(m_ahead);
        m_ahead = m_words[m_bit / 32 + 2];
    }

private:
    FM_HOST_DEVICE static uint32_t swapped(uint32_t word) {
#ifdef __CUDA_ARCH__
        return __byte_perm(word, 0, 0x0123);
#else
        return __builtin_bswap32(word);
#endif
    }

    const uint32_t* m_words;
    uint32_t m_bit;
    uint32_t m_high;
    uint32_t m_low;
    /// Loaded a word early, so that nothing waits for it.
    uint32_t m_ahead;
};

}  // namespace framemill::jpeg
