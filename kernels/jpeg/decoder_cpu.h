#pragma once

#include "kernels/bgr_surface.h"
#include "kernels/jpeg/picture.h"

namespace framemill::jpeg {

/// The CPU twin of Decoder::decode(): the same steps on the same subsequences, one thread after another. It
/// gives the same pixels and refuses the same pictures. For tests; libjpeg is several times faster.
bool decodeOnCpu(const Picture& picture, const BgrSurface& target);

}  // namespace framemill::jpeg
