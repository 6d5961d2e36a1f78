#include "engine/plan/preview/shell_command.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include <fmt/format.h>

#include "engine/base/os/folders.h"
#include "engine/base/os/process.h"
#include "engine/base/sha256.h"
#include "engine/base/text.h"
#include "engine/jobs/job_option.h"
#include "engine/jobs/staging.h"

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
    createPrivateFolder(file.parent_path());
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
    /// Left out if the value is empty.
    void option(const std::string& name, const std::string& value) {
        if (value.starts_with('-')) return word(name + '=' + value);
        if (value.empty()) return;
        word(name);
        word(value);
    }

    const std::string& text() const { return m_text; }

private:
    std::string m_text;
};

void addJobOptions(CommandLine& line, const jobs::JobSettings& settings) {
    for (const jobs::JobOption& option : jobs::jobOptions()) {
        const std::string flag(option.flag.name);
        if (flag.empty() || option.isDefaultIn(settings)) continue;
        if (option.holds<bool>()) line.word(flag);
        for (const std::string& word : option.wordsIn(settings)) line.option(flag, word);
    }
}

}  // namespace

std::string shellCommandFor(const jobs::JobSettings& draft, const std::string& workflow,
                            const jobs::BatchInput& batch, const fs::path& dataFolder) {
    jobs::JobSettings settings = jobs::checkedSettings(draft);
    const std::string definition = workflowArgument(settings.definition, workflow, dataFolder);
    CommandLine line;
    line.word(programName());
    if (batch.batchId.empty()) {
        line.word("run");
        line.option("--workflow", definition);
    } else {
        line.word("batch-processing");
        line.word("process-" + jobs::contentTypeOf(batch.kind) + "-with-workflow");
        line.option("--workflow-id", definition);
        line.option("--batch-id", batch.batchId);
        line.option("--part-name", batch.partName);
        line.word("--wait");
        settings.input.clear();
    }
    if (settings.parameters != "{}")
        line.option("--workflow-params", keep(settings.parameters, "parameters", dataFolder));
    addJobOptions(line, settings);
    if (dataFolder != jobs::findDataFolder() || std::getenv("FRAMEMILL_DATA_DIR"))
        line.option("--data-dir", dataFolder);
    return line.text();
}

}  // namespace framemill::plan
