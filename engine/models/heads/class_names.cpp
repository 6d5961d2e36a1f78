#include "engine/models/heads/class_names.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "engine/models/heads/coco_names.h"

namespace framemill::models {
namespace {

/// COCO's own ids, to which the DETRs keep.
constexpr int sparseCocoIds = 91;

[[noreturn]] void askForNames(const ModelSpec& spec, std::string problem) {
    throw MissingSetting(spec, {.key = "class_names", .problem = std::move(problem), .form = "cat,dog,..."});
}

bool hasSpareClasses(const ModelSpec& spec) {
    return spec.layout == Layout::RfDetr || spec.layout == Layout::Detr;
}

bool fitsExactly(const ModelSpec& spec, int classes, int64_t names) {
    // RF-DETR's last logit may stand for no object; one logit tells a semantic model's two classes apart.
    return names == classes || (spec.layout == Layout::RfDetr && names == classes - 1) ||
           (spec.layout == Layout::Semantic && classes == 1 && names == 2);
}

/// A blank line holds a class's place, or is only a blank line: the number of classes tells which.
std::vector<std::string> withoutBlanks(const ModelSpec& spec, int classes, std::vector<std::string> names) {
    std::vector<std::string> written = names;
    if (std::erase(written, "") == 0) return names;
    const bool skipsBackground =
        spec.layout == Layout::Torchvision && names.front().empty() && written.size() + 1 == names.size();
    const bool holdsPlaces = skipsBackground || fitsExactly(spec, classes, std::ssize(names));
    const bool areSlips = fitsExactly(spec, classes, std::ssize(written));
    if (holdsPlaces == areSlips && (holdsPlaces || classes == 0))
        askForNames(spec,
                    "has a blank line among its names, or no name for class 0, and its outputs do not show "
                    "whether that stands for a class");
    if (!holdsPlaces) return written;
    for (size_t id = 0; id < names.size(); ++id)
        if (names[id].empty()) names[id] = std::to_string(id);
    return names;
}

void checkNameCount(const ModelSpec& spec, int classes, const std::vector<std::string>& names) {
    if (classes == 0 || names.empty() || fitsExactly(spec, classes, std::ssize(names))) return;
    if (hasSpareClasses(spec) && classes == sparseCocoIds && names == cocoClassNames())
        askForNames(spec,
                    "numbers its classes with COCO's own ids, which have gaps, so its names are 'coco-91'");
    if (hasSpareClasses(spec) && std::ssize(names) <= classes + (spec.layout == Layout::Detr ? 1 : 0)) return;
    askForNames(spec, fmt::format("has {} classes, but the list of names has {}", classes, names.size()));
}

/// Beyond its names, or else the last, as its authors take it. COCO's last id is a class.
int classColumnsOfRfDetr(const ModelSpec& spec, int64_t names) {
    if (names > 0) return int(names);
    const int columns = spec.outputClassCount;
    const bool isAuthorsExport = spec.network.outputs.front() == "dets" && spec.keypointCount == 0;
    return isAuthorsExport && columns > 1 && columns != sparseCocoIds ? columns - 1 : 0;
}

}  // namespace

void setClasses(ModelSpec& spec, const ModelSettings& settings) {
    const int classes = spec.outputClassCount > 0 ? spec.outputClassCount : settings.exportedClassCount;
    const std::vector<std::string> names = withoutBlanks(spec, classes, settings.classNames);
    checkNameCount(spec, classes, names);
    // Where the file states no shapes, the count is checked when it has run.
    if (!names.empty() && !hasSpareClasses(spec)) spec.classCount = int(names.size());
    if (spec.layout == Layout::RfDetr) spec.classColumns = classColumnsOfRfDetr(spec, std::ssize(names));
    if (spec.classColumns > 0) spec.outputClassCount = spec.classColumns;

    const std::set removed(settings.removedClassNames.begin(), settings.removedClassNames.end());
    for (int id = 0; id < std::ssize(names); ++id) {
        if (removed.contains(names[id]))
            spec.removedClasses.push_back(id);
        else
            spec.info.classNames.push_back(names[id]);
    }
    if (names.empty())
        spec.notes.push_back(fmt::format(
            "Model '{}' does not name its classes, so they are numbered{}. To name them, set \"class_names\" "
            "in {} to a list, or to \"coco\", \"coco-91\" or \"imagenet\".",
            spec.id, spec.classColumns > 0 ? ", and the last is taken to mean no object" : "",
            settingsFileOf(spec.info.file).string()));
}

}  // namespace framemill::models
