#pragma once

#include <string>
#include <string_view>

namespace cv {
class Mat;
}

// Nearly all of libpng's time goes into zlib, which it cannot do without. These use libdeflate, which is the
// fastest to read, and ISA-L, which is the fastest to write.

namespace framemill::media {

/// BGR with the bits that cv::imread gives, before any turning. Empty unless `bytes` is a sound PNG of the
/// usual kind (8-bit RGB or RGBA, not interlaced, not animated): libpng must then read it, or say what is
/// wrong. The caller has checked the picture's size.
cv::Mat decodePlainPng(std::string_view bytes);

/// Of 8-bit BGR or grey pixels.
std::string encodePng(const cv::Mat& pixels);

}  // namespace framemill::media
