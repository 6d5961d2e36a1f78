#include "engine/jobs/runner/shards/manifest.h"

#include <cstdlib>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/files.h"
#include "engine/base/http.h"
#include "engine/base/json.h"
#include "engine/base/os/folders.h"
#include "engine/base/text.h"
#include "engine/jobs/store/job_record.h"
#include "engine/results/output_folder.h"
#include "engine/workflow/json.h"

namespace fs = std::filesystem;

namespace framemill::jobs {
namespace {

constexpr std::string_view formatName = "framemill-shards";
constexpr int formatVersion = 1;
constexpr int64_t largestManifest = 64 << 20;
constexpr size_t mostSettings = 100'000;

/// The manifest's paths and settings are percent-decoded when they are read.
std::string escaped(std::string_view bytes) {
    return fmt::to_string(fmt::join(split(bytes, '%'), "%25"));
}

const Value& member(const Value& object, const std::string& key) {
    const Value* value = object.find(key);
    if (!value) throw Refusal("It has no '" + key + "'.");
    return *value;
}

int countIn(const Value& object, const std::string& key) {
    const int64_t count = member(object, key).asInteger();
    if (count < 1 || count > mostShards)
        throw Refusal(fmt::format("'{}' must be from 1 to {}.", key, mostShards));
    return int(count);
}

/// The round's own models are named from its folder, which may be mounted anywhere.
EncodedSettings portableSettings(const Manifest& manifest) {
    JobSettings settings = manifest.settings;
    if (manifest.hasSecrets) settings.definition = settings.parameters = "";
    for (auto& [id, file] : settings.modelFiles)
        if (isInside(file, manifest.folder)) file = file.lexically_relative(manifest.folder);
    return encodeSettings(settings);
}

JobSettings settingsIn(const Value::List& pairs, const fs::path& round) {
    if (pairs.size() > mostSettings) throw Refusal(fmt::format("It has over {} settings.", mostSettings));
    EncodedSettings encoded;
    for (const Value& pair : pairs) {
        const Value::List& parts = pair.asList();
        if (parts.size() != 2) throw Refusal("A setting must be a name and a value.");
        encoded.emplace_back(parts[0].asString(), percentDecoded(parts[1].asString()));
    }
    JobSettings settings = decodeSettings(encoded);
    for (auto& [id, file] : settings.modelFiles) file = round / file;
    return checkedSettings(std::move(settings));
}

Manifest parseManifest(const fs::path& file) {
    const Value root = parseJson(readFile(file, largestManifest >> 20));
    if (member(root, "format").asString() != formatName) throw Refusal("It is of another format.");
    if (const int64_t version = member(root, "version").asInteger(); version != formatVersion)
        throw Refusal(fmt::format("Its version is {}, and this release reads {}.", version, formatVersion));
    const fs::path round = fs::canonical(fs::absolute(file).parent_path());
    Manifest manifest{.folder = round,
                      .release = member(root, "release").asString(),
                      .jobToken = member(root, "job_token").asString(),
                      .identity = member(root, "identity").asString(),
                      .inputRoot = percentDecoded(member(root, "input_root").asString()),
                      .dataFolder = percentDecoded(member(root, "data_folder").asString()),
                      .shards = countIn(root, "shards"),
                      .tasksOnMachine = countIn(root, "tasks_on_machine"),
                      .settings = settingsIn(member(root, "settings").asList(), round)};
    manifest.hasSecrets = root.find("has_secrets") && member(root, "has_secrets").asBoolean();
    manifest.settings.output = manifest.folder.parent_path().parent_path().parent_path();
    if (manifest.folder.parent_path() != roundsIn(manifest.settings.output) ||
        (round / file.filename() != manifest.file() && round / file.filename() != manifest.finishedFile()))
        throw Refusal("It is not where it was written, in its job's output folder.");
    return manifest;
}

void writeSecrets(const Manifest& manifest) {
    std::string text;
    JsonWriter json(text);
    json.beginObject().key("definition").string(manifest.settings.definition);
    json.key("parameters").string(manifest.settings.parameters).endObject();
    createPrivateFolder(manifest.secretsFile().parent_path());
    replaceFile(manifest.secretsFile(), text);
}

}  // namespace

fs::path Manifest::secretsFile() const {
    return secretsFolder(dataFolder, jobToken) / "workflow.json";
}

fs::path roundsIn(const fs::path& output) {
    return results::OutputFolder(output).hidden() / "shards";
}

void writeManifest(const Manifest& manifest) {
    std::string text;
    JsonWriter json(text);
    json.beginObject().key("format").string(formatName).key("version").integer(formatVersion);
    json.key("shards").integer(manifest.shards).key("tasks_on_machine").integer(manifest.tasksOnMachine);
    json.key("release").string(thisRelease());
    json.key("job_token").string(manifest.jobToken).key("identity").string(manifest.identity);
    json.key("input_root").string(escaped(manifest.inputRoot.native()));
    json.key("data_folder").string(escaped(manifest.dataFolder.native()));
    json.key("has_secrets").boolean(manifest.hasSecrets);
    json.key("settings").beginArray();
    for (const auto& [name, value] : portableSettings(manifest))
        json.beginArray().string(name).string(escaped(value)).endArray();
    json.endArray().endObject();
    text = indentJson(text);
    if (std::ssize(text) > largestManifest)
        throw Refusal(
            "The Workflow and its parameters are over 64 MiB, too much for a manifest. Shorten them.");
    if (manifest.hasSecrets) writeSecrets(manifest);
    replaceFile(manifest.file(), text);
}

Manifest readManifest(const fs::path& file) {
    if (!pathExists(file))
        throw Refusal("There is no manifest " + file.string() +
                      ". It is removed when its job is stopped, run or split anew.");
    try {
        return parseManifest(file);
    } catch (const Error& error) {
        throw Refusal("Cannot use the manifest " + file.string() + ". " + error.what() +
                      " Split the job again, with the release that runs its shards.");
    }
}

Manifest readManifestEvenIfFinished(const fs::path& file) try {
    return readManifest(file);
} catch (const Refusal&) {
    const Manifest round{.folder = file.parent_path()};
    if (file.filename() != round.file().filename() || !pathExists(round.finishedFile())) throw;
    return readManifest(round.finishedFile());
}

JobSettings settingsForTask(const Manifest& manifest) {
    JobSettings settings = manifest.settings;
    if (!manifest.hasSecrets) return settings;
    const fs::path file = manifest.secretsFile();
    const char* given = std::getenv("FRAMEMILL_SECRETS");
    try {
        const Value secrets = parseJson(given && !pathExists(file) ? std::string(given)
                                                                   : readFile(file, largestManifest >> 20));
        settings.definition = member(secrets, "definition").asString();
        settings.parameters = member(secrets, "parameters").asString();
        return settings;
    } catch (const Error&) {
        throw Refusal(
            "The job's Workflow may hold secrets, so it is not in the output folder. Give each task the "
            "variable FRAMEMILL_SECRETS, with the contents of " +
            file.string() + " on the machine that split the job.");
    }
}

void requireThisRelease(const Manifest& manifest) {
    if (manifest.release != thisRelease())
        throw Refusal("The job was split by Framemill " + manifest.release + ", and this is " +
                      thisRelease() + ". Use one release on every machine, or split the job again.");
}

std::optional<Manifest> openManifestIn(const fs::path& output) {
    std::error_code error;
    for (const fs::directory_entry& round : fs::directory_iterator(roundsIn(output), error)) {
        try {
            return readManifest(Manifest{.folder = round.path()}.file());
        } catch (const Refusal&) {
            continue;  // Its work is done again.
        }
    }
    return std::nullopt;
}

}  // namespace framemill::jobs
