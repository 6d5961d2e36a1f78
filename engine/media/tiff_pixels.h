#pragma once

#include <cstddef>
#include <memory>

#include "engine/vision/geometry.h"

namespace framemill::inline vision {
class Pixels;
}

namespace framemill::media {

class TiffFile;

/// Upright pixels that stay in the file and are decoded as they are read, keeping the latest `cacheBytes`
/// of them. Reading throws InputError where the file is damaged.
std::shared_ptr<const Pixels> windowedPixels(std::unique_ptr<TiffFile> file, size_t cacheBytes);

/// Enough for a row of slices across a picture of this size, so that slicing decodes each pixel once.
size_t windowCacheBytes(Size size);

}  // namespace framemill::media
