#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

namespace cv {
class Mat;
}

namespace framemill::media {

/// Brings a file's values into 8 bits: `low` becomes 0, and `high` 255.
struct Stretch {
    double low = 0;
    double high = 255;

    cv::Mat appliedTo(const cv::Mat& values) const;
};

/// 16 bits to 8 by dropping the low byte.
constexpr Stretch highByte{127.5, 127.5 + 255 * 256};

/// A sample of a file's values, from which its one stretch is chosen. docs/reference/rasters.md has the rule.
class ValueSample {
public:
    /// `plane` has one channel. Of its values, those count where `valid` is not 0, or all if that is empty.
    void add(const cv::Mat& plane, const cv::Mat& valid);

    /// Nothing for unsigned 16-bit values that are fine as they are, as a photo's.
    std::optional<Stretch> chooseStretch(bool has16Bits);

private:
    /// Zeros are not among these.
    std::vector<float> m_values;
    float m_least = std::numeric_limits<float>::max();
    float m_most = std::numeric_limits<float>::lowest();
    bool m_hasZeros = false;
};

}  // namespace framemill::media
