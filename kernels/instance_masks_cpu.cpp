#include <vector>

#include "kernels/instance_masks.h"

namespace framemill {
namespace {

/// Each row of cells, resized to the mask's width.
std::vector<float> resizedAcross(const std::vector<float>& cells, const MaskPlan& plan) {
    std::vector<float> rows(size_t(plan.y.cells) * plan.x.pixels);
    for (int x = 0; x < plan.x.pixels; ++x) {
        const MaskTaps taps = plan.x.taps(x);
        for (int cell = taps.first; cell < taps.end; ++cell) {
            const float weight = taps.weight(cell);
            for (int y = 0; y < plan.y.cells; ++y)
                rows[size_t(y) * plan.x.pixels + x] += weight * cells[y * plan.x.cells + cell];
        }
    }
    return rows;
}

}  // namespace

bool computeMaskOnCpu(const MaskHead& head, const MaskPlan& plan, uint32_t* words) {
    std::vector<float> cells(plan.cellCount());
    for (int y = 0; y < plan.y.cells; ++y) {
        for (int x = 0; x < plan.x.cells; ++x) {
            const float logit = head.logit(plan.image, plan.row, plan.x.cellStart + x, plan.y.cellStart + y);
            if (!isFinite(logit)) return false;
            cells[y * plan.x.cells + x] = head.level(logit);
        }
    }

    const std::vector<float> rows = resizedAcross(cells, plan);
    std::vector<float> levels;
    for (int y = 0; y < plan.y.pixels; ++y) {
        levels.assign(size_t(plan.wordsPerRow()) * 32, 0);
        const MaskTaps taps = plan.y.taps(y);
        for (int cell = taps.first; cell < taps.end; ++cell) {
            const float weight = taps.weight(cell);
            const float* row = rows.data() + size_t(cell) * plan.x.pixels;
            for (int x = 0; x < plan.x.pixels; ++x) levels[x] += weight * row[x];
        }
        for (size_t x = 0; x < levels.size(); x += 32) {
            uint32_t word = 0;
            for (int bit = 0; bit < 32; ++bit) word |= uint32_t{levels[x + bit] > 0.5F} << bit;
            *words++ = word;
        }
    }
    return true;
}

}  // namespace framemill
