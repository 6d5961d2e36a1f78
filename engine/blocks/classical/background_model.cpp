#include "engine/blocks/classical/background_model.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <numeric>

#include "engine/base/errors.h"
#include "engine/vision/opencv.h"

namespace framemill::blocks {
namespace {

using Mode = BackgroundModel::Mode;
/// Grey uses the first channel alone.
using Sample = std::array<float, 3>;

constexpr int maxModes = 5;
/// The heaviest modes that together weigh this much are the background.
constexpr float backgroundShare = 0.9F;
/// Within this squared distance, in variances, a sample belongs to a mode.
constexpr float memberDistance = 9;
constexpr float initialVariance = 15, minVariance = 4, maxVariance = 75;
/// The prior that lets unused modes die out.
constexpr float decay = 0.05F;
/// A shadow leaves at least this share of the light.
constexpr float darkestShadow = 0.5F;

float squaredDistance(const Mode& mode, const Sample& sample, float brightness = 1) {
    float sum = 0;
    for (int channel = 0; channel < 3; ++channel) {
        const float difference = brightness * mode.mean[channel] - sample[channel];
        sum += difference * difference;
    }
    return sum;
}

/// One pixel's modes, for one frame.
class Mixture {
public:
    Mixture(Mode* modes, uint8_t& count, float rate, float threshold)
        : m_modes(modes), m_count(count), m_rate(rate), m_threshold(threshold) {}

    uint8_t classifyAndLearn(const Sample& sample) {
        bool isBackground = false, isExplained = false;
        float total = 0;
        for (int i = 0; i < m_count; ++i) {
            Mode* mode = &m_modes[i];
            mode->weight = (1 - m_rate) * mode->weight - m_rate * decay;
            if (!isExplained) {
                const float distance = squaredDistance(*mode, sample);
                isBackground |= total < backgroundShare && distance < m_threshold * mode->variance;
                isExplained = distance < memberDistance * mode->variance;
                if (isExplained) mode = absorb(i, sample, distance);
            }
            if (mode->weight < m_rate * decay) {
                mode->weight = 0;
                --m_count;
            }
            total += mode->weight;
        }
        scaleWeights(m_count, total > std::numeric_limits<float>::epsilon() ? 1 / total : 0);
        if (!isExplained) addMode(sample);
        if (isBackground) return 0;
        return isShadow(sample) ? 127 : 255;
    }

private:
    Mode* absorb(int index, const Sample& sample, float distance) {
        Mode& mode = m_modes[index];
        mode.weight += m_rate;
        const float pull = m_rate / mode.weight;
        for (int channel = 0; channel < 3; ++channel)
            mode.mean[channel] -= pull * (mode.mean[channel] - sample[channel]);
        mode.variance =
            std::clamp(mode.variance + pull * (distance - mode.variance), minVariance, maxVariance);
        return promote(index);
    }

    /// Replaces the lightest if there is no room.
    void addMode(const Sample& sample) {
        if (m_count < maxModes) ++m_count;
        const int last = m_count - 1;
        scaleWeights(last, 1 - m_rate);
        m_modes[last] = {last == 0 ? 1 : m_rate, initialVariance, {sample[0], sample[1], sample[2]}};
        promote(last);
    }

    Mode* promote(int index) {
        for (; index > 0 && m_modes[index].weight >= m_modes[index - 1].weight; --index)
            std::swap(m_modes[index], m_modes[index - 1]);
        return &m_modes[index];
    }

    void scaleWeights(int count, float factor) {
        for (int i = 0; i < count; ++i) m_modes[i].weight *= factor;
    }

    /// Whether the sample is a background colour, dimmed.
    bool isShadow(const Sample& sample) const {
        float total = 0;
        for (int i = 0; i < m_count && total <= backgroundShare; ++i) {
            const Mode& mode = m_modes[i];
            total += mode.weight;
            const float light = std::inner_product(sample.begin(), sample.end(), mode.mean, 0.0F);
            const float fullLight = std::inner_product(mode.mean, mode.mean + 3, mode.mean, 0.0F);
            if (fullLight == 0) return false;
            if (light > fullLight || light < darkestShadow * fullLight) continue;
            const float share = light / fullLight;
            if (squaredDistance(mode, sample, share) < m_threshold * mode.variance * share * share)
                return true;
        }
        return false;
    }

    Mode* m_modes;
    uint8_t& m_count;
    float m_rate;
    float m_threshold;
};

}  // namespace

void BackgroundModel::reset(Size size, int channels) {
    m_size = size;
    m_channels = channels;
    m_frames = 0;
    m_modeCounts.assign(size.area(), 0);
    m_modes.assign(size.area() * maxModes, {});
}

cv::Mat BackgroundModel::apply(const Image& frame, const Settings& settings) {
    const cv::Mat pixels = frame.read();
    if (frame.size() != m_size || frame.channels() != m_channels) reset(frame.size(), frame.channels());
    ++m_frames;
    const auto rate = float(1.0 / double(std::min<int64_t>(2 * m_frames, settings.history)));

    cv::Mat1b verdicts(pixels.size());
    size_t pixel = 0;
    for (int y = 0; y < m_size.height; ++y) {
        for (int x = 0; x < m_size.width; ++x, ++pixel) {
            Sample sample{};
            std::copy_n(pixels.ptr(y, x), m_channels, sample.begin());
            Mixture mixture(&m_modes[pixel * maxModes], m_modeCounts[pixel], rate, float(settings.threshold));
            verdicts(y, x) = mixture.classifyAndLearn(sample);
        }
    }
    return verdicts;
}

// Only the modes in use are saved: most pixels have one or two.
Value BackgroundModel::save() const {
    Bytes modes;
    for (size_t pixel = 0; pixel < m_modeCounts.size(); ++pixel)
        modes.data.append(reinterpret_cast<const char*>(&m_modes[pixel * maxModes]),
                          m_modeCounts[pixel] * sizeof(Mode));
    Bytes counts{{m_modeCounts.begin(), m_modeCounts.end()}};
    return Value::List{m_size.width, m_size.height,     m_channels,
                       m_frames,     std::move(counts), std::move(modes)};
}

void BackgroundModel::restore(const Value& saved) {
    const auto require = [](bool isSound) {
        if (!isSound) throw StepError("it is damaged.");
    };
    const Value::List& parts = saved.asList();
    require(parts.size() == 6);
    const Size size{int(parts[0].asInteger()), int(parts[1].asInteger())};
    const std::string& counts = parts[4].asBytes().data;
    require(std::ssize(counts) == size.area());
    reset(size, int(parts[2].asInteger()));
    m_frames = parts[3].asInteger();
    m_modeCounts.assign(counts.begin(), counts.end());

    std::string_view modes = parts[5].asBytes().data;
    for (size_t pixel = 0; pixel < m_modeCounts.size(); ++pixel) {
        const size_t length = m_modeCounts[pixel] * sizeof(Mode);
        require(m_modeCounts[pixel] <= maxModes && length <= modes.size());
        std::memcpy(&m_modes[pixel * maxModes], modes.data(), length);
        modes.remove_prefix(length);
    }
}

}  // namespace framemill::blocks
