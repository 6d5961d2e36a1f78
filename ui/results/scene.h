#pragma once

#include <QString>

#include "engine/results/browse/selection.h"
#include "ui/pictures/overlays.h"
#include "ui/pictures/picture.h"
#include "ui/pictures/shape_painting.h"

namespace framemill::plan {
class JobWorkflow;
}

namespace framemill::results::objects {
struct ObjectSet;
}

namespace framemill::ui {

/// What the user has chosen to have drawn.
struct Layers {
    bool isOn = true;
    OverlayOptions overlay;
    bool slices = false;
    /// With the lines and zones.
    bool tracks = true;
};

/// One row together with its picture, so that the two are never out of step.
struct Scene {
    enum class Fault { None, Missing, Unreadable };

    /// With a fault it has no image, and the size that the row gives, if any.
    Picture picture;
    Fault fault = Fault::None;
    /// The engine's words for the fault.
    QString faultMessage;
    std::filesystem::path file;
    /// The picture is there, and is not a saved image.
    bool showsInput = false;
    /// The name of the one that is shown.
    std::string output;

    std::string line;
    /// Without its outputs, which are below.
    results::ResultRow row;
    /// What the selection keeps, the most confident first, in the picture's pixels.
    std::vector<results::Prediction> predictions;
    /// The classes that a classifier of the whole picture scored, the best first.
    std::vector<results::Prediction> scores;
    std::vector<std::vector<Rect>> slices;
    /// The engine's words for why detections have no boxes here, if so.
    QString unplacedMessage;

    // These are known only with the job's objects.
    QString captureTime;
    std::vector<std::pair<Shape, WayNames>> shapes;
    std::vector<Trail> trails;
    /// Empty unless the job has saved one of this input.
    std::filesystem::path savedVideo;
};

struct SceneRequest {
    std::shared_ptr<const results::Selection> selection;
    /// Of the selection's index.
    std::shared_ptr<const results::IndexedInput> input;
    int64_t row = 0;
    int longestSide = viewedSide;
    /// If it is not null, nothing is decoded.
    Picture knownPicture;
    /// The output whose saved image is to stand in for the input, if the row has one.
    std::string savedImage;
    /// It gives the slices, and may be null.
    std::shared_ptr<const plan::JobWorkflow> workflow;
    /// It may be null.
    std::shared_ptr<const results::objects::ObjectSet> objects;
};

/// Not for the window's thread. Throws if the row cannot be read, but not for its picture.
Scene loadScene(const SceneRequest& request, const std::stop_token& stop);

/// "0:42" or "1:02:03".
QString playTimeText(double seconds);

}  // namespace framemill::ui
