#include "engine/media/stretch.h"

#include <algorithm>
#include <cmath>

#include <opencv2/core.hpp>

namespace framemill::media {
namespace {

/// What programs write for "no value", often without declaring it.
bool isFiller(float value) {
    return value == -9999 || value == -32767 || value == -32768 || !(std::abs(value) < 1e30F);
}

double quantileOf(std::vector<float>& values, double share) {
    const auto place = values.begin() + std::lround(share * double(values.size() - 1));
    std::ranges::nth_element(values, place);
    return *place;
}

}  // namespace

cv::Mat Stretch::appliedTo(const cv::Mat& values) const {
    if (values.depth() == CV_8U && low == 0 && high == 255) return values;
    const double gain = 255 / (high - low);
    cv::Mat levels;
    values.convertTo(levels, CV_8U, gain, -low * gain);
    return levels;
}

void ValueSample::add(const cv::Mat& plane, const cv::Mat& valid) {
    // A prime, so that it falls in step with no pattern of the sensor's.
    const int64_t stride = plane.total() > 1 << 16 ? 31 : 1;
    int64_t count = 0;
    cv::Mat row;
    for (int y = 0; y < plane.rows; ++y) {
        plane.row(y).convertTo(row, CV_32F);
        for (int x = 0; x < plane.cols; ++x) {
            const float value = row.at<float>(x);
            if ((!valid.empty() && valid.at<uint8_t>(y, x) == 0) || isFiller(value)) continue;
            m_hasZeros |= value == 0;
            if (value == 0) continue;
            m_least = std::min(m_least, value);
            m_most = std::max(m_most, value);
            if (count++ % stride == 0) m_values.push_back(value);
        }
    }
}

std::optional<Stretch> ValueSample::chooseStretch(bool has16Bits) {
    const bool isBlank = m_values.empty() || (m_least == m_most && !m_hasZeros);
    if (has16Bits && isBlank) return std::nullopt;
    if (m_values.empty()) return Stretch{0, 1};
    Stretch stretch{m_least, m_most};
    // A dead pixel must not flatten the picture, and a small warm animal must still outshine the ground.
    const double first = quantileOf(m_values, 0.001), last = quantileOf(m_values, 0.999);
    if (const double margin = (last - first) / 2; margin > 0)
        stretch = {std::max(stretch.low, first - margin), std::min(stretch.high, last + margin)};

    // Zeros far from all other values are a border, as around a warped thermal picture.
    const double span = stretch.high - stretch.low;
    if (span == 0 || (m_hasZeros && std::max(stretch.low, -stretch.high) <= 4 * span))
        stretch = {std::min(stretch.low, 0.0), std::max(stretch.high, 0.0)};
    constexpr double fourteenBits = 1 << 14;
    if (has16Bits && stretch.high - stretch.low > fourteenBits) return std::nullopt;
    return stretch;
}

}  // namespace framemill::media
