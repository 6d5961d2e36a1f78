#include "engine/models/library/conversion.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/files.h"
#include "engine/base/os/process.h"
#include "engine/base/text.h"
#include "engine/models/library/checkpoint.h"

namespace fs = std::filesystem;
using namespace std::chrono_literals;

namespace framemill::models {
namespace {

constexpr const char* script =
#include "convert_checkpoint.py.inc"
    ;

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
        "Converting a checkpoint needs Python, but '{}' cannot be started. Install Python 3 with its venv "
        "module, or name one that has the exporter with --python.",
        command.front()));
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
    const std::string exporter = exporterOf(checkpoint);
    removePath(folder);
    createFolders(folder);
    const fs::path program = folder / "convert_checkpoint.py", log = folder / "conversion.log",
                   network = folder / "model.onnx";
    replaceFile(program, script);
    std::vector<std::string> command{conversion.python.empty() ? "python3" : conversion.python,
                                     program,
                                     exporter,
                                     fs::absolute(checkpoint),
                                     fs::absolute(network),
                                     fs::absolute(log)};
    if (conversion.python.empty())
        command.insert(command.end(), {"--environment", fs::absolute(environments / exporter)});
    const ChildProcess child = startPython(command);
    while (true) {
        if (stop.stop_requested()) throw Stopped();
        if (!child.channel().wait(100ms)) continue;
        const std::optional<Channel::Message> message = child.channel().receive();
        if (!message) break;
        if (message->at(0) == "done") return network;
        if (conversion.progress) conversion.progress(message->at(0));
    }
    throw Error(Cause::ConversionFailed,
                fmt::format("{} could not be converted. The end of {}:\n  {}\nYou can "
                            "export it to ONNX where it was trained, and add that file.",
                            checkpoint.string(), log.string(), endOfLog(log)));
}

}  // namespace framemill::models
