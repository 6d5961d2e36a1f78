#pragma once

struct AVFrame;

namespace cv {
class Mat;
}

namespace framemill::media {

/// Fills a 4:2:0 frame of the same even size with BT.709's limited range. FFmpeg's scaler takes a third as
/// long for that as the encoder takes for all else.
void fillWithBt709(const cv::Mat& bgr, AVFrame& frame);

}  // namespace framemill::media
