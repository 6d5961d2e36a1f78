#include "app/rf_cloud/rf_cloud_command.h"

#include <algorithm>
#include <ctime>
#include <memory>

#include "app/commands.h"
#include "app/terminal.h"
#include "engine/base/os/file.h"
#include "engine/jobs/staging.h"

namespace framemill::app {
namespace {

size_t widthOf(const std::string& text) {
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

/// None of it may stand in a command's way.
void tryToCatchUp(jobs::JobStore& store) try { jobs::catchUp(store); } catch (const Error& error) {
    printError(std::string("Warning: ") + error.what());
}

}  // namespace

Command cloudCommand(std::string name, std::string help, std::function<int(const CloudContext&)> run) {
    const auto asJson = std::make_shared<bool>();
    Command command(std::move(name), std::move(help));
    command.flag("--json", *asJson, "Print JSON.");
    acceptUnused(command, "--api-key,-a", "nothing here needs a key.");
    command.custom("--debug-mode,--no-debug-mode", "", "Has no effect.", [](const std::string&) {});
    command.run = [asJson, run = std::move(run)](const Context& context) {
        const auto report = *asJson ? printError : printLine;
        try {
            jobs::JobStore store(context.dataFolder);
            tryToCatchUp(store);
            return run({context, store, *asJson});
        } catch (const Stopped&) {
            report("Command interrupted.");
            return 4;
        } catch (const std::exception& error) {
            report(std::string("Command failed. Cause: ") + error.what());
            return 1;
        }
    };
    return command;
}

void acceptUnused(Command& command, const std::string& names, const std::string& why) {
    command.custom(names, "VALUE", "Has no effect: " + why, [](const std::string&) {});
}

void addCount(Command& command, const std::string& names, std::optional<int>& target,
              const std::string& help) {
    command.custom(names, "N", help, [&target](const std::string& text) {
        parseValue(text, target);
        if (*target <= 0) refuseValue(text, "a number above 0");
    });
}

void printTable(const Table& rows) {
    std::vector<size_t> widths;
    for (const std::vector<std::string>& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], widthOf(row[i]));
    }
    for (const std::vector<std::string>& row : rows) {
        std::string line;
        for (size_t i = 0; i < row.size(); ++i)
            line += row[i] + std::string(widths[i] - widthOf(row[i]) + 2, ' ');
        printLine(line.substr(0, line.find_last_not_of(' ') + 1));
    }
}

void printJsonList(const std::vector<std::string>& records) {
    std::string list;
    for (const std::string& record : records) list += (list.empty() ? "" : ",") + record;
    printLine("[" + list + "]");
}

void printRecords(const std::vector<std::string>& records, const std::filesystem::path& file, bool asJson) {
    if (file.empty()) {
        if (asJson) return printJsonList(records);
        for (const std::string& record : records) printLine(record);
        return;
    }
    createFolders(file.parent_path());
    // Written in place: the name may be that of a link.
    const File target(file, File::Mode::Replace);
    std::string lines;
    for (const std::string& record : records) lines += record + '\n';
    target.write(0, lines);
}

std::string formatTime(int64_t time, const char* format) {
    const std::time_t seconds = time / 1'000'000;
    std::tm parts{};
    char text[64];
    return {text, std::strftime(text, sizeof text, format, localtime_r(&seconds, &parts))};
}

Command rfCloudCommand() {
    Command command("rf-cloud",
                    "batch-processing and data-staging, under the name that Roboflow's program gives them.");
    command.subcommands = {batchProcessingCommand(), dataStagingCommand()};
    return command;
}

}  // namespace framemill::app
