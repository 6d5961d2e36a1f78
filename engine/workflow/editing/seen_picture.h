#pragma once

// In which pixels a step works, and where those lie in the input. It is found by running the steps before it
// on a blank picture with made-up objects, so no block's arithmetic has a second copy here.

#include <map>
#include <stop_token>
#include <string>

#include "engine/workflow/editing/outline.h"

namespace framemill::inline workflow {

/// The picture that a step works on, or in which its detections are measured.
struct SeenPicture {
    /// Empty for detections that were moved out of their picture.
    Size size;
    /// With an obstacle unless it is the same for all inputs of one size.
    Transform toInput;
    /// The part of the input that it shows, or the upright box around that. Empty without an input.
    Box room;

    PointF fromInput(PointF point) const { return toInput.inverse().map(point); }
    /// How many pixels of the input the longer side of one of its own covers, in its middle.
    double scale() const;
};

/// For the steps of an outline that hold a shape, slice a picture or run a model. They are known by what they
/// read, so the answers also serve a step that is added beside them.
class SeenPictures {
public:
    SeenPictures() = default;
    /// Loads no model, and needs valid values only in the steps before those. Throws Stopped.
    SeenPictures(const Outline& outline, Size input, const std::stop_token& stop = {});

    /// One without room if it has not been looked for.
    SeenPicture of(const Outline::Step& step) const;
    /// Of the picture that the step itself is given; empty if it has none, or that is unknown.
    Size frameOf(const Outline::Step& step) const;

private:
    std::map<std::string, SeenPicture> m_bySelector;
};

}  // namespace framemill::inline workflow
