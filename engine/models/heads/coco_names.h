#pragma once

#include <string>
#include <vector>

namespace framemill::models {

/// COCO's 80 classes, as the YOLO families number them.
std::vector<std::string> cocoClassNames();
/// The same by COCO's own ids, 1 to 90, as the DETR families number them. Unused ids are named by number.
std::vector<std::string> sparseCocoClassNames();
/// The 17 points of COCO's human skeleton.
std::vector<std::string> cocoKeypointNames();

}  // namespace framemill::models
