#pragma once

// The arithmetic of reading a detector's outputs, shared by the GPU and the CPU. All of it is FP32.

#include <cmath>

#include "kernels/matrix_view.h"

namespace framemill {

enum class BoxCoding {
    CenterSize,
    Corners,
    /// Offsets from a cell of the grids of stride 8, 16, 32 and so on, and logarithms of sizes.
    YoloxGrid,
};

enum class Scoring {
    /// Probabilities; a row stands for its best class.
    BestClass,
    /// Objectness, then probabilities. The score is the product.
    ObjectnessTimesClass,
    /// Objectness, then probabilities. Objectness passes the threshold, and the best class is the score.
    ObjectnessGate,
    /// A score, with its class in `labels`. It is multiplied by `objectness`, if that has a column.
    Listed,
    /// Logits; every pair of row and class is a candidate.
    SigmoidOfEveryClass,
    /// Logits, the last of which stands for no object.
    SoftmaxWithBackground,
    /// Logits, with that of the objectness in `objectness`. The score is the product of their sigmoids.
    SigmoidTimesObjectness,
};

/// A detector's outputs for a batch. All matrices have the same rows.
struct DetectionHead {
    MatrixView boxes;
    MatrixView scores;
    MatrixView labels;
    /// Radians; no columns unless the boxes are oriented.
    MatrixView angles;
    /// What else is wanted of the rows that are kept: keypoints. May have no columns.
    MatrixView extras;
    BoxCoding boxCoding = BoxCoding::CenterSize;
    Scoring scoring = Scoring::BestClass;
    /// Whether boxes are fractions of the input instead of its pixels.
    bool isNormalized = false;
    int inputWidth = 0;
    int inputHeight = 0;
    MatrixView objectness = {};

    FM_HOST_DEVICE int candidatesPerRow() const {
        return scoring == Scoring::SigmoidOfEveryClass ? scores.columns : 1;
    }
    FM_HOST_DEVICE int candidates() const { return scores.rows * candidatesPerRow(); }
};

/// An object in the pixels of the network's input. An oriented box is turned by `angle` about its centre.
struct Candidate {
    float x1, y1, x2, y2;
    float angle;
    float score;
    int classId;
    int row;

    bool operator==(const Candidate&) const = default;
};

struct CandidateScore {
    float score;
    int classId;
    bool passes;
    /// False if the row holds NaN or infinity.
    bool isFinite;
};

FM_HOST_DEVICE inline bool isFinite(float value) {
    return fabsf(value) < INFINITY;
}

FM_HOST_DEVICE inline float sigmoid(float logit) {
    return 1 / (1 + expf(-logit));
}

/// The first of the greatest values in the columns from `first` to before `end`, counted from `first`.
FM_HOST_DEVICE inline CandidateScore bestColumn(const MatrixView& scores, int image, int row, int first,
                                                int end) {
    CandidateScore best{-INFINITY, 0, false, true};
#ifdef __CUDA_ARCH__
#pragma unroll 8
#endif
    for (int column = first; column < end; ++column) {
        const float value = scores.at(image, row, column);
        best.isFinite &= isFinite(value);
        best.classId = value > best.score ? column - first : best.classId;
        best.score = value > best.score ? value : best.score;
    }
    return best;
}

FM_HOST_DEVICE inline CandidateScore bestSoftmaxClass(const MatrixView& logits, int image, int row) {
    CandidateScore best = bestColumn(logits, image, row, 0, logits.columns - 1);
    const float background = logits.at(image, row, logits.columns - 1);
    const float greatest = fmaxf(best.score, background);
    float sum = 0;
    for (int column = 0; column < logits.columns; ++column)
        sum += expf(logits.at(image, row, column) - greatest);
    return {expf(best.score - greatest) / sum, best.classId, false, best.isFinite && isFinite(background)};
}

/// Scores candidate `index`, which passes if it is above `threshold`.
FM_HOST_DEVICE inline CandidateScore scoreCandidate(const DetectionHead& head, int image, int index,
                                                    float threshold) {
    const MatrixView& scores = head.scores;
    const int row = index / head.candidatesPerRow();
    const float leading = scores.at(image, row, index % head.candidatesPerRow());
    CandidateScore result{leading, 0, false, true};
    switch (head.scoring) {
    case Scoring::BestClass:
    case Scoring::ObjectnessGate:
    case Scoring::ObjectnessTimesClass:
        result = bestColumn(scores, image, row, head.scoring == Scoring::BestClass ? 0 : 1, scores.columns);
        if (head.scoring == Scoring::ObjectnessTimesClass) result.score *= leading;
        break;
    case Scoring::Listed: {
        const float label = head.labels.at(image, row, 0);
        result.isFinite = isFinite(label);
        result.classId = int(fminf(fmaxf(label, 0), 1e9F));
        if (head.objectness.columns > 0) result.score *= head.objectness.at(image, row, 0);
        break;
    }
    case Scoring::SigmoidOfEveryClass:
        result = {sigmoid(leading), index % scores.columns, false, true};
        break;
    case Scoring::SoftmaxWithBackground: result = bestSoftmaxClass(scores, image, row); break;
    case Scoring::SigmoidTimesObjectness:
        result = bestColumn(scores, image, row, 0, scores.columns);
        result.score = sigmoid(result.score) * sigmoid(head.objectness.at(image, row, 0));
        break;
    }
    result.passes = (head.scoring == Scoring::ObjectnessGate ? leading : result.score) > threshold;
    result.isFinite &= isFinite(leading) && isFinite(result.score);
    for (int column = 0; column < 4; ++column) result.isFinite &= isFinite(head.boxes.at(image, row, column));
    return result;
}

FM_HOST_DEVICE inline Candidate decodeCandidate(const DetectionHead& head, int image, int index, float score,
                                                int classId) {
    const int row = index / head.candidatesPerRow();
    float box[4];
    for (int i = 0; i < 4; ++i) box[i] = head.boxes.at(image, row, i);
    if (head.boxCoding == BoxCoding::YoloxGrid) {
        int stride = 8, cell = row;
        for (int cells; cell >= (cells = (head.inputWidth / stride) * (head.inputHeight / stride));
             stride *= 2)
            cell -= cells;
        const int gridWidth = head.inputWidth / stride;
        const int cellX = cell % gridWidth, cellY = cell / gridWidth;
        box[0] = (box[0] + float(cellX)) * float(stride);
        box[1] = (box[1] + float(cellY)) * float(stride);
        box[2] = expf(box[2]) * float(stride);
        box[3] = expf(box[3]) * float(stride);
    }
    if (head.isNormalized)
        for (int i = 0; i < 4; ++i) box[i] *= float(i % 2 == 0 ? head.inputWidth : head.inputHeight);
    const float angle = head.angles.columns > 0 ? head.angles.at(image, row, 0) : 0;
    if (head.boxCoding == BoxCoding::Corners)
        return {box[0], box[1], box[2], box[3], angle, score, classId, row};
    const float halfWidth = box[2] / 2, halfHeight = box[3] / 2;
    return {box[0] - halfWidth,
            box[1] - halfHeight,
            box[0] + halfWidth,
            box[1] + halfHeight,
            angle,
            score,
            classId,
            row};
}

FM_HOST_DEVICE inline bool isFinite(const Candidate& box) {
    return isFinite(box.x2 - box.x1) && isFinite(box.y2 - box.y1) && isFinite(box.angle);
}

/// Intersection over union; NaN, which exceeds no threshold, if neither box has an area.
FM_HOST_DEVICE inline float uprightOverlap(const Candidate& a, const Candidate& b) {
    const float shared =
        fmaxf(fminf(a.x2, b.x2) - fmaxf(a.x1, b.x1), 0) * fmaxf(fminf(a.y2, b.y2) - fmaxf(a.y1, b.y1), 0);
    return shared / ((a.x2 - a.x1) * (a.y2 - a.y1) + (b.x2 - b.x1) * (b.y2 - b.y1) - shared);
}

/// ProbIoU (Murrugarra-Llerena et al., 2021), by which oriented detectors are trained and suppressed: one
/// less the Hellinger distance between the Gaussians that have the boxes' moments.
FM_HOST_DEVICE inline float orientedOverlap(const Candidate& a, const Candidate& b, float scale = 1) {
    struct Covariance {
        float xx, yy, xy;
        FM_HOST_DEVICE float determinant() const { return fmaxf(xx * yy - xy * xy, 0); }
    };
    const auto covariance = [scale](const Candidate& box) {
        const float width = (box.x2 - box.x1) * scale, height = (box.y2 - box.y1) * scale;
        const float along = width * width / 12, across = height * height / 12;
        const float c = cosf(box.angle), s = sinf(box.angle);
        return Covariance{along * c * c + across * s * s, along * s * s + across * c * c,
                          (along - across) * c * s};
    };
    constexpr float tiny = 1e-7F;
    const Covariance first = covariance(a), second = covariance(b);
    const Covariance sum{first.xx + second.xx, first.yy + second.yy, first.xy + second.xy};
    const float dx = (a.x1 + a.x2 - b.x1 - b.x2) / 2 * scale, dy = (a.y1 + a.y2 - b.y1 - b.y2) / 2 * scale;
    const float apart =
        (sum.xx * dy * dy + sum.yy * dx * dx - 2 * sum.xy * dx * dy) / (4 * (sum.determinant() + tiny));
    const float unlike =
        logf(sum.determinant() / (4 * sqrtf(first.determinant() * second.determinant()) + tiny) + tiny) / 2;
    return 1 - sqrtf(1 - expf(-fminf(fmaxf(apart + unlike, tiny), 100)) + tiny);
}

}  // namespace framemill
