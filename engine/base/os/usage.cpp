#include "engine/base/os/usage.h"

#include <array>

#include <dlfcn.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "engine/base/os/machine.h"

namespace framemill::inline base {
namespace {

/// The few calls of the driver's management library that we need. Each gives 0 for success.
struct Nvml {
    struct Memory {
        unsigned long long total, free, used;
    };

    template <class Function>
    Function* find(const char* name) const {
        return library ? reinterpret_cast<Function*>(dlsym(library, name)) : nullptr;
    }

    void* library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
    int (*start)() = find<int()>("nvmlInit_v2");
    int (*device)(unsigned, void**) = find<int(unsigned, void**)>("nvmlDeviceGetHandleByIndex_v2");
    int (*name)(void*, char*, unsigned) = find<int(void*, char*, unsigned)>("nvmlDeviceGetName");
    int (*memory)(void*, Memory*) = find<int(void*, Memory*)>("nvmlDeviceGetMemoryInfo");
    int (*driver)(char*, unsigned) = find<int(char*, unsigned)>("nvmlSystemGetDriverVersion");
    bool isUsable = start && device && name && memory && driver && start() == 0;
};

const Nvml& loadNvml() {
    static const Nvml nvml;
    return nvml;
}

}  // namespace

std::vector<GpuUsage> gpuUsage() {
    const Nvml& nvml = loadNvml();
    std::vector<GpuUsage> gpus;
    void* device = nullptr;
    while (nvml.isUsable && nvml.device(gpus.size(), &device) == 0) {
        std::array<char, 96> name{};
        Nvml::Memory memory{};
        nvml.name(device, name.data(), name.size());
        nvml.memory(device, &memory);
        gpus.push_back({name.data(), {int64_t(memory.free), int64_t(memory.total)}});
    }
    return gpus;
}

std::string gpuDriverVersion() {
    std::array<char, 80> version{};
    if (loadNvml().isUsable) loadNvml().driver(version.data(), version.size());
    return version.data();
}

std::string systemName() {
    utsname system{};
    uname(&system);
    return std::string(system.sysname) + " " + system.release + " " + system.machine;
}

Usage memoryUsage() {
    return {availableMemory(), sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)};
}

Usage diskUsage(const std::filesystem::path& path) {
    std::error_code error;
    for (std::filesystem::path place = absolute(path, error);; place = place.parent_path()) {
        const std::filesystem::space_info space = std::filesystem::space(place, error);
        if (!error) return {int64_t(space.available), int64_t(space.capacity)};
        if (!place.has_relative_path()) return {};
    }
}

}  // namespace framemill::inline base
