#include "engine/jobs/runner/shards/chosen_models.h"

#include <cstdio>

#include "engine/base/files.h"
#include "engine/base/ids.h"
#include "engine/base/os/file.h"
#include "engine/base/random.h"

namespace fs = std::filesystem;

namespace framemill::jobs {
namespace {

/// In a folder for each model. It has the hashes on one line, and then the id.
constexpr const char* choiceName = "choice";

fs::path choicesOf(const Manifest& manifest) {
    return manifest.folder / "chosen";
}

}  // namespace

std::map<std::string, std::string> chosenModelsOf(const Manifest& manifest) {
    std::map<std::string, std::string> models;
    std::error_code none;
    for (const fs::directory_entry& folder : fs::directory_iterator(choicesOf(manifest), none)) {
        const std::string choice = readFile(folder.path() / choiceName);
        const size_t lineEnd = choice.find('\n');
        models[choice.substr(lineEnd + 1)] = choice.substr(0, lineEnd);
    }
    return models;
}

/// On every file system, a folder cannot be renamed onto one that holds something.
bool chooseModelFor(const Manifest& manifest, const std::string& id, const std::string& hashes) {
    const std::string choice = hashes + '\n' + id;
    const fs::path draft = manifest.folder / ("choosing-" + randomName(12));
    const fs::path folder = choicesOf(manifest) / Seed().with(id).uuid();
    createFolders(choicesOf(manifest));
    createFolders(draft);
    replaceFile(draft / choiceName, choice);
    if (std::rename(draft.c_str(), folder.c_str()) == 0) syncFolder(choicesOf(manifest));
    removePath(draft);
    return readFile(folder / choiceName) == choice;
}

}  // namespace framemill::jobs
