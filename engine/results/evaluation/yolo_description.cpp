#include "engine/results/evaluation/yolo_description.h"

#include <algorithm>

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/base/text_file.h"
#include "engine/results/evaluation/labels.h"

namespace fs = std::filesystem;

namespace framemill::results::evaluation {
namespace {

void requireShortText(std::string_view text, const fs::path& file) {
    if (text.size() > longestLabelText)
        throw Refusal(
            fmt::format("{} has a name of over {} bytes. Shorten it.", file.string(), longestLabelText));
}

/// A dataset's YAML file, whose keys each hold a text, a list of texts or a map of texts.
class DatasetYaml {
public:
    struct Item {
        /// Empty except in a map.
        std::string key;
        std::string text;
    };

    explicit DatasetYaml(const fs::path& file) : m_file(file) {
        try {
            m_root = YAML::Load(readTextFile(file, 1));
        } catch (const YAML::Exception& error) {
            refuse(error);
        }
    }

    bool has(const char* key) const { return m_root.IsMap() && m_root[key]; }

    /// One for a text, and none for a key that is empty or missing.
    std::vector<Item> itemsOf(const char* key) const try {
        if (!has(key)) return {};
        const YAML::Node value = m_root[key];
        if (value.IsScalar()) return {{"", shortText(value)}};
        std::vector<Item> items;
        for (const auto& entry : value)
            items.push_back(value.IsMap() ? Item{shortText(entry.first), shortText(entry.second)}
                                          : Item{"", shortText(entry)});
        return items;
    } catch (const YAML::Exception& error) {
        refuse(error);
    }

private:
    std::string shortText(const YAML::Node& node) const {
        auto text = node.as<std::string>();
        requireShortText(text, m_file);
        return text;
    }

    [[noreturn]] void refuse(const YAML::Exception& error) const {
        throw Refusal(
            fmt::format("{} cannot be read at line {}: {}. Write its classes as `names: [car, bus]`.",
                        m_file.string(), error.mark.line + 1, error.msg));
    }

    fs::path m_file;
    YAML::Node m_root;
};

/// A dataset that has been moved still has its old `path`, so that counts only if it exists.
fs::path datasetFolderOf(const DatasetYaml& yaml, const fs::path& file) {
    for (const DatasetYaml::Item& named : yaml.itemsOf("path"))
        if (fs::is_directory(file.parent_path() / named.text)) return file.parent_path() / named.text;
    return file.parent_path();
}

std::vector<std::string> splitEntriesOf(const DatasetYaml& yaml) {
    std::vector<std::string> entries;
    for (const char* key : {"train", "val", "test"})
        for (DatasetYaml::Item& item : yaml.itemsOf(key)) entries.push_back(std::move(item.text));
    return entries;
}

std::vector<fs::path> splitFoldersOf(const DatasetYaml& yaml, const fs::path& file) {
    const fs::path dataset = datasetFolderOf(yaml, file);
    const auto normal = [](const fs::path& path) { return (path / "").lexically_normal().parent_path(); };
    std::vector<fs::path> folders;
    for (std::string entry : splitEntriesOf(yaml)) {
        std::ranges::replace(entry, '\\', '/');
        // Roboflow writes "../valid/images" for a folder beside the file.
        if (entry.starts_with("../") && fs::is_directory(dataset / entry.substr(3))) entry.erase(0, 3);
        if (fs::is_directory(dataset / entry)) folders.push_back(normal(dataset / entry));
        // A list of pictures, which lie somewhere in the dataset.
        if (fs::is_regular_file(dataset / entry)) folders.push_back(normal(dataset));
    }
    if (folders.empty()) folders.push_back(normal(dataset));
    return folders;
}

std::map<int64_t, std::string> namesIn(const DatasetYaml& yaml, const fs::path& file) {
    std::map<int64_t, std::string> names;
    for (const auto& [key, name] : yaml.itemsOf("names")) {
        const std::optional<double> number = key.empty() ? double(names.size()) : parseNumber(key);
        if (!number || !names.emplace(roundToInt(*number), name).second)
            throw Refusal(
                fmt::format("In {}, the class '{}' has no number of its own. Write `names` as a list, "
                            "or in lines such as `0: car`.",
                            file.string(), name));
    }
    return names;
}

YoloDescription readNameList(const fs::path& file) {
    YoloDescription description{file};
    const std::string text = readTextFile(file);
    for (const std::string& line : split(trimmed(text), '\n')) {
        if (trimmed(line).empty())
            throw Refusal(file.string() +
                          " has an empty line between names, which leaves their numbers in doubt. Remove it, "
                          "or give it a name.");
        requireShortText(line, file);
        description.names.emplace(std::ssize(description.names), trimmed(line));
    }
    return description;
}

std::optional<YoloDescription> readIfDescription(const fs::path& file) {
    const std::string name = toLowerAscii(file.filename().native()), extension = extensionOf(file);
    const bool isList = name == "classes.txt" || name == "_darknet.labels" || extension == ".names";
    const bool isYaml = extension == ".yaml" || extension == ".yml";
    if (name.starts_with('.') || !(isList || isYaml) || !fs::is_regular_file(file)) return std::nullopt;
    if (isList) return readNameList(file);
    const DatasetYaml yaml(file);
    return YoloDescription{.file = file, .names = namesIn(yaml, file), .hasKeypoints = yaml.has("kpt_shape")};
}

}  // namespace

YoloDescription readYoloYaml(const fs::path& file) {
    const DatasetYaml yaml(file);
    return {file, namesIn(yaml, file), yaml.has("kpt_shape"), splitFoldersOf(yaml, file)};
}

std::optional<YoloDescription> findYoloDescription(const fs::path& folder) {
    std::optional<YoloDescription> found;
    for (const auto& entry : fs::directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
        std::optional<YoloDescription> next = readIfDescription(entry.path());
        if (!next || next->names.empty()) continue;
        if (found && found->names != next->names)
            throw Refusal(
                fmt::format("{} and {} name different classes. Remove one, or give the right YAML "
                            "file as the labels.",
                            found->file.string(), next->file.string()));
        if (!found || next->hasKeypoints) found = std::move(next);
    }
    return found;
}

}  // namespace framemill::results::evaluation
