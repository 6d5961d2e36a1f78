#include "engine/blocks/classical/qr_reader.h"

#include <opencv2/objdetect.hpp>

namespace framemill::blocks {

void framemillReadQrCodes(const cv::Mat& pixels, std::vector<QrCode>& codes) {
    // The search clusters with the thread's generator, which must not depend on what the thread did before.
    cv::theRNG() = cv::RNG();
    std::vector<std::string> texts;
    std::vector<cv::Point2f> corners;
    if (!cv::QRCodeDetector().detectAndDecodeMulti(pixels, texts, corners)) return;
    for (size_t i = 0; i < texts.size(); ++i) {
        const cv::Point2f first = corners.at(4 * i), last = corners.at(4 * i + 2);
        codes.push_back({{first.x, first.y, last.x, last.y}, texts[i]});
    }
}

}  // namespace framemill::blocks
