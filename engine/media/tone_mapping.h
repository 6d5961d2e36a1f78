#pragma once

#include "engine/media/ffmpeg.h"

namespace cv {
class Mat;
}

namespace framemill::media {

inline bool isHdrTransfer(AVColorTransferCharacteristic transfer) {
    return transfer == AVCOL_TRC_ARIB_STD_B67 || transfer == AVCOL_TRC_SMPTE2084;
}

/// Whether it is YCbCr, and tagged as HLG or PQ. It may lie in the GPU's memory.
bool isHdr(const AVFrame& frame);

/// An HDR frame as 8-bit BGR in the colours of BT.709, on which models are trained. Up to half of diffuse
/// white (203 cd/m², by BT.2408) the light is kept, and from there to 1,000 cd/m² it is compressed. The curve
/// is the same for all frames. One in the GPU's memory is fetched first, and gives the same bits. Empty if
/// that fails.
cv::Mat toneMapped(const AVFrame& frame);

}  // namespace framemill::media
