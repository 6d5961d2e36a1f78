#pragma once

#include <cstdint>
#include <string_view>

namespace framemill::results {

/// 0xRRGGBB, for the window and for exports alike. It is bright, to be drawn over pictures with a dark halo.
/// A class keeps it for the life of the process; of two that would get the same, the later takes the next.
/// Thread-safe.
uint32_t classColorOf(std::string_view className);

}  // namespace framemill::results
