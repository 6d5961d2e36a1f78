#include <algorithm>
#include <array>
#include <memory>

#include <fmt/format.h>

#include "app/checkup.h"
#include "app/commands.h"
#include "app/terminal.h"
#include "engine/base/json_writer.h"

namespace framemill::app {
namespace {

const char* nameOf(Check::Verdict verdict) {
    return std::array{"ok", "limited", "broken"}.at(size_t(verdict));
}

void printJson(const std::string& version, const std::vector<Check>& checks) {
    std::string text;
    JsonWriter json(text);
    json.beginObject().key("version").string(version).key("checks").beginArray();
    for (const Check& check : checks) {
        json.beginObject().key("name").string(check.name).key("verdict").string(nameOf(check.verdict));
        json.key("finding").string(check.finding).endObject();
    }
    json.endArray().endObject();
    printLine(text);
}

void printReport(const std::string& version, const std::vector<Check>& checks) {
    printLine("Framemill " + version);
    for (const Check& check : checks)
        printLine(fmt::format("{:<8}{:<8}{}", check.name, nameOf(check.verdict), check.finding));
}

}  // namespace

Command doctorCommand(const std::string& version) {
    auto asJson = std::make_shared<bool>();
    Command command("doctor", "Check the GPU, its driver, the decoders, the job store and the disk.");
    command.flag("--json", *asJson, "Print JSON.");
    command.run = [asJson, version](const Context& context) {
        const std::vector<Check> checks = checkThisMachine(context.dataFolder);
        (*asJson ? printJson : printReport)(version, checks);
        return std::ranges::count(checks, Check::Verdict::Broken, &Check::verdict) > 0 ? 1 : 0;
    };
    return command;
}

}  // namespace framemill::app
