#pragma once

// How full the machine is, for display. These are cheap, and none opens a GPU for work.

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace framemill::inline base {

/// In bytes; both are 0 if unknown.
struct Usage {
    int64_t free = 0;
    int64_t total = 0;
};

struct GpuUsage {
    std::string name;
    Usage memory;
};

/// The cards that NVIDIA's driver knows; none without a driver.
std::vector<GpuUsage> gpuUsage();
/// "580.65.06"; empty without a driver.
std::string gpuDriverVersion();
/// "Linux 6.8.0 x86_64".
std::string systemName();
Usage memoryUsage();
/// Of the disk that holds `path`, or would if it were made.
Usage diskUsage(const std::filesystem::path& path);

}  // namespace framemill::inline base
