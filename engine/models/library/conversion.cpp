#include "engine/models/library/conversion.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/files.h"
#include "engine/base/os/process.h"
#include "engine/base/os/python.h"
#include "engine/base/text.h"
#include "engine/models/library/checkpoint.h"
#include "engine/models/model_files.h"

namespace fs = std::filesystem;
using namespace std::chrono_literals;

namespace framemill::models {
namespace {

constexpr std::pair<const char*, const char*> scripts[] = {
#include "conversion_scripts.inc"
};

std::string endOfLog(const fs::path& log) {
    constexpr size_t mostLines = 6;
    std::vector<std::string> lines = split(trimmed(pathExists(log) ? readFile(log) : ""), '\n');
    lines.erase(lines.begin(), lines.end() - ptrdiff_t(std::min(lines.size(), mostLines)));
    return fmt::format("{}", fmt::join(lines, "\n  "));
}

ChildProcess startPython(const std::vector<std::string>& command) try {
    return ChildProcess(command);
} catch (const Error&) {
    throw Refusal(fmt::format(
        "Converting a model needs Python, but '{}' cannot be started. Install Python 3 with its venv "
        "module, or name one that has the exporter with --python.",
        command.front()));
}

struct Export {
    std::string exporter;
    fs::path source;
    /// Its folder is emptied.
    fs::path target;
    const char* remedy;
};

void runExporter(const Export& task, const fs::path& environments, const Conversion& conversion,
                 const std::stop_token& stop) {
    const fs::path folder = task.target.parent_path(), log = folder / "conversion.log";
    removePath(folder);
    for (const auto& [name, text] : scripts) {
        createFolders((folder / name).parent_path());
        replaceFile(folder / name, text);
    }
    std::vector<std::string> command{conversion.python.empty() ? basePython() : conversion.python.string(),
                                     fs::absolute(folder / "convert_checkpoint.py"),
                                     task.exporter,
                                     fs::absolute(task.source),
                                     fs::absolute(task.target),
                                     fs::absolute(log)};
    if (conversion.python.empty())
        command.insert(command.end(), {"--environment", fs::absolute(environments / task.exporter)});
    const ChildProcess child = startPython(command);
    while (true) {
        if (stop.stop_requested()) throw Stopped();
        if (!child.channel().wait(100ms)) continue;
        const std::optional<Channel::Message> message = child.channel().receive();
        if (!message) break;
        if (message->at(0) == "done") return;
        if (conversion.progress) conversion.progress(message->at(0));
    }
    throw Error(Cause::ConversionFailed,
                fmt::format("{} could not be converted. The end of {}:\n  {}\n{}", task.source.string(),
                            log.string(), endOfLog(log), task.remedy));
}

}  // namespace

std::string conversionWarning(const fs::path& checkpoint, const Conversion& conversion) {
    const std::string exporter = exporterOf(checkpoint);
    std::string text = fmt::format(
        "Converting {} loads it in Python, which runs any code that it holds, with your rights. Convert only "
        "files that you trust.",
        checkpoint.filename().string());
    if (conversion.python.empty())
        text += fmt::format(
            " The first time, pip installs the package {} and PyTorch, several gigabytes, into the data "
            "folder.",
            exporter);
    return text;
}

fs::path convertCheckpoint(const fs::path& checkpoint, const fs::path& folder, const fs::path& environments,
                           const Conversion& conversion, const std::stop_token& stop) {
    const fs::path network = folder / "model.onnx";
    runExporter({exporterOf(checkpoint), checkpoint, network,
                 "You can export it to ONNX where it was trained, and add that file."},
                environments, conversion, stop);
    return network;
}

fs::path convertWeights(const fs::path& weights, const fs::path& folder, const fs::path& environments,
                        const Conversion& conversion, const std::stop_token& stop) {
    const fs::path manifest = folder / manifestName;
    runExporter(
        {"networks", weights, manifest,
         "Converting needs Python 3.10 or later with its venv module, and the first time the internet. What "
         "was downloaded is kept for the next try."},
        environments, conversion, stop);
    return manifest;
}

}  // namespace framemill::models
