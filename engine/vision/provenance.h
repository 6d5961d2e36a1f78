#pragma once

#include <string>

#include "engine/vision/geometry.h"

namespace framemill::inline vision {

/// Where an image lies within a larger one.
struct Origin {
    std::string id;
    Point offset;
    /// Of the larger image.
    Size size;

    bool operator==(const Origin&) const = default;
};

/// Where an image came from. Detections made on the image share the record.
struct Provenance {
    Size imageSize;
    /// The image that this one was cut from. As in Roboflow, the id is the cut-out's own.
    Origin parent;
    /// The Workflow's input image.
    Origin root;

    bool isCutOut() const { return parent.id != root.id; }
    bool operator==(const Provenance&) const = default;
};

}  // namespace framemill::inline vision
