#include "engine/results/evaluation/pairing.h"

#include <algorithm>
#include <cctype>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "engine/base/text.h"
#include "engine/media/input_listing.h"
#include "engine/results/folded_name.h"

namespace fs = std::filesystem;

namespace framemill::results::evaluation {
namespace {

constexpr std::string_view roboflowMark = ".rf.";

/// The ways to compare names, from the strictest.
enum class Likeness { SamePath, SameName, RoboflowsName };

/// "/site/day", without the folders that only part a dataset's pictures from its labels.
std::string foldersOf(const fs::path& file) {
    std::string text;
    for (const fs::path& part : file.lexically_normal().parent_path().relative_path())
        if (part != "images" && part != "labels") text += '/' + part.native();
    return text;
}

/// "/a/b", then "/b".
std::vector<std::string> endingsOf(const std::string& folders) {
    std::vector<std::string> endings;
    for (size_t at = folders.find('/'); at != std::string::npos; at = folders.find('/', at + 1))
        endings.push_back(folders.substr(at));
    return endings;
}

/// Roboflow turns spaces and punctuation into hyphens.
std::string wordsOf(std::string_view name) {
    std::string words;
    for (const unsigned char letter : name)
        words += letter >= 0x80 || std::isalnum(letter) ? char(letter) : ' ';
    const auto areSpaces = [](char first, char second) { return first == ' ' && second == ' '; };
    words.erase(std::ranges::unique(words, areSpaces).begin(), words.end());
    return std::string(trimmed(words));
}

struct NameParts {
    std::string stem;
    /// With its dot; empty if it is unknown.
    std::string extension;
};

NameParts partsOf(const PictureName& name) {
    if (!name.hasExtension) return {name.path.filename(), ""};
    return {name.path.stem(), name.path.extension()};
}

NameParts originalOf(const PictureName& roboflowCopy) {
    std::string stem = roboflowCopy.path.filename();
    stem.resize(stem.find(roboflowMark));
    const size_t last = stem.rfind('_');
    if (last == std::string::npos || !media::mediaKindOf("a." + stem.substr(last + 1))) return {stem, ""};
    return {stem.substr(0, last), '.' + stem.substr(last + 1)};
}

/// The labels' names, or the job's.
struct Side {
    Side(std::span<const PictureName> all, bool labels)
        : names(all), areLabels(labels), isPaired(all.size()), isAmbiguous(all.size()) {
        folders.reserve(names.size());
        for (const PictureName& name : names) {
            folders.push_back(foldedName(foldersOf(name.root / name.path)));
            if (!endings.contains(folders.back()))
                for (std::string& ending : endingsOf(folders.back())) endings.insert(std::move(ending));
        }
    }

    /// Keeps as much of each name's folders as the other side has too. So `site-a/1.jpg` never gets the
    /// labels of `site-b/1.jpg` if either side knows both sites, yet folders that only one side has do no
    /// harm.
    void keepSharedFolders(const Side& other) {
        for (std::string& own : folders)
            while (!own.empty() && !other.endings.contains(own)) own.erase(0, own.find('/', 1));
    }

    /// Nothing if the name cannot be compared in that way.
    std::optional<std::string> keyOf(size_t index, Likeness likeness, bool withExtension) const {
        const PictureName& name = names[index];
        const bool needsOriginal = likeness == Likeness::RoboflowsName && areLabels;
        if (needsOriginal && !isRoboflowCopy(name)) return std::nullopt;
        auto [stem, extension] = needsOriginal ? originalOf(name) : partsOf(name);
        if (withExtension && extension.empty()) return std::nullopt;
        if (likeness == Likeness::RoboflowsName) stem = wordsOf(stem);
        const std::string file = '/' + stem + (withExtension ? extension : "");
        return likeness == Likeness::SamePath ? foldersOf(name.path) + file
                                              : folders[index] + foldedName(file);
    }

    std::span<const PictureName> names;
    bool areLabels;
    std::vector<bool> isPaired;
    std::vector<bool> isAmbiguous;
    std::vector<std::string> folders;
    std::unordered_set<std::string> endings;
};

using NamesByKey = std::unordered_map<std::string, std::vector<size_t>>;

NamesByKey unpairedOf(const Side& side, Likeness likeness, bool withExtension) {
    NamesByKey groups;
    for (size_t index = 0; index < side.names.size(); ++index) {
        if (side.isPaired[index]) continue;
        if (const auto key = side.keyOf(index, likeness, withExtension)) groups[*key].push_back(index);
    }
    return groups;
}

void pairAlike(Side& labels, Side& inputs, Likeness likeness, bool withExtension, Pairing& pairing) {
    const NamesByKey labelGroups = unpairedOf(labels, likeness, withExtension);
    if (labelGroups.empty()) return;
    for (const auto& [key, inputGroup] : unpairedOf(inputs, likeness, withExtension)) {
        const auto found = labelGroups.find(key);
        if (found == labelGroups.end()) continue;
        const std::vector<size_t>& labelGroup = found->second;
        const bool isPair = labelGroup.size() == 1 && inputGroup.size() == 1;
        for (const size_t index : labelGroup) labels.isAmbiguous[index] = !isPair;
        for (const size_t index : inputGroup) inputs.isAmbiguous[index] = !isPair;
        if (!isPair) continue;
        labels.isPaired[labelGroup.front()] = true;
        inputs.isPaired[inputGroup.front()] = true;
        pairing.partners[labelGroup.front()] = inputGroup.front();
    }
}

}  // namespace

Pairing pairByName(std::span<const PictureName> labelled, std::span<const PictureName> inputs) {
    Side labelSide(labelled, true), inputSide(inputs, false);
    labelSide.keepSharedFolders(inputSide);
    inputSide.keepSharedFolders(labelSide);
    Pairing pairing;
    pairing.partners.resize(labelled.size());
    for (const Likeness likeness : {Likeness::SamePath, Likeness::SameName, Likeness::RoboflowsName})
        for (const bool withExtension : {true, false})
            pairAlike(labelSide, inputSide, likeness, withExtension, pairing);
    pairing.ambiguousLabels = std::move(labelSide.isAmbiguous);
    pairing.ambiguousInputs = std::move(inputSide.isAmbiguous);
    return pairing;
}

bool isRoboflowCopy(const PictureName& name) {
    return name.path.filename().native().find(roboflowMark) != std::string::npos;
}

}  // namespace framemill::results::evaluation
