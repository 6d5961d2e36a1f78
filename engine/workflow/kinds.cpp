#include "engine/workflow/kinds.h"

#include <utility>

namespace framemill::inline workflow {
namespace {

/// The first name of each bit is the one that messages use.
constexpr std::pair<std::string_view, Kinds> kindNames[] = {
    {"image", kind::image},
    {"video_metadata", kind::videoMetadata},
    {"object_detection_prediction", kind::boxes},
    {"instance_segmentation_prediction", kind::masks},
    {"rle_instance_segmentation_prediction", kind::runLengthMasks},
    {"semantic_segmentation_prediction", kind::runLengthMasks},
    {"keypoint_detection_prediction", kind::keypoints},
    {"qr_code_detection", kind::codes},
    {"bar_code_detection", kind::codes},
    {"classification_prediction", kind::classification},
    {"boolean", kind::boolean},
    {"number", kind::number},
    {"integer", kind::number},
    {"float", kind::number},
    {"float_zero_to_one", kind::number},
    {"string", kind::string},
    {"top_class", kind::string},
    {"prediction_type", kind::string},
    {"parent_id", kind::string},
    {"inference_id", kind::string},
    {"language_model_output", kind::string},
    {"secret", kind::string},
    {"roboflow_model_id", kind::string},
    {"roboflow_project", kind::string},
    {"list_of_values", kind::list},
    {"point", kind::list},
    {"zone", kind::list},
    {"contours", kind::list},
    {"rgb_color", kind::list},
    {"embedding", kind::list},
    {"dictionary", kind::dictionary},
    {"bytes", kind::bytes},
    {"timestamp", kind::timestamp},
};

}  // namespace

Kinds kindNamed(std::string_view name) {
    for (const auto& [candidate, kinds] : kindNames)
        if (candidate == name) return kinds;
    return kind::any;
}

std::string describeKinds(Kinds kinds) {
    if (kinds == kind::any) return "*";
    std::string text;
    for (const auto& [name, bit] : kindNames) {
        if ((kinds & bit) == 0) continue;
        text.append(text.empty() ? "" : " or ").append(name);
        kinds &= ~bit;
    }
    return text;
}

}  // namespace framemill::inline workflow
