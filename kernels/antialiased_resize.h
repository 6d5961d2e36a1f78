#pragma once

// The arithmetic of Pillow's resize, shared by the GPU and the CPU. It filters the rows and then the columns,
// with weights in fixed point, and rounds to 8 bits after each.

#include "kernels/network_input.h"

namespace framemill {

/// The source pixels from which one resized pixel is made, along one axis.
class FilterTaps {
public:
    static constexpr int weightBits = 22;

    FM_HOST_DEVICE FilterTaps(ResizeFilter filter, int position, int sourceLength, int resizedLength)
        : m_filter(filter) {
        const double step = double(sourceLength) / resizedLength, reach = reachOf(filter, step);
        m_center = (position + 0.5) * step;
        m_narrowing = 1 / fmax(step, 1.0);
        m_first = std::max(int(floor(m_center - reach + 0.5)), 0);
        m_count = std::min(int(floor(m_center + reach + 0.5)), sourceLength) - m_first;
        for (int tap = 0; tap < m_count; ++tap) m_total += response(tap);
    }

    /// A bound on count() for every position.
    static int mostTaps(ResizeFilter filter, int sourceLength, int resizedLength) {
        return 2 * int(std::ceil(reachOf(filter, double(sourceLength) / resizedLength))) + 1;
    }

    FM_HOST_DEVICE int first() const { return m_first; }
    FM_HOST_DEVICE int count() const { return m_count; }
    FM_HOST_DEVICE int weight(int tap) const {
        const double scaled = response(tap) / m_total * (1 << weightBits);
        return int(scaled < 0 ? scaled - 0.5 : scaled + 0.5);
    }

    /// The level that a sum of weighted levels stands for.
    FM_HOST_DEVICE static int levelOf(int sum) {
        return std::clamp((sum + (1 << (weightBits - 1))) >> weightBits, 0, 255);
    }

private:
    FM_HOST_DEVICE static double reachOf(ResizeFilter filter, double step) {
        return (filter == ResizeFilter::Bicubic ? 2 : 1) * fmax(step, 1.0);
    }

    /// A triangle, or Keys' cubic with a = -0.5.
    FM_HOST_DEVICE double response(int tap) const {
        const double distance = fabs((m_first + tap - m_center + 0.5) * m_narrowing);
        if (m_filter != ResizeFilter::Bicubic) return fmax(1 - distance, 0.0);
        if (distance < 1) return (1.5 * distance - 2.5) * distance * distance + 1;
        return distance < 2 ? (((distance - 5) * distance + 8) * distance - 4) * -0.5 : 0;
    }

    ResizeFilter m_filter;
    double m_center = 0;
    double m_narrowing = 1;
    double m_total = 0;
    int m_first = 0;
    int m_count = 0;
};

}  // namespace framemill
