// Preloaded into `framemill`, to play a CUDA module whose card fails at start-up. If BROKEN_GPU is "crash",
// that ends the process, and if it is "hang", the card never answers.

#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

#include <dlfcn.h>
#include <unistd.h>

extern "C" {

void* dlopen(const char* file, int mode) noexcept {
    const std::string_view name = file ? file : "";
    const bool isPlayed = name == "libcuda.so.1" || name.ends_with("libframemill_cuda.so");
    return reinterpret_cast<decltype(&dlopen)>(dlsym(RTLD_NEXT, "dlopen"))(isPlayed ? nullptr : file, mode);
}

void* framemillCreateGpu() {
    const char* way = std::getenv("BROKEN_GPU");
    if (way && std::string_view(way) == "crash") raise(SIGKILL);
    if (way && std::string_view(way) == "hang")
        while (true) pause();
    throw std::runtime_error("It has no memory pools.");
}
}
