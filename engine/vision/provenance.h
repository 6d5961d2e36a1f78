#pragma once

#include <string>

#include "engine/vision/geometry.h"
#include "engine/vision/transform.h"

namespace framemill::inline vision {

/// Where an image lies within a larger one.
struct Origin {
    std::string id;
    Point offset;
    /// Of the larger image.
    Size size;

    bool operator==(const Origin&) const = default;
};

/// Where an image came from. Detections made on the image share the record. The origins are what Roboflow
/// records and rows repeat: they know of crops, and of no other change.
struct Provenance {
    Size imageSize;
    /// The image that this one was cut from. As in Roboflow, the id is the cut-out's own.
    Origin parent;
    /// The Workflow's input image.
    Origin root;
    /// From the image to the file or frame that the job read, through every change.
    Transform toInput;

    bool isCutOut() const { return parent.id != root.id; }
};

}  // namespace framemill::inline vision
