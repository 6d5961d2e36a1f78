#pragma once

#include <string>
#include <string_view>

namespace framemill::inline base {

/// In lower-case hexadecimal. Only for ids that Roboflow makes so: it proves nothing.
std::string md5(std::string_view bytes);

}  // namespace framemill::inline base
