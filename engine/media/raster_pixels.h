#pragma once

#include <cstddef>
#include <memory>

#include "engine/vision/geometry.h"

namespace cv {
class Mat;
}

namespace framemill::inline vision {
class Mosaic;
}

namespace framemill::media {

class Raster;

/// All of it, as stored. Throws InputError.
cv::Mat readWhole(const Raster& raster);

/// Upright pixels that stay in the file, keeping the latest `cacheBytes` of those that were decoded.
std::shared_ptr<const Mosaic> openMosaic(std::unique_ptr<Raster> raster, size_t cacheBytes);

/// Enough for a row of slices across a picture of this size, so that slicing decodes each pixel once.
size_t windowCacheBytes(Size size);
/// What a mosaic of this size keeps for its sketches.
size_t sketchBytes(Size size);

}  // namespace framemill::media
