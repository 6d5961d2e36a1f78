#pragma once

#include "engine/vision/geometry.h"
#include "kernels/orientation.h"

namespace framemill::media {

class MediaFile;

enum class ImageContainer { Jpeg, Jpeg2000, Png, Bmp, WebP, Tiff, Heif };

/// By the first bytes. Throws InputError (NotAnImage).
ImageContainer containerOf(const MediaFile& file);

struct ImageHeader {
    /// As stored, before `orientation`.
    Size size;
    Orientation orientation;
    bool has16Bits = false;
    /// A JPEG of a kind that the GPU never decodes.
    bool isUnusualJpeg = false;
};

/// Too large to be worth holding whole: a TIFF is read by window, and nothing is copied to the GPU at once.
inline bool isHuge(Size size) {
    return size.area() > 1 << 27;
}

/// Throws InputError.
ImageHeader readImageHeader(const MediaFile& file, ImageContainer container);

}  // namespace framemill::media
