#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "kernels/detection_head.h"

namespace framemill {

/// Which candidates become objects: those above `threshold`, best first and the lower index first among
/// equals, without those that overlap a better object, until there are `limit`.
struct SelectionRule {
    float threshold = 0;
    bool suppresses = true;
    float iouThreshold = 0;
    bool classAgnostic = false;
    int limit = 0;
    /// Above 0, the suppression is Fast NMS: only so many of the best take part, and one that is hidden still
    /// hides others.
    int contenders = 0;
    /// Oriented boxes are compared at this scale.
    float orientedScale = 1;

    FM_HOST_DEVICE bool hides(const Candidate& better, const Candidate& worse, bool isOriented) const {
        if (!classAgnostic && better.classId != worse.classId) return false;
        return (isOriented ? orientedOverlap(better, worse, orientedScale) : uprightOverlap(better, worse)) >
               iouThreshold;
    }
};

/// Where selectObjects writes. It may be pinned host memory: the kernel never reads it.
struct SelectedObjects {
    /// For each image its number of objects, or `notFinite`.
    int* counts = nullptr;
    /// [image, limit]
    Candidate* objects = nullptr;
    /// [image, limit, head.extras.columns]
    float* extras = nullptr;

    /// The head holds NaN or infinity.
    static constexpr int notFinite = -1;
};

size_t selectObjectsWorkspaceBytes(const DetectionHead& head, const SelectionRule& rule, int images);

/// Decodes a head in device memory and applies `rule` to each of `images`, however many candidates pass.
/// Enqueues only.
void selectObjects(const DetectionHead& head, const SelectionRule& rule, int images, void* workspace,
                   const SelectedObjects& selected, cudaStream_t stream);

/// The same for one image of a head in host memory. Nothing if the head holds NaN or infinity.
std::optional<std::vector<Candidate>> selectObjectsOnCpu(const DetectionHead& head, const SelectionRule& rule,
                                                         int image);

}  // namespace framemill
