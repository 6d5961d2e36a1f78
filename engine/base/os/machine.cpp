#include "engine/base/os/machine.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>

#include <malloc.h>
#include <sched.h>

#include "engine/base/errors.h"
#include "engine/base/files.h"
#include "engine/base/text.h"

namespace fs = std::filesystem;

namespace framemill::inline base {
namespace {

std::string readIfPresent(const fs::path& path) {
    try {
        return readFile(path);
    } catch (const InputError&) {
        return "";
    }
}

/// The number that follows `label` at the start of a line.
std::optional<double> numberAfter(const std::string& text, std::string_view label) {
    for (const std::string& line : split(text, '\n')) {
        if (!line.starts_with(label)) continue;
        const std::string_view rest = trimmed(std::string_view(line).substr(label.size()));
        return parseNumber(rest.substr(0, rest.find(' ')));
    }
    return std::nullopt;
}

/// The folders of this process's cgroups and of all above them, in version 2 and in version 1.
std::vector<fs::path> cgroupFolders(const fs::path& root) {
    std::vector<fs::path> folders;
    for (const std::string& line : split(readIfPresent(root / "proc/self/cgroup"), '\n')) {
        const std::vector<std::string> fields = split(line, ':');
        if (fields.size() < 3) continue;
        folders.push_back(root / "sys/fs/cgroup" / fields[1]);
        for (const fs::path& name : fs::path(fields[2]).relative_path())
            folders.push_back(folders.back() / name);
    }
    return folders;
}

/// Cached files count as used, but give way when memory is asked for.
double headroom(const fs::path& group, const char* limitFile, const char* usageFile, const char* cacheLabel) {
    const std::optional<double> limit = parseNumber(readIfPresent(group / limitFile));
    if (!limit) return std::numeric_limits<double>::infinity();
    const std::string statistics = readIfPresent(group / "memory.stat");
    const double cached = numberAfter(statistics, cacheLabel + std::string("inactive_file ")).value_or(0) +
                          numberAfter(statistics, cacheLabel + std::string("active_file ")).value_or(0);
    return *limit - std::max(0.0, parseNumber(readIfPresent(group / usageFile)).value_or(0) - cached);
}

std::optional<double> coreQuota(const fs::path& group) {
    std::vector<std::string> fields = split(readIfPresent(group / "cpu.max"), ' ');
    if (fields.size() != 2)
        fields = {readIfPresent(group / "cpu.cfs_quota_us"), readIfPresent(group / "cpu.cfs_period_us")};
    const double quota = parseNumber(fields[0]).value_or(0), period = parseNumber(fields[1]).value_or(0);
    if (quota <= 0 || period <= 0) return std::nullopt;
    return quota / period;
}

/// Not every cluster enforces what it has allotted.
std::optional<double> allottedBySlurm(const char* variable) {
    const char* text = std::getenv(variable);
    const std::optional<double> amount = parseNumber(text ? text : "");
    return amount > 0 ? amount : std::nullopt;
}

/// In MiB. Slurm names it in the way in which it was asked for, or in which the site's default is set.
std::optional<double> memoryAllottedBySlurm() {
    for (const auto& [each, count] : {std::pair("SLURM_MEM_PER_CPU", "SLURM_CPUS_ON_NODE"),
                                      std::pair("SLURM_MEM_PER_GPU", "SLURM_GPUS_ON_NODE")})
        if (const std::optional<double> mebibytes = allottedBySlurm(each))
            return *mebibytes * allottedBySlurm(count).value_or(1);
    return allottedBySlurm("SLURM_MEM_PER_NODE");
}

}  // namespace

int usableCores(const fs::path& root) {
    cpu_set_t allowed;
    double cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    for (const fs::path& group : cgroupFolders(root))
        cores = std::min(cores, coreQuota(group).value_or(cores));
    return int(std::ceil(std::min(cores, allottedBySlurm("SLURM_CPUS_ON_NODE").value_or(cores))));
}

int64_t availableMemory(const fs::path& root) {
    constexpr double kibibytesIfUnknown = 4 << 20;
    const std::string system = readIfPresent(root / "proc/meminfo");
    double bytes = 1024 * numberAfter(system, "MemAvailable:").value_or(kibibytesIfUnknown);
    for (const fs::path& group : cgroupFolders(root))
        bytes = std::min({bytes, headroom(group, "memory.max", "memory.current", ""),
                          headroom(group, "memory.high", "memory.current", ""),
                          headroom(group, "memory.limit_in_bytes", "memory.usage_in_bytes", "total_")});
    if (const std::optional<double> mebibytes = memoryAllottedBySlurm())
        bytes = std::min(bytes, *mebibytes * (1 << 20));
    return int64_t(std::max(bytes, 0.0));
}

ProcessMemory processMemory(int processId) {
    const std::string process = processId == 0 ? "self" : std::to_string(processId);
    const std::string status = readIfPresent("/proc/" + process + "/status");
    const auto resident = int64_t(1024 * numberAfter(status, "VmRSS:").value_or(0));
    return {resident, std::max(resident, int64_t(1024 * numberAfter(status, "VmHWM:").value_or(0)))};
}

void keepHeapSmall() {
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 4 << 20);
}

void trimHeap() {
    malloc_trim(0);
}

}  // namespace framemill::inline base
