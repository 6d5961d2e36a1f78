#pragma once

#include <span>

#include "engine/models/heads/model_spec.h"
#include "kernels/instance_masks.h"

namespace framemill::models {

/// How one picture is laid into a network's input, and the way back for what is found there. Sizes and
/// rounding are Roboflow's.
class Placement {
public:
    /// `spec` must outlive it. Throws StepError for a picture without pixels.
    Placement(const ModelSpec& spec, Size picture);

    const InputWindow& window() const { return m_window; }

    /// The object in the picture's coordinates, without a mask. `keypoints` are its values in the head.
    Detection toDetection(const Candidate& object, std::span<const float> keypoints) const;
    /// `image` is the picture's place in the head's batch.
    MaskPlan planMask(const MaskHead& head, int image, const Candidate& object) const;

private:
    PointF toPicture(float x, float y) const;
    Polygon orientedCorners(const Candidate& object) const;
    std::vector<Keypoint> toKeypoints(int classId, std::span<const float> values) const;

    const ModelSpec* m_spec;
    Size m_picture;
    InputWindow m_window;
    /// Input pixels for each of the picture's.
    float m_scaleX = 1;
    float m_scaleY = 1;
};

/// The mask that a plan's plan.wordCount() words hold.
Mask toMask(const MaskPlan& plan, std::vector<uint32_t> words);

}  // namespace framemill::models
