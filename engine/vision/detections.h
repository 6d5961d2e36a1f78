#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/vision/geometry.h"
#include "engine/vision/mask.h"
#include "engine/vision/provenance.h"

namespace framemill::inline vision {

struct Keypoint {
    /// The point's index in its skeleton.
    int classId = 0;
    std::string className;
    double confidence = 0;
    PointF position;
};

/// Data that a block adds to a row, where it is written under this name: `time_in_zone`, `velocity`...
struct Attachment {
    using Data = std::variant<double, std::string, PointF, Polygon>;
    /// Starts the name of one that only travels between Python blocks, as JSON text.
    static constexpr char unwritten = '.';

    std::string name;
    Data data;
};

/// One object. All geometry is in the coordinates of the image that it was found on.
struct Detection {
    Box box;
    double confidence = 0;
    int64_t classId = 0;
    std::string className;
    std::string id;
    /// Null for a row that belongs to no image, such as a merged one.
    std::shared_ptr<const Provenance> provenance;
    std::optional<Mask> mask;
    std::optional<std::vector<Keypoint>> keypoints;
    std::optional<int64_t> trackerId;
    std::vector<Attachment> attachments;
    /// Stands in for the provenance's once the geometry has left that image, or if there is no provenance.
    std::shared_ptr<const Transform> ownToInput;

    /// From the geometry to the file or frame that the job read.
    const Transform& toInput() const;
    void setToInput(Transform transform);
    /// For geometry that was made from `source`'s too. It has no place unless the two are measured alike.
    void deriveFrom(const Detection& source);

    /// Null if the row has no such data.
    const Attachment::Data* attachment(std::string_view name) const;
    /// The corners of a box that is turned; null for an upright one.
    const Polygon* orientedBox() const;
    /// Adds or replaces.
    void attach(std::string_view name, Attachment::Data data);
    /// Moves the box, the mask, the keypoints and the attached `polygon`, and notes it in toInput(). The
    /// provenance stays.
    void translate(Point by);
    /// Whether no pixel of a mask lies outside `canvas`.
    bool fitsMaskIn(const Rect& canvas) const;
    /// Cuts the mask to an image. A row that loses pixels by that no longer tells where its object is.
    void clipMask(Size image);
};

/// Rows tell the size of their image. A set that a search left without any tells it itself.
struct Detections : std::vector<Detection> {
    using std::vector<Detection>::vector;

    /// What is written as the size while there are no rows: in own coordinates, and in the input's.
    std::optional<Size> ownSize;
    std::optional<Size> rootSize;

    /// Call it on what was found in an image. As in Roboflow, a set that loses its rows later has no size.
    void recordSearchOf(const Provenance& image) {
        if (empty()) rootSize = image.root.size;
    }
};

/// Places on a box, and the centre of a mask.
enum class Anchor {
    Center,
    CenterLeft,
    CenterRight,
    TopLeft,
    TopCenter,
    TopRight,
    BottomLeft,
    BottomCenter,
    BottomRight,
    CenterOfMass,
};

/// Throws StepError for the centre of mass of a row without a mask.
PointF anchorPoint(const Detection& detection, Anchor anchor);

}  // namespace framemill::inline vision
