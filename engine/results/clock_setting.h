#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace framemill::results {

/// What the user says about a camera's clock.
struct ClockSetting {
    /// Then `seconds` is when its earliest file began, as in CaptureTime. Otherwise it is added to its times.
    bool isStart = false;
    int64_t seconds = 0;
    /// A time in UTC is shifted as it is, and not from this computer's zone.
    bool isFromUtc = false;
};

/// "2024-05-01 08:00:00", "2024-05-01 08:00", "+9h", "UTC+9h" or "-1d 2h 30m 15s". Throws Refusal.
ClockSetting parseClockSetting(std::string_view text);
/// As that reads it: "-1d 2h 15s".
std::string shiftText(const ClockSetting& shift);

}  // namespace framemill::results
