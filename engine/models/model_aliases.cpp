#include "engine/models/model_aliases.h"

#include <map>

#include <fmt/format.h>

namespace framemill::models {
namespace {

/// Each alias, with the id that it stands for.
std::map<std::string, std::string> makeAliases() {
    using Words = std::initializer_list<const char*>;
    std::map<std::string, std::string> aliases;
    const auto add = [&](Words stems, Words sizes, const char* ending, const char* project,
                         std::initializer_list<int> versions) {
        for (const char* stem : stems)
            for (size_t i = 0; i < versions.size(); ++i)
                aliases[fmt::format("{}{}{}", stem, sizes.begin()[i], ending)] =
                    fmt::format("{}/{}", project, versions.begin()[i]);
    };
    const Words sizes{"n", "s", "m", "l", "x"};
    const Words v8{"yolov8"}, v11{"yolov11", "yolo11"}, v26{"yolo26", "yolov26"};
    const char* const boxes = "coco";
    const char* const masks = "coco-dataset-vdnr1";
    const char* const poses = "coco-pose-detection";

    add(v8, sizes, "-640", boxes, {3, 6, 8, 7, 5});
    add(v8, sizes, "-1280", boxes, {9, 10, 11, 12, 13});
    add(v8, sizes, "-seg-640", masks, {2, 4, 5, 6, 3});
    add(v8, sizes, "-seg-1280", masks, {7, 8, 9, 10, 11});
    add(v8, sizes, "-pose-640", poses, {1, 2, 3, 4, 5});
    add(v8, {"x"}, "-pose-1280", poses, {6});
    add({"yolov10"}, {"n", "s", "m", "b", "l", "x"}, "-640", boxes, {19, 20, 21, 22, 23, 24});
    add(v11, sizes, "-640", boxes, {25, 26, 27, 28, 29});
    add(v11, sizes, "-1280", boxes, {30, 31, 32, 33, 34});
    add(v11, sizes, "-seg-640", masks, {19, 20, 21, 22, 23});
    add(v26, sizes, "-640", boxes, {41, 42, 43, 44, 45});
    add(v26, sizes, "-seg-640", masks, {27, 28, 29, 31, 34});
    add(v26, sizes, "-pose-640", poses, {12, 13, 14, 15, 16});
    add({"yolo-nas-"}, {"s", "m", "l"}, "-640", boxes, {14, 15, 16});
    add({"rfdetr-"}, {"base", "nano", "small", "medium", "large", "xlarge", "2xlarge"}, "", boxes,
        {36, 38, 39, 40, 50, 47, 48});
    add({"rfdetr-seg-"}, {"preview", "nano", "small", "medium", "large", "xlarge", "2xlarge"}, "", masks,
        {26, 41, 36, 37, 38, 39, 40});
    add({"resnet"}, {"18", "34", "50", "101"}, "", "classifiers", {1, 2, 3, 4});
    return aliases;
}

}  // namespace

std::vector<std::string> modelNames(const std::string& modelId) {
    static const std::map<std::string, std::string> aliases = makeAliases();
    const auto found = aliases.find(modelId);
    const std::string& target = found == aliases.end() ? modelId : found->second;
    std::vector<std::string> names{modelId};
    if (target != modelId) names.push_back(target);
    for (const auto& [alias, itsTarget] : aliases)
        if (itsTarget == target && alias != modelId) names.push_back(alias);
    return names;
}

}  // namespace framemill::models
