#pragma once

// What the commands that mirror Roboflow's `inference rf-cloud` have in common.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/command.h"
#include "engine/jobs/jobs.h"

namespace framemill::app {

struct CloudContext : Context {
    jobs::JobStore& store;
    bool asJson;
};

/// A command that takes `--json` and Roboflow's common options, and fails as Roboflow's do: with
/// "Command failed. Cause: ..." and the exit status 1. Batches expire before it runs.
Command cloudCommand(std::string name, std::string help, std::function<int(const CloudContext&)> run);

/// Accepts an option that scripts pass, but that has nothing to act on here.
void acceptUnused(Command& command, const std::string& names, const std::string& why);

/// An option whose value must be above 0.
void addCount(Command& command, const std::string& names, std::optional<int>& target,
              const std::string& help);

using Table = std::vector<std::vector<std::string>>;
void printTable(const Table& rows);

void printJsonList(const std::vector<std::string>& records);
/// JSON objects: to a file of a line each if one is named, else as a list for `--json`, else a line each.
void printRecords(const std::vector<std::string>& records, const std::filesystem::path& file, bool asJson);

/// A time as in JobSummary, in local time and with strftime()'s codes.
std::string formatTime(int64_t time, const char* format = "%d %b %Y, %I:%M %p");

}  // namespace framemill::app
