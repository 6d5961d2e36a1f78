#pragma once
// Names that must differ each time. What goes into rows comes from a Seed instead.

#include <string>

namespace framemill::inline base {

/// Of a-z and 0-9.
std::string randomName(size_t length);

std::string randomUuid();

}  // namespace framemill::inline base
