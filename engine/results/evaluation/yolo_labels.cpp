// Labels in YOLO's form: a text file for each picture, with a line for each object.

#include <algorithm>
#include <cmath>
#include <sstream>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/base/text_file.h"
#include "engine/media/input_listing.h"
#include "engine/results/evaluation/labels.h"
#include "engine/results/evaluation/yolo_description.h"

namespace fs = std::filesystem;

namespace framemill::results::evaluation {
namespace {

std::vector<double> numbersInLine(std::string line) {
    // Some tools write the decimal commas of the user's language.
    std::ranges::replace(line, ',', '.');
    std::istringstream words(line);
    std::vector<double> numbers;
    for (std::string word; words >> word;) {
        const std::optional<double> number = parseNumber(word);
        if (!number || !std::isfinite(*number)) throw Refusal("it is not numbers with spaces between them");
        numbers.push_back(*number);
    }
    return numbers;
}

/// From what follows the class: a box, perhaps with a confidence or keypoints, or the points of an outline.
Box boxInLine(std::span<const double> numbers, bool hasKeypoints) {
    const bool isBox = numbers.size() >= 4 && (numbers.size() <= 5 || hasKeypoints);
    if (!isBox && (numbers.size() < 6 || numbers.size() % 2 != 0))
        throw Refusal(
            fmt::format("{} numbers follow the class, but a box has 4 and an outline has pairs. "
                        "Keypoints need `kpt_shape` in data.yaml",
                        numbers.size()));
    if (isBox) numbers = numbers.first(4);
    // A box may reach a little beyond its picture.
    if (std::ranges::any_of(numbers, [](double number) { return number < -0.5 || number > 1.5; }))
        throw Refusal("positions must be shares of the picture's size, from 0 to 1, and not pixels");
    if (!isBox) return boxAround(numbers);
    const double x = numbers[0], y = numbers[1], width = std::abs(numbers[2]), height = std::abs(numbers[3]);
    return {x - width / 2, y - height / 2, x + width / 2, y + height / 2};
}

std::string classInLine(double number, const YoloDescription& description) {
    const int whole = roundToInt(number);
    if (whole < 0 || whole != number) throw Refusal(fmt::format("{} is not a class number", number));
    if (description.names.empty()) return std::to_string(whole);
    const auto name = description.names.find(whole);
    if (name == description.names.end())
        throw Refusal(fmt::format("{} has no name for the class {}. Classes count from 0",
                                  description.file.string(), whole));
    return name->second;
}

void readLabelFile(const fs::path& file, const YoloDescription& description, LabelledPicture& picture) {
    constexpr size_t mostMebibytes = 256;
    int64_t lineNumber = 0;
    try {
        std::string text = readTextFile(file, mostMebibytes);
        if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
        std::set<std::vector<double>> seen;
        for (const std::string& line : split(text, '\n')) {
            ++lineNumber;
            const std::vector<double> numbers = numbersInLine(line);
            if (numbers.empty()) continue;
            if (seen.insert(numbers).second)
                picture.labels.push_back(
                    {classInLine(numbers[0], description),
                     boxInLine(std::span(numbers).subspan(1), description.hasKeypoints)});
            else
                ++picture.repeats;
        }
    } catch (const Refusal& reason) {
        picture.fault =
            fmt::format("Line {} of {} is not a YOLO label: {}. Correct it, or export the labels again.",
                        lineNumber, file.string(), reason.what());
    } catch (const InputError& error) {
        picture.fault = error.what();
    }
}

/// The path with its last part called `from` renamed, as Ultralytics finds a picture's labels; else empty.
fs::path counterpartOf(const fs::path& path, const std::string& from, const std::string& to) {
    std::string text = path.native() + '/';
    const size_t at = text.rfind('/' + from + '/');
    if (at == std::string::npos) return {};
    text.replace(at + 1, from.size(), to).pop_back();
    return text;
}

class YoloReader {
public:
    explicit YoloReader(const fs::path& path) : m_root(path) {
        if (fs::is_directory(path)) {
            list(path);
            return;
        }
        m_root = path.parent_path();
        m_given = readYoloYaml(path);
        for (const fs::path& folder : m_given.folders) list(folder);
    }

    LabelSet read() {
        for (const auto& [stem, file] : m_files) {
            LabelledPicture& picture = m_set.pictures.emplace_back();
            picture.name = {.root = m_root, .path = stem.lexically_relative(m_root), .hasExtension = false};
            picture.isInShares = true;
            picture.lacksFile = file.empty();
            if (picture.lacksFile) continue;
            const YoloDescription& description = descriptionFor(file.parent_path());
            picture.hasClassNumbers = description.names.empty();
            readLabelFile(file, description, picture);
        }
        for (const auto& [number, name] : m_given.names) m_set.classes.insert(name);
        return std::move(m_set);
    }

private:
    /// Of a dataset's `images` and `labels`, the user may name either.
    void list(const fs::path& folder) {
        for (const fs::path& place :
             {folder, counterpartOf(folder, "images", "labels"), counterpartOf(folder, "labels", "images")})
            if (fs::is_directory(place))
                for (const fs::path& file : filesBelow(place)) add(file);
    }

    void add(const fs::path& file) {
        if (extensionOf(file) == ".txt") {
            if (toLowerAscii(file.stem().native()) != "classes")
                m_files[file.parent_path() / file.stem()] = file;
        } else if (media::mediaKindOf(file.filename().native()) == media::MediaKind::Image) {
            // A split without a folder of labels has not been labelled.
            const fs::path labels = counterpartOf(file.parent_path(), "images", "labels");
            if (fs::is_directory(labels)) m_files.try_emplace(labels / file.stem());
        }
    }

    /// The nearest, up to two folders above the one given, as for `valid/labels`.
    const YoloDescription& descriptionFor(const fs::path& folder) {
        if (!m_given.names.empty()) return m_given;
        if (const auto known = m_descriptions.find(folder); known != m_descriptions.end())
            return known->second;
        std::optional<YoloDescription> own = findYoloDescription(folder);
        if (!own) {
            const bool isTop = folder == m_root.parent_path().parent_path() || !folder.has_relative_path();
            return m_descriptions[folder] = isTop ? m_given : descriptionFor(folder.parent_path());
        }
        for (const auto& [number, name] : own->names) m_set.classes.insert(name);
        if (folder.lexically_relative(m_root).native().starts_with(".."))
            m_set.notes.push_back("The names of the classes are from " + own->file.string() + ".");
        return m_descriptions[folder] = std::move(*own);
    }

    fs::path m_root;
    YoloDescription m_given;
    /// By its path without the extension, each label file; empty for a picture that has none.
    std::map<fs::path, fs::path> m_files;
    std::map<fs::path, YoloDescription> m_descriptions;
    LabelSet m_set;
};

}  // namespace

LabelSet readYoloLabels(const fs::path& path) {
    return YoloReader(path).read();
}

}  // namespace framemill::results::evaluation
