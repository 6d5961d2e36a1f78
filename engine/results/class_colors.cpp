#include "engine/results/class_colors.h"

#include <array>
#include <bitset>
#include <map>
#include <mutex>
#include <string>

namespace framemill::results {

uint32_t classColorOf(std::string_view className) {
    static constexpr std::array<uint32_t, 10> classColors{0x35DCFF, 0xFF66D9, 0xA6F03C, 0xFFD60A, 0x3DF0A8,
                                                          0xB794FF, 0xFF5F5F, 0x6FA8FF, 0xFFC2D1, 0xFF8F33};
    static std::mutex mutex;
    static std::map<std::string, uint32_t, std::less<>> given;
    static std::bitset<classColors.size()> isTaken;
    const std::lock_guard lock(mutex);
    if (const auto known = given.find(className); known != given.end()) return known->second;
    // FNV-1a, since it must be the same in every run.
    uint32_t hash = 2166136261U;
    for (const char character : className) hash = (hash ^ uint8_t(character)) * 16777619U;
    // By the hash alone, two of a handful of classes would often look alike.
    if (isTaken.all()) isTaken.reset();
    size_t slot = hash % classColors.size();
    while (isTaken[slot]) slot = (slot + 1) % classColors.size();
    isTaken.set(slot);
    return given[std::string(className)] = classColors.at(slot);
}

}  // namespace framemill::results
