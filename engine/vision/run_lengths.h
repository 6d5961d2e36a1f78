#pragma once

#include <string_view>

#include "engine/vision/mask.h"

namespace framemill::inline vision {

/// The reverse of encodeRunLengths(). Whatever lies beyond the image is dropped. Throws InputError
/// ("bad_row").
Mask decodeRunLengths(std::string_view text, Size imageSize);

}  // namespace framemill::inline vision
