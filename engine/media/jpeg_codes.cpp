#include "engine/media/jpeg_codes.h"

#include <algorithm>
#include <map>
#include <string>

namespace framemill::media {
namespace {

using Step = JpegCodes::Step;
using CodeLengths = std::array<uint8_t, 1 << JpegCodes::lookupBits>;

/// In a DC table a symbol is a number of value bits. In an AC table those are its low half, and the high half
/// counts the zero coefficients before the value.
Step stepOver(int length, uint8_t symbol, bool isAc) {
    const auto bits = uint8_t(length + (symbol & 15));
    if (!isAc) return symbol > 15 ? Step{} : Step{bits, 0, JpegCodes::acSlots + 1};
    const bool endsBlock = (symbol & 15) == 0 && symbol != 0xf0;
    return endsBlock ? Step{bits, JpegCodes::acSlots - 1, 1} : Step{bits, 0, uint16_t((symbol >> 4) + 1)};
}

Step runOver(unsigned pattern, const JpegCodes::Steps& singles, const CodeLengths& lengths) {
    Step run;
    while (run.bits < JpegCodes::lookupBits && run.skipped == 0) {
        const size_t rest = (pattern << run.bits) % singles.size();
        const Step next = singles[rest];
        if (next.bits == 0 || run.bits + lengths[rest] > JpegCodes::lookupBits) break;
        const int advance = next.skipped != 0 ? next.advance : run.advance + next.advance;
        if (advance > JpegCodes::longestRun) break;
        run = {uint8_t(run.bits + next.bits), next.skipped, uint16_t(advance)};
    }
    return run;
}

}  // namespace

std::shared_ptr<const JpegCodes> JpegCodes::of(std::span<const uint8_t, 16> counts,
                                               std::span<const uint8_t, 256> symbols, bool isAc) {
    // Making them takes as long as checking a small picture, and most cameras use the same four.
    constexpr size_t mostKept = 16;
    thread_local std::map<std::string, std::shared_ptr<const JpegCodes>> kept;
    std::string key(counts.begin(), counts.end());
    key.append(symbols.begin(), symbols.end()).push_back(char(isAc));
    if (const auto found = kept.find(key); found != kept.end()) return found->second;
    if (kept.size() == mostKept) kept.clear();
    return kept[key] = std::make_shared<const JpegCodes>(counts, symbols, isAc);
}

JpegCodes::JpegCodes(std::span<const uint8_t, 16> counts, std::span<const uint8_t, 256> symbols, bool isAc) {
    CodeLengths lengths{};
    // Codes count upward, so each one owns the next range of 16-bit patterns.
    unsigned pattern = 0;
    for (int length = 1, index = 0; length <= 16; ++length)
        for (int i = 0; i < counts[length - 1] && index < 256 && pattern < 1 << 16; ++i) {
            const Step step = stepOver(length, symbols[index++], isAc);
            const unsigned first = pattern >> (16 - lookupBits);
            pattern += 1 << (16 - length);
            if (length > lookupBits) {
                m_longSteps.resize(pattern - m_firstLongPattern, step);
                continue;
            }
            m_firstLongPattern = pattern;
            std::fill_n(&m_singles[first], 1 << (lookupBits - length), step);
            std::fill_n(&lengths[first], 1 << (lookupBits - length), length);
        }
    if (isAc)
        for (unsigned bits = 0; bits < m_runs.size(); ++bits)
            m_runs[bits] = runOver(bits, m_singles, lengths);
}

}  // namespace framemill::media
