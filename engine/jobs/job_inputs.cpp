#include "engine/jobs/job_inputs.h"

#include <sys/stat.h>

#include "engine/base/files.h"
#include "engine/base/os/file.h"
#include "engine/base/text.h"
#include "engine/results/output_folder.h"

namespace fs = std::filesystem;

namespace framemill::jobs {
namespace {

/// Names and paths in turn, each ended by a NUL: the one byte that neither can hold.
std::vector<std::string> readInputList(const fs::path& list) {
    if (!pathExists(list))
        throw Refusal("The job's batch has expired or was deleted, and with it the list " + list.string() +
                      ". Stage the files, and start a new job.");
    try {
        return split(readFile(list), '\0');
    } catch (const InputError& error) {
        throw Refusal(error.what());
    }
}

media::InputFile examineFile(std::string name, media::MediaKind kind, const std::string& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) return {std::move(name), kind};
    return {std::move(name), kind, status.st_size,
            status.st_mtim.tv_sec * 1'000'000 + status.st_mtim.tv_nsec / 1000};
}

JobInputs listFromList(const fs::path& list) {
    JobInputs inputs;
    std::vector<std::string> fields = readInputList(list);
    std::string root;
    for (size_t i = 0; i + 1 < fields.size(); i += 2) {
        const std::string& path = fields[i + 1];
        std::optional<media::MediaKind> kind = media::mediaKindOf(fs::path(fields[i]).filename().native());
        if (!kind) kind = media::mediaKindOf(fs::path(path).filename().native());
        if (!kind || !path.starts_with('/')) {
            ++inputs.listing.skipped;
            continue;
        }
        if (root.empty()) root = path.substr(0, path.rfind('/') + 1);
        while (!path.starts_with(root)) root.resize(root.rfind('/', root.size() - 2) + 1);
        inputs.listing.files.push_back(examineFile(std::move(fields[i]), *kind, path));
        inputs.sources.push_back(path);
    }
    if (inputs.sources.empty()) throw Refusal(list.string() + " names no image or video.");
    for (std::string& source : inputs.sources) source.erase(0, root.size());
    inputs.listing.root = root;
    return inputs;
}

}  // namespace

JobInputs listJobInputs(const JobSettings& settings, const fs::path& dataFolder,
                        const std::stop_token& stop) {
    if (settings.inputIsList) return listFromList(settings.input);
    std::vector<fs::path> excluded;
    for (const fs::path& folder : {settings.output, dataFolder})
        if (!folder.empty() && !isInside(settings.input, folder)) excluded.push_back(folder);
    return {media::listInputs(settings.input, excluded, stop, results::isMadeByAJob)};
}

void writeInputList(const fs::path& list, const std::map<std::string, fs::path>& files) {
    ReplacingFile file(list);
    for (const auto& [name, path] : files) file.write(name + '\0' + path.native() + '\0');
    file.commit();
}

bool isSamePlace(const fs::path& first, const fs::path& second) {
    return isInside(first, second) && isInside(second, first);
}

void checkPlaces(const JobSettings& settings) {
    if (settings.output.empty()) return;
    const results::OutputFolder output(settings.output);
    if (isSamePlace(settings.input, settings.output))
        throw Refusal("The output is the input, which Framemill never writes to. Choose another --output.");
    if (isInside(settings.input, output.savedImages()))
        throw Refusal("The input is among the images that this job would replace. Choose another --output.");
}

}  // namespace framemill::jobs
