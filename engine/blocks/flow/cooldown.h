#pragma once

#include <optional>

#include "engine/workflow/codec.h"

namespace framemill::blocks {

/// A block's State for something that may happen only every so often. Times are media time in microseconds.
class Cooldown {
public:
    /// True the first time, and when at least `seconds` have passed since it was last true.
    bool tryStart(int64_t now, double seconds) {
        if (m_start && double(now - *m_start) / 1e6 < seconds) return false;
        m_start = now;
        return true;
    }

    Value save() const { return Codec<decltype(m_start)>::encode(m_start); }
    void restore(const Value& saved) { m_start = Codec<decltype(m_start)>::decode(saved); }

private:
    std::optional<int64_t> m_start;
};

}  // namespace framemill::blocks
