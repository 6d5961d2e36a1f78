#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

namespace framemill::media {

/// Gives consecutive frames their seconds since the first, also where a stream's times are missing or go
/// back.
class FrameClock {
public:
    FrameClock(double secondsPerTick, double fps) : m_secondsPerTick(secondsPerTick), m_period(1 / fps) {}

    double advance(std::optional<int64_t> ticks) {
        const double expected = m_latest ? *m_latest + m_period : 0;
        if (!ticks) return *(m_latest = expected);
        // Joined recordings each bring their own clock.
        constexpr double longestJitter = 0.5;
        if (!m_originTicks || secondsAt(*ticks) < *m_latest - longestJitter) {
            m_originTicks = ticks;
            m_originSeconds = expected;
        }
        return *(m_latest = std::max(secondsAt(*ticks), m_latest.value_or(0)));
    }

private:
    double secondsAt(int64_t ticks) const {
        return m_originSeconds + double(ticks - *m_originTicks) * m_secondsPerTick;
    }

    double m_secondsPerTick;
    double m_period;
    std::optional<double> m_latest;
    std::optional<int64_t> m_originTicks;
    double m_originSeconds = 0;
};

}  // namespace framemill::media
