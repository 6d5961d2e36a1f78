#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace framemill::inline base {

/// `value` with at most `decimals` decimals.
double rounded(double value, int decimals);

/// "512M", "1.5G", "2GiB" or plain bytes; the units are powers of 1024. Throws Refusal.
int64_t parseByteSize(std::string_view text);

/// "640 KiB", "1.5 GiB".
std::string formatBytes(int64_t bytes);
/// "0.4 s", "12 s", "3 min 05 s", "2 h 10 min".
std::string formatDuration(double seconds);
/// "12,345".
std::string formatCount(int64_t count);
/// "1 image", "12,345 images".
std::string formatCount(int64_t count, std::string_view noun);

}  // namespace framemill::inline base
