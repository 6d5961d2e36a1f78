#include "engine/plan/preview/shell_command.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include <fmt/format.h>

#include "engine/base/os/process.h"
#include "engine/base/sha256.h"
#include "engine/base/text.h"
#include "engine/jobs/staging/batches.h"

namespace fs = std::filesystem;

namespace framemill::plan {
namespace {

std::string shellQuoted(const std::string& word) {
    const auto isPlain = [](unsigned char letter) {
        return letter < 0x80 &&
               (std::isalnum(letter) || std::string_view("-_./=:@,+").find(letter) != std::string_view::npos);
    };
    if (!word.empty() && std::ranges::all_of(word, isPlain)) return word;
    std::string text = "'";
    for (const char letter : word) text += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return text + "'";
}

/// The bare name, if a shell would find this very program by it.
std::string programName() {
    const fs::path program = framemillProgram();
    const std::optional<fs::path> found = findInPath("framemill");
    std::error_code error;
    return found && fs::equivalent(*found, program, error) ? "framemill" : program.string();
}

/// Named after its content, so that no later draft changes what an earlier command does.
fs::path keep(const std::string& json, const char* what, const fs::path& dataFolder) {
    const fs::path file =
        dataFolder / "commands" / fmt::format("{}-{}.json", what, sha256(json).substr(0, 12));
    createFolders(file.parent_path());
    replaceFile(file, json);
    return file;
}

std::string workflowArgument(const std::string& definition, const std::string& source,
                             const fs::path& dataFolder) {
    bool isUnchanged = false;
    try {
        isUnchanged = !source.empty() && jobs::loadDefinition(source, dataFolder) == definition;
    } catch (const Refusal&) {
        isUnchanged = false;  // Its file is gone.
    }
    return isUnchanged ? source : keep(definition, "workflow", dataFolder).string();
}

class CommandLine {
public:
    void word(const std::string& text) { m_text += (m_text.empty() ? "" : " ") + shellQuoted(text); }
    void flag(const char* name, bool isSet) {
        if (isSet) word(name);
    }
    /// Left out if the value is empty.
    void option(const std::string& name, const std::string& value) {
        if (value.starts_with('-')) return word(name + '=' + value);
        if (value.empty()) return;
        word(name);
        word(value);
    }
    template <class Number>
    void number(const char* name, Number value, Number byDefault) {
        if (value != byDefault) option(name, fmt::to_string(value));
    }

    const std::string& text() const { return m_text; }

private:
    std::string m_text;
};

void addResultOptions(CommandLine& line, const jobs::JobSettings& settings) {
    for (const fs::path& folder : settings.modelFolders) line.option("--models-dir", folder);
    for (const auto& [id, file] : settings.modelFiles) line.option("--model", id + '=' + file.string());
    for (const auto& [input, key] : settings.metadataMapping)
        line.option("--metadata-mapping", input + '=' + key);
    line.number("--max-video-fps", settings.maxVideoFps, 0.0);
    if (settings.aggregationFormat == jobs::AggregationFormat::Csv)
        line.option("--aggregation-format", "csv");
    line.flag("--save-image-outputs", settings.saveImageOutputs);
    line.flag("--save-video", settings.saveVideo);
    for (const std::string& name : settings.imageOutputsToSave) line.option("--image-outputs-to-save", name);
    if (settings.imageFormat == media::ImageFormat::Jpeg) line.option("--image-format", "jpg");
}

void addRunningOptions(CommandLine& line, const jobs::JobSettings& settings) {
    const jobs::JobSettings usual;
    if (settings.machineType != jobs::MachineType::Automatic)
        line.option("--machine-type", settings.machineType == jobs::MachineType::Gpu ? "gpu" : "cpu");
    line.number("--workers-per-machine", settings.workersPerMachine, usual.workersPerMachine);
    line.number("--max-runtime-seconds", settings.maxRuntimeSeconds, usual.maxRuntimeSeconds);
    line.number("--max-memory", settings.maxMemory, usual.maxMemory);
    line.number("--max-image-failure-rate", settings.maxImageFailureRate, usual.maxImageFailureRate);
    line.number("--chunk-size", settings.chunkSize, usual.chunkSize);
    if (settings.backend == jobs::Backend::Slurm) line.option("--backend", "slurm");
    line.option("--gpus", settings.gpus);
    for (const std::string& option : settings.slurmOptions) line.option("--slurm-option", option);
    line.number("--max-parallel-tasks", settings.maxParallelTasks, usual.maxParallelTasks);
    line.number("--shard-size", settings.shardSize, usual.shardSize);
    line.flag("--allow-network", settings.allowNetwork);
    line.option("--job-name", settings.name);
}

}  // namespace

std::string shellCommandFor(const jobs::JobSettings& draft, const std::string& workflow,
                            const jobs::BatchInput& batch, const fs::path& dataFolder) {
    const jobs::JobSettings settings = jobs::checkedSettings(draft);
    const std::string definition = workflowArgument(settings.definition, workflow, dataFolder);
    CommandLine line;
    line.word(programName());
    if (batch.batchId.empty()) {
        line.word("run");
        line.option("--workflow", definition);
        line.option("--input", settings.input);
    } else {
        line.word("batch-processing");
        line.word("process-" + jobs::contentTypeOf(batch.kind) + "-with-workflow");
        line.option("--workflow-id", definition);
        line.option("--batch-id", batch.batchId);
        line.option("--part-name", batch.partName);
        line.word("--wait");
    }
    line.option("--output", settings.output);
    if (settings.parameters != "{}")
        line.option("--workflow-params", keep(settings.parameters, "parameters", dataFolder));
    addResultOptions(line, settings);
    addRunningOptions(line, settings);
    if (dataFolder != jobs::findDataFolder() || std::getenv("FRAMEMILL_DATA_DIR"))
        line.option("--data-dir", dataFolder);
    return line.text();
}

}  // namespace framemill::plan
