#include "engine/models/library/model_library.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/sha256.h"
#include "engine/base/text.h"
#include "engine/models/heads/model_settings.h"
#include "engine/models/library/checkpoint.h"
#include "engine/models/library/library_folder.h"
#include "engine/models/library/model_archive.h"
#include "engine/models/library/model_download.h"
#include "engine/models/library/setting_values.h"
#include "engine/models/model_files.h"

namespace fs = std::filesystem;

namespace framemill::models {
namespace {

/// A model on its way in has no settings file that the user could edit.
std::string refusalOf(const ModelReport& report) {
    if (report.questions.empty()) return report.problem;
    const SettingQuestion& question = report.questions.front();
    return question.reason + " Set that with " + question.asOption();
}

ModelReport reportOn(const std::string& id, const fs::path& network, GpuCheck gpuCheck,
                     const SettingValues& settings = {}, Trial trial = Trial::Skip) {
    ModelReport report = inspectModel(network, settings, gpuCheck, trial);
    report.id = id;
    if (const std::optional<ModelOrigin> origin = LibraryFolder::originOf(network)) {
        report.source = origin->source;
        if (!origin->licence.empty()) report.licence = origin->licence;
    }
    return report;
}

void admit(const LibraryFolder& library, const fs::path& path, const ModelAddition& addition,
           const std::optional<ModelOrigin>& origin) {
    ModelReport report = inspectModel(path, addition.settings, GpuCheck::Skip, Trial::Run);
    report.id = addition.id;
    if (!report.isUsable()) throw UnusableModel(std::move(report));
    library.install(
        report.file, mergedSettings(report.file, addition.settings),
        origin ? *origin : LibraryFolder::originOf(report.file).value_or(ModelOrigin{fs::absolute(path)}),
        addition.id, addition.replaces);
}

void admitArchive(const LibraryFolder& library, const fs::path& archive, const ModelAddition& addition) {
    library.requireRoomFor(addition.id, addition.replaces);
    const Workplace work = library.workplace("unpacking");
    try {
        admit(library, unpackModel(archive, work.folder), addition, ModelOrigin{fs::absolute(archive)});
    } catch (...) {
        removePath(work.folder);
        throw;
    }
    removePath(work.folder);
}

/// With its id, and with `defaults` for the settings that it does not give.
ModelAddition completed(ModelAddition addition, const std::string& id, const SettingValues& defaults = {}) {
    if (addition.id.empty()) addition.id = id;
    addition.settings.insert(defaults.begin(), defaults.end());
    return addition;
}

/// A file of the catalogue that came by another way, and that nobody has given settings yet.
std::optional<RemoteModel> cataloguedAs(const fs::path& file) {
    if (pathExists(settingsFileOf(file))) return std::nullopt;
    for (RemoteModel& model : modelCatalogue())
        if (model.bytes() == sizeOfFile(file) && model.files.front().sha256 == sha256OfFile(file))
            return std::move(model);
    return std::nullopt;
}

/// A model of the library keeps its id, of which its path shows only the last part.
std::string defaultIdOf(const fs::path& path, const fs::path& library) {
    const fs::path file = mainFileOf(path).value_or(path);
    std::error_code ignored;
    if (isInside(file, library))
        for (const auto& [id, network] : listModelFiles(library))
            if (fs::equivalent(network, file, ignored)) return id;
    return suggestedModelId(path);
}

std::string workplaceFor(const RemoteModel& model) {
    std::string identity;
    for (const RemoteFile& file : model.files)
        identity += fmt::format("{} {} {}\n", file.path, file.sha256, fmt::join(file.urls, " "));
    return "download-" + sha256(identity).substr(0, 16);
}

}  // namespace

UnusableModel::UnusableModel(ModelReport report)
    : Refusal(refusalOf(report)), m_report(std::make_shared<ModelReport>(std::move(report))) {}

std::vector<ModelReport> ModelLibrary::list(GpuCheck gpuCheck) const {
    const LibraryFolder refusesLaterFormats(folder());
    std::vector<ModelReport> reports;
    for (const auto& [id, network] : listModelFiles(folder()))
        reports.push_back(reportOn(id, network, gpuCheck));
    return reports;
}

ModelReport ModelLibrary::inspect(const std::string& id, GpuCheck gpuCheck) const {
    if (const std::optional<fs::path> network = LibraryFolder(folder()).find(id))
        return reportOn(id, *network, gpuCheck);
    std::vector<std::string> ids;
    for (const auto& [other, network] : listModelFiles(folder())) ids.push_back(other);
    throw Refusal(fmt::format("The library has no model '{}'.{} `framemill models list` shows what it has.",
                              id, didYouMean(id, ids)));
}

ModelReport ModelLibrary::inspectIdOrPath(const std::string& name, const SettingValues& settings,
                                          GpuCheck gpuCheck) const {
    if (const std::optional<fs::path> network = LibraryFolder(folder()).find(name))
        return reportOn(name, *network, gpuCheck, settings, Trial::Run);
    return pathExists(name) || modelFileKind(name) == ModelFileKind::Network
               ? inspectModel(name, settings, gpuCheck, Trial::Run)
               : inspect(name);
}

bool ModelLibrary::contains(const std::string& id) const {
    return LibraryFolder(folder()).find(id).has_value();
}

ModelReport ModelLibrary::add(const fs::path& path, const ModelAddition& addition) const {
    const std::optional<RemoteModel> known = cataloguedAs(path);
    const ModelAddition whole = known ? completed(addition, known->id, known->settings)
                                      : completed(addition, defaultIdOf(path, folder()));
    if (modelFileKind(path) == ModelFileKind::Archive)
        admitArchive(LibraryFolder(folder()), path, whole);
    else
        admit(LibraryFolder(folder()), path, whole,
              known ? std::optional(ModelOrigin{known->source, known->licence}) : std::nullopt);
    return inspect(whole.id);
}

ModelReport ModelLibrary::addCheckpoint(const fs::path& checkpoint, const ModelAddition& addition,
                                        const Conversion& conversion, const std::stop_token& stop) const {
    const ModelAddition whole =
        completed(addition, suggestedModelId(checkpoint), settingsOfCheckpoint(checkpoint));
    // Asked before the minutes that a conversion takes.
    if (const std::optional<SettingQuestion> question = questionOnCheckpoint(checkpoint, whole.settings))
        throw UnusableModel(
            {.id = whole.id, .file = checkpoint, .problem = question->reason, .questions = {*question}});
    const LibraryFolder library(folder());
    library.requireRoomFor(whole.id, whole.replaces);
    const Workplace work = library.workplace("conversion", stop);
    const fs::path network =
        convertCheckpoint(checkpoint, work.folder, m_dataFolder / "exporters", conversion, stop);
    admit(library, network, whole, ModelOrigin{fs::absolute(checkpoint)});
    removePath(work.folder);
    return inspect(whole.id);
}

ModelReport ModelLibrary::get(const RemoteModel& model, const ModelAddition& addition,
                              const DownloadProgress& progress, const std::stop_token& stop,
                              const Conversion& conversion) const {
    const ModelAddition whole = completed(addition, model.id, model.settings);
    const LibraryFolder library(folder());
    const Workplace work = library.workplace(workplaceFor(model), stop);
    library.requireRoomFor(whole.id, whole.replaces);
    const fs::path downloads = work.folder / model.architecture;
    downloadModel(model, downloads, progress, stop);
    fs::path main = downloads / model.files.at(0).path;
    if (!model.architecture.empty()) {
        const Workplace soleUseOfEnvironments = library.workplace("conversion", stop);
        main = convertWeights(downloads, work.folder / "converted", m_dataFolder / "exporters", conversion,
                              stop);
        removePath(soleUseOfEnvironments.folder);
    }
    try {
        admit(library, main, whole, ModelOrigin{model.source, model.licence});
    } catch (const UnusableModel& refusal) {
        const bool mayOtherSettingsHelp = !refusal.report().questions.empty() || !addition.settings.empty();
        if (!mayOtherSettingsHelp) removePath(work.folder);
        throw;
    }
    removePath(work.folder);
    return inspect(whole.id);
}

void ModelLibrary::remove(const std::string& id) const {
    LibraryFolder(folder()).remove(id);
}

}  // namespace framemill::models
