#include "engine/models/gpu.h"

#include <filesystem>

#include <dlfcn.h>

#include "engine/base/errors.h"
#include "engine/base/os/shared_library.h"

namespace framemill::models {
namespace {

/// The module is installed beside this library.
std::filesystem::path modulePath() {
    return libraryFolderOf(reinterpret_cast<void*>(&modulePath)) / "libframemill_cuda.so";
}

Gpu& loadGpu() {
    if (std::error_code error; !exists(modulePath(), error))
        throw NoGpu(
            "No usable GPU: this Framemill is for the CPU alone. For an NVIDIA card, install the package "
            "`framemill` beside `framemill-cpu`, or build with CUDA.");
    if (!dlopen("libcuda.so.1", RTLD_LAZY)) throw NoGpu("No usable GPU: no NVIDIA driver is installed.");
    void* module = dlopen(modulePath().c_str(), RTLD_LAZY);
    void* create = module ? dlsym(module, "framemillCreateGpu") : nullptr;
    if (!create)
        throw NoGpu(std::string("No usable GPU: Framemill's CUDA module did not load: ") + dlerror() + ".");
    try {
        return *reinterpret_cast<decltype(&framemillCreateGpu)>(create)();
    } catch (const Refusal&) {
        throw;
    } catch (const std::exception& error) {
        throw NoGpu(std::string("No usable GPU: it did not start. ") + error.what());
    }
}

}  // namespace

Gpu& openGpu() {
    static Gpu& gpu = loadGpu();
    return gpu;
}

}  // namespace framemill::models
