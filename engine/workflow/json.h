#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "engine/base/json.h"
#include "engine/base/json_writer.h"
#include "engine/workflow/value.h"

namespace framemill::inline workflow {

/// A repeated key keeps its last value. Throws InputError (BadJson) for a number that no double holds.
Value valueFromJson(Json json);
/// Also throws as JsonDocument does.
Value parseJson(std::string_view text);

/// How to write what JSON has no form for.
struct JsonStyle {
    /// Move detections to the coordinates of the Workflow's input image (`coordinates_system: parent`).
    bool rootCoordinates = false;
    /// Write masks as `rle_mask` instead of `points`.
    bool runLengthMasks = false;
    /// Saves an image and gives its path. Without it, an image is "<deducted_image>" and is never drawn.
    std::function<std::string(const Image&)> saveImage;
};

/// Whether `rootCoordinates` moves the set. As in Roboflow, the first row decides, and its offset moves all.
bool needsMovingToRoot(const Detections& rows);

/// Writes `value` as Roboflow serialises it.
void writeJson(JsonWriter& json, const Value& value, const JsonStyle& style = {});
std::string toJson(const Value& value, const JsonStyle& style = {});

}  // namespace framemill::inline workflow
