#pragma once

#include <string>
#include <vector>

namespace framemill::models {

/// `modelId`, then the other names that Roboflow has for the same model, such as `coco/3` for
/// `yolov8n-640`.
std::vector<std::string> modelNames(const std::string& modelId);

}  // namespace framemill::models
