#pragma once

#include <string_view>

namespace cv {
class Mat;
}

namespace framemill::blocks {

enum class QrCorrection { Low, Medium, Quartile, High };

/// The smallest QR code (ISO/IEC 18004) for `text`: a byte for each module, 1 where it is dark, with no
/// border. Where the standard leaves a choice, it is that of Python's `qrcode` 8.0, which Roboflow uses.
/// OpenCV, libqrencode and Nayuki's encoder choose other masks, and split mixed text otherwise.
/// Throws StepError if the text does not fit.
cv::Mat qrSymbol(std::string_view text, QrCorrection correction);

}  // namespace framemill::blocks
