#pragma once

// What a YOLO dataset says of itself, in data.yaml or a list of names. Throws Refusal and InputError.

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace framemill::results::evaluation {

struct YoloDescription {
    std::filesystem::path file;
    /// By class number.
    std::map<int64_t, std::string> names;
    /// Whether keypoints follow each box. Without them, a long line is an outline.
    bool hasKeypoints = false;
    /// From readYoloYaml(): those of `train`, `val` and `test` that exist, or else the dataset's own.
    std::vector<std::filesystem::path> folders;
};

YoloDescription readYoloYaml(const std::filesystem::path& file);

/// From the files in the folder itself that name classes, which must agree.
std::optional<YoloDescription> findYoloDescription(const std::filesystem::path& folder);

}  // namespace framemill::results::evaluation
