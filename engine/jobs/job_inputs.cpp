#include "engine/jobs/job_inputs.h"

#include "engine/base/files.h"
#include "engine/base/os/file.h"
#include "engine/base/parallel.h"
#include "engine/base/text.h"
#include "engine/jobs/patience.h"
#include "engine/media/capture_info.h"
#include "engine/results/output_folder.h"

namespace fs = std::filesystem;

namespace framemill::jobs {
namespace {

/// They mostly wait for a disk or a network.
constexpr size_t mostReaders = 8;

PictureKey pictureKeyOf(const fs::path& file) try {
    const media::CaptureInfo capture = media::readCaptureInfo(file, media::MediaKind::Image);
    return {media::hashOfJpegPicture(file, capture.orientation), capture.time ? capture.time->seconds : 0};
} catch (const InputError&) {
    return {};
}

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
        media::InputFile& file = inputs.listing.files.emplace_back(media::examineFile(path));
        file.relativePath = std::move(fields[i]);
        file.kind = *kind;
        inputs.sources.push_back(path);
    }
    if (inputs.sources.empty()) throw Refusal(list.string() + " names no image or video.");
    for (std::string& source : inputs.sources) source.erase(0, root.size());
    inputs.listing.root = root;
    return inputs;
}

JobInputs listFromFolder(const JobSettings& settings, const fs::path& dataFolder,
                         const std::stop_token& stop) {
    std::vector<fs::path> excluded;
    for (const fs::path& folder : {settings.output, dataFolder})
        if (!folder.empty() && !isInside(settings.input, folder)) excluded.push_back(folder);
    return {media::listInputs(settings.input, excluded, stop, results::isMadeByAJob)};
}

}  // namespace

fs::path JobInputs::pathOf(size_t file) const {
    return listing.root / (sources.empty() ? listing.files[file].relativePath : sources[file]);
}

std::optional<size_t> JobInputs::fileNamed(const std::string& name) const {
    const auto found = std::ranges::lower_bound(listing.files, name, {}, &media::InputFile::relativePath);
    if (found == listing.files.end() || found->relativePath != name) return std::nullopt;
    return size_t(found - listing.files.begin());
}

void JobInputs::takeFingerprints(const std::vector<size_t>& files) const {
    if (!files.empty()) fingerprints.resize(listing.files.size());
    forEachInParallel(files.size(), mostReaders, [&](size_t next) {
        if (media::Fingerprint& fingerprint = fingerprints[files[next]]; !fingerprint.isKnown())
            fingerprint = media::fingerprintOf(pathOf(files[next]));
    });
}

std::vector<PictureKey> JobInputs::picturesOf(const std::vector<size_t>& files) const {
    std::vector<PictureKey> keys(files.size());
    forEachInParallel(files.size(), mostReaders,
                      [&](size_t next) { keys[next] = pictureKeyOf(pathOf(files[next])); });
    return keys;
}

JobInputs listJobInputs(const JobSettings& settings, const fs::path& dataFolder,
                        const std::stop_token& stop) {
    JobInputs inputs =
        settings.inputIsList ? listFromList(settings.input) : listFromFolder(settings, dataFolder, stop);
    inputs.haveSidecars = !settings.metadataMapping.empty();
    return inputs;
}

void writeInputList(const fs::path& list, const std::map<std::string, fs::path>& files) {
    ReplacingFile file(list);
    for (const auto& [name, path] : files) file.write(name + '\0' + path.native() + '\0');
    file.commit();
}

bool isSamePlace(const fs::path& first, const fs::path& second) {
    return isInside(first, second) && isInside(second, first);
}

void awaitOutput(const fs::path& output, const std::function<bool()>& isInterrupted) {
    if (output.empty()) return;
    const auto read = [output](const std::stop_token& /*stop*/) { results::OutputFolder(output).owner(); };
    readPatiently(output.string(), read, isInterrupted);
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
