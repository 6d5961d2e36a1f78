#pragma once

#include <algorithm>
#include <cstdint>

#include "kernels/detection_head.h"

namespace framemill {

/// A segmenter's outputs for a batch. An object's logits are its coefficients times the prototypes; without
/// coefficients, they are the prototype that has the object's row number.
struct MaskHead {
    /// [image][row][prototype]
    MatrixView coefficients;
    /// [image][cell, row by row][prototype]
    MatrixView prototypes;
    int gridWidth = 0;
    int gridHeight = 0;

    FM_HOST_DEVICE bool isPerRow() const { return coefficients.columns == 0; }

    FM_HOST_DEVICE float logit(int image, int row, int cellX, int cellY) const {
        const int cell = cellY * gridWidth + cellX;
        if (isPerRow()) return prototypes.at(image, cell, row);
        float sum = 0;
#ifdef __CUDA_ARCH__
#pragma unroll 8
#endif
        for (int i = 0; i < coefficients.columns; ++i)
            sum += coefficients.at(image, row, i) * prototypes.at(image, cell, i);
        return sum;
    }

    /// What is resized and then compared with 0.5. Masks per row are resized as logits.
    FM_HOST_DEVICE float level(float logit) const { return isPerRow() ? logit + 0.5F : sigmoid(logit); }
};

/// The cells that one pixel mixes along one axis: a triangle, as wide as it takes to antialias.
struct MaskTaps {
    /// Counted from the first of the object's cells.
    int first;
    int end;
    float center;
    float slope;
    /// Makes the weights of all cells, inside the box or not, add up to 1.
    float scale;

    FM_HOST_DEVICE float height(int cell) const {
        return fmaxf(1 - fabsf((float(cell) + 0.5F - center) * slope), 0);
    }
    FM_HOST_DEVICE float weight(int cell) const { return height(cell) * scale; }
};

/// One axis of one object's mask.
struct MaskAxis {
    /// The cells of the grid that are stretched over the picture's `pictureLength` pixels.
    int windowStart;
    int windowLength;
    int pictureLength;
    /// The cells inside the object's box; all others count as 0.
    int cellStart;
    int cells;
    /// The pixels that those can reach.
    int pixelStart;
    int pixels;

    /// `pixel` counts from `pixelStart`.
    FM_HOST_DEVICE MaskTaps taps(int pixel) const {
        const float step = float(windowLength) / float(pictureLength);
        const float reach = fmaxf(step, 1);
        const float center = step * (float(pixelStart + pixel) + 0.5F);
        const int skipped = cellStart - windowStart;
        MaskTaps taps{std::max(int(floorf(center - reach + 0.5F)), 0) - skipped,
                      std::min(int(floorf(center + reach + 0.5F)), windowLength) - skipped,
                      center - float(skipped), 1 / reach, 0};
        float total = 0;
        for (int cell = taps.first; cell < taps.end; ++cell) total += taps.height(cell);
        taps.scale = 1 / total;
        taps.first = std::max(taps.first, 0);
        taps.end = std::min(taps.end, cells);
        return taps;
    }
};

/// The work for one object's mask. Its bits cover x.pixels by y.pixels, in rows of 32-bit words.
struct MaskPlan {
    int image;
    int row;
    MaskAxis x;
    MaskAxis y;
    /// Where its cells and words start among those of all the plans that are computed together.
    int64_t firstCell;
    int64_t firstWord;

    FM_HOST_DEVICE int wordsPerRow() const { return (x.pixels + 31) / 32; }
    FM_HOST_DEVICE int64_t cellCount() const { return int64_t{x.cells} * y.cells; }
    FM_HOST_DEVICE int64_t wordCount() const { return int64_t{wordsPerRow()} * y.pixels; }
};

/// Memory for computeMasks. The plans' cells and words follow each other without gaps.
struct MaskBatch {
    const MaskPlan* plans = nullptr;
    int planCount = 0;
    /// Scratch.
    float* cells = nullptr;
    int64_t cellCount = 0;
    /// The masks. May be pinned host memory, like `notFinite`.
    uint32_t* words = nullptr;
    int64_t wordCount = 0;
    /// By image: set to 1 where a mask meets NaN or infinity, and otherwise left alone.
    int* notFinite = nullptr;
};

/// Computes bit-packed masks from a head in device memory, touching nothing far from their boxes.
/// Enqueues only.
void computeMasks(const MaskHead& head, const MaskBatch& batch, cudaStream_t stream);

/// The same for one object of a head in host memory, into plan.wordCount() words. False if it meets NaN or
/// infinity.
bool computeMaskOnCpu(const MaskHead& head, const MaskPlan& plan, uint32_t* words);

}  // namespace framemill
