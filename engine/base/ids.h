#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace framemill::inline base {

/// 128 bits derived from a path of names and numbers. It stands in wherever Roboflow draws a random
/// number, so that the same job always writes the same bytes.
class Seed {
public:
    Seed with(std::string_view name) const;
    Seed with(uint64_t number) const;

    uint64_t bits() const { return m_low; }
    /// In the form of a version 4 UUID.
    std::string uuid() const;

private:
    uint64_t m_low = 0;
    uint64_t m_high = 0;
};

}  // namespace framemill::inline base
