#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace framemill::media {

/// One of a JPEG's Huffman tables, as steps that pass over its codes without decoding them. Immutable.
///
/// A walk's whole state is a *slot*. Each block has 128: the first for its DC code, and the upper half for
/// its AC coefficients 1 to 63. So a full block leads to the next one's first slot, and an overfull one to a
/// slot that stands for nothing.
class JpegCodes {
public:
    static constexpr int slotsPerBlock = 128, acSlots = 64;
    static constexpr int lookupBits = 11;
    /// The most coefficients that one step passes.
    static constexpr int longestRun = 16;

    struct Step {
        /// Of the codes and their values. 0 if there is no such step.
        uint8_t bits = 0;
        uint8_t skipped = 0;
        uint16_t advance = 0;

        size_t slotAfter(size_t slot) const { return (slot | skipped) + advance; }
    };
    /// By the next `lookupBits` bits.
    using Steps = std::array<Step, 1 << lookupBits>;

    /// `counts` says how many codes there are of each length from 1 to 16. Recent tables are shared.
    static std::shared_ptr<const JpegCodes> of(std::span<const uint8_t, 16> counts,
                                               std::span<const uint8_t, 256> symbols, bool isAc);
    JpegCodes(std::span<const uint8_t, 16> counts, std::span<const uint8_t, 256> symbols, bool isAc);

    /// Over one code.
    const Steps& singles() const { return m_singles; }
    /// Over as many AC codes as fit, for where the block has room for more than `longestRun`.
    const Steps& runs() const { return m_runs; }
    /// Over one code that is too long for those, by the next 16 bits.
    Step longStep(unsigned bits) const {
        const unsigned index = bits - m_firstLongPattern;
        return index < m_longSteps.size() ? m_longSteps[index] : Step{};
    }

private:
    Steps m_singles;
    Steps m_runs;
    unsigned m_firstLongPattern = 0;
    std::vector<Step> m_longSteps;
};

}  // namespace framemill::media
