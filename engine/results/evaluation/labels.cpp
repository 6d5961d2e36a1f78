#include "engine/results/evaluation/labels.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/results/output_folder.h"

namespace fs = std::filesystem;

namespace framemill::results::evaluation {
namespace {

constexpr const char* whatToGive =
    "Give a COCO .json file, a YOLO dataset's data.yaml, or a folder of YOLO .txt files.";

/// A dataset comes with texts that are no labels, such as a README.
bool holdsLabelFiles(const LabelSet& set) {
    return std::ranges::any_of(set.pictures, [](const LabelledPicture& picture) {
        return picture.fault.empty() && !picture.lacksFile;
    });
}

LabelSet readFolder(const fs::path& folder) {
    LabelSet set = readYoloLabels(folder);
    if (holdsLabelFiles(set)) return set;
    std::vector<fs::path> files = filesBelow(folder);
    std::erase_if(files, [](const fs::path& file) { return extensionOf(file) != ".json"; });
    if (files.size() == 1 && !std::ranges::any_of(set.pictures, &LabelledPicture::lacksFile))
        return readCocoLabels(files.front());
    if (files.size() > 1)
        throw Refusal(fmt::format("{} holds {} JSON files. Give the one with the COCO labels, such as {}.",
                                  folder.string(), files.size(), files.front().string()));
    const auto faulty =
        std::ranges::find_if(set.pictures, [](const LabelledPicture& one) { return !one.fault.empty(); });
    throw Refusal(fmt::format("{} holds no labels that can be read. {}", folder.string(),
                              faulty == set.pictures.end() ? whatToGive : faulty->fault));
}

}  // namespace

LabelSet readLabels(const fs::path& path) try {
    if (!fs::exists(path)) throw Refusal(fmt::format("{} does not exist. {}", path.string(), whatToGive));
    // Links stay as they are: a linked `labels` belongs to the `images` beside the link.
    const fs::path whole = (fs::absolute(path) / "").lexically_normal().parent_path();
    if (fs::is_directory(path)) return readFolder(whole);
    const std::string extension = extensionOf(path);
    if (extension == ".json") return readCocoLabels(path);
    if (extension == ".yaml" || extension == ".yml") return readYoloLabels(whole);
    throw Refusal(fmt::format("{} is not in a format of labels that Framemill reads. {}{}", path.string(),
                              whatToGive, extension == ".zip" ? " Unpack the archive first." : ""));
} catch (const InputError& error) {
    throw Refusal(error.what());
} catch (const fs::filesystem_error& error) {
    throw Refusal(fmt::format("Cannot read the labels in {}: {}. Check their permissions and their disk.",
                              path.string(), error.code().message()));
}

std::vector<fs::path> filesBelow(const fs::path& folder) {
    std::vector<fs::path> files;
    std::set<fs::path> entered{fs::canonical(folder)};
    fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink);
    for (; entry != fs::end(entry); ++entry) {
        const fs::path& path = entry->path();
        const std::string name = path.filename();
        std::error_code brokenLink;
        const bool isFolder = entry->is_directory(brokenLink);
        if (name.starts_with('.') || isMadeByAJob(path.parent_path(), name) ||
            (isFolder && !entered.insert(fs::canonical(path)).second))
            entry.disable_recursion_pending();
        else if (!isFolder)
            files.push_back(path);
    }
    std::ranges::sort(files, {}, [](const fs::path& file) { return std::string_view(file.native()); });
    return files;
}

std::string extensionOf(const fs::path& file) {
    return toLowerAscii(file.extension().native());
}

Box boxAround(std::span<const double> coordinates) {
    Box box{coordinates[0], coordinates[1], coordinates[0], coordinates[1]};
    for (size_t i = 2; i + 1 < coordinates.size(); i += 2)
        box = box.united({coordinates[i], coordinates[i + 1], coordinates[i], coordinates[i + 1]});
    return box;
}

}  // namespace framemill::results::evaluation
