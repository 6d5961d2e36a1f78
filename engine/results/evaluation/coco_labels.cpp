// Labels in COCO's JSON.

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "engine/base/files.h"
#include "engine/base/json.h"
#include "engine/base/text.h"
#include "engine/results/evaluation/labels.h"

namespace fs = std::filesystem;

namespace framemill::results::evaluation {
namespace {

/// Tools write one id as 7, 7.0 or "7". Numbers come in their order, and then other texts.
using CocoId = std::pair<std::string_view, double>;

/// Also one that is written as a string.
std::optional<double> numberIn(Json value) {
    const std::optional<double> number = parseNumber(value.spelling());
    return number && std::isfinite(*number) ? number : std::nullopt;
}

CocoId idIn(Json value) {
    // Beyond this, different whole numbers become the same double.
    constexpr double largestExact = 9e15;
    const std::optional<double> number = numberIn(value);
    return number && std::abs(*number) < largestExact ? CocoId("", *number) : CocoId(value.spelling(), 0);
}

bool appendNumbers(Json list, std::vector<double>& numbers) {
    for (const Json element : list.elements()) {
        const std::optional<double> number = numberIn(element);
        if (!number) return false;
        numbers.push_back(*number);
    }
    return true;
}

std::optional<Box> boxIn(Json annotation) {
    std::vector<double> numbers;
    if (!appendNumbers(annotation["bbox"], numbers)) return std::nullopt;
    // A box that was dragged from its far corner has negative sides.
    if (numbers.size() == 4)
        return boxAround(
            std::array{numbers[0], numbers[1], numbers[0] + numbers[2], numbers[1] + numbers[3]});
    if (!numbers.empty()) return std::nullopt;
    for (const Json outline : annotation["segmentation"].elements())
        if (!appendNumbers(outline, numbers) || numbers.size() % 2 != 0) return std::nullopt;
    return numbers.empty() ? std::nullopt : std::optional(boxAround(numbers));
}

class CocoReader {
public:
    explicit CocoReader(fs::path file) : m_file(std::move(file)) {}

    LabelSet read(Json root) {
        if (!root["images"].isList() || !root["annotations"].isList() || !root["categories"].isList())
            refuse("it lacks one of the lists 'images', 'annotations' and 'categories'");
        for (const Json category : root["categories"]) addCategory(category);
        for (const Json image : root["images"]) addImage(image);
        for (const Json annotation : root["annotations"]) addAnnotation(annotation);
        LabelSet set;
        for (const auto& [id, name] : m_categories) set.classes.insert(name);
        for (auto& [id, picture] : m_pictures) set.pictures.push_back(std::move(picture));
        return set;
    }

private:
    std::string faultText(const std::string& reason) const {
        return fmt::format("{} cannot be read as COCO labels: {}. Correct it, or export the labels again.",
                           m_file.string(), reason);
    }

    [[noreturn]] void refuse(const std::string& reason) const { throw Refusal(faultText(reason)); }

    void addCategory(Json category) {
        const Json id = category["id"], name = category["name"];
        if (name.isNull() || name.spelling().empty())
            refuse(fmt::format("the category {} has no 'name'", id.spelling()));
        if (name.spelling().size() > longestLabelText)
            refuse(
                fmt::format("the category {} has a name of over {} bytes", id.spelling(), longestLabelText));
        if (m_categories.try_emplace(idIn(id), name.spelling()).first->second != name.spelling())
            refuse(fmt::format("two categories have the id {}", id.spelling()));
    }

    void addImage(Json image) {
        const Json id = image["id"];
        std::string path(image["file_name"].string());
        if (path.empty()) refuse(fmt::format("the image {} has no 'file_name'", id.spelling()));
        std::ranges::replace(path, '\\', '/');
        const auto side = [&](const char* name) { return roundToInt(numberIn(image[name]).value_or(0)); };
        LabelledPicture picture{.name = {.path = path}, .size = {side("width"), side("height")}};
        if (!m_pictures.emplace(idIn(id), std::move(picture)).second)
            refuse(fmt::format("two images have the id {}", id.spelling()));
    }

    void addAnnotation(Json annotation) {
        const auto lookUp = [&](auto& known, const char* key) -> auto& {
            const auto found = known.find(idIn(annotation[key]));
            if (found == known.end())
                refuse(fmt::format("the annotation {} has the '{}' {}, which the file does not list",
                                   annotation["id"].spelling(), key, annotation[key].spelling()));
            return found->second;
        };
        LabelledPicture& picture = lookUp(m_pictures, "image_id");
        const std::string& className = lookUp(m_categories, "category_id");
        const Json crowd = annotation["iscrowd"];
        if (const std::optional<Box> box = boxIn(annotation))
            picture.labels.push_back(
                {className, *box, crowd.boolean().value_or(numberIn(crowd).value_or(0) != 0)});
        else
            picture.fault = faultText(fmt::format("the annotation {} of {} has no 'bbox' of four numbers",
                                                  annotation["id"].spelling(), picture.name.path.string()));
    }

    fs::path m_file;
    std::map<CocoId, std::string> m_categories;
    std::map<CocoId, LabelledPicture> m_pictures;
};

JsonDocument readCocoDocument(const fs::path& file) {
    constexpr size_t mostMebibytes = 1024;
    const std::string bytes = readFile(file, mostMebibytes);
    try {
        return JsonDocument(bytes);
    } catch (const InputError& error) {
        throw Refusal(file.string() + ": " + error.what());
    }
}

}  // namespace

LabelSet readCocoLabels(const fs::path& file) {
    return CocoReader(file).read(readCocoDocument(file).root());
}

}  // namespace framemill::results::evaluation
