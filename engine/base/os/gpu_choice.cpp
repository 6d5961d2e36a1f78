#include "engine/base/os/gpu_choice.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include <dlfcn.h>

#include "engine/base/errors.h"
#include "engine/base/os/usage.h"
#include "engine/base/text.h"
#include "engine/base/units.h"

namespace framemill::inline base {
namespace {

constexpr size_t mostGpus = 64;

bool isSmallNumber(const std::string& text) {
    return !text.empty() && text.size() <= 3 && text.find_first_not_of("0123456789") == std::string::npos;
}

/// Far quicker than asking the driver.
int countDeviceFiles() {
    int count = 0;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator("/dev", error))
        if (const std::string name = entry.path().filename(); name.starts_with("nvidia"))
            count += isSmallNumber(name.substr(name.find('a') + 1)) ? 1 : 0;
    return count;
}

std::vector<std::string> visibleGpus() {
    if (const char* visible = std::getenv("CUDA_VISIBLE_DEVICES")) return split(visible, ',');
    std::vector<std::string> names(gpuUsage().size());
    for (size_t i = 0; i < names.size(); ++i) names[i] = std::to_string(i);
    return names;
}

/// What the visible cards are called. CUDA numbers unlike cards otherwise than the management library does,
/// so only it can tell which those are. This is slow, but makes no context.
std::vector<std::string> kindsThatCudaSees() {
    void* library = dlopen("libcuda.so.1", RTLD_NOW);
    if (!library) return {};
    const auto start = reinterpret_cast<int (*)(unsigned)>(dlsym(library, "cuInit"));
    const auto deviceAt = reinterpret_cast<int (*)(int*, int)>(dlsym(library, "cuDeviceGet"));
    const auto nameOf = reinterpret_cast<int (*)(char*, int, int)>(dlsym(library, "cuDeviceGetName"));
    if (!start || !deviceAt || !nameOf || start(0) != 0) return {};
    std::vector<std::string> kinds;
    for (int device = 0; deviceAt(&device, int(kinds.size())) == 0;) {
        std::array<char, 256> name{};
        if (nameOf(name.data(), name.size(), device) != 0) return {};
        kinds.emplace_back(name.data());
    }
    return kinds;
}

std::vector<std::string> defaultGpus() {
    const bool mayHideSome = std::getenv("CUDA_VISIBLE_DEVICES") != nullptr;
    if (!mayHideSome && countDeviceFiles() < 2) return {};
    std::vector<std::string> visible = visibleGpus();
    if (visible.size() < 2) return {};
    const std::vector<GpuUsage> cards = gpuUsage();
    if (cards.size() < 2) return {};
    if (std::ranges::count(cards, cards.front().name, &GpuUsage::name) == std::ssize(cards)) return visible;
    if (!mayHideSome) return {};
    const std::vector<std::string> kinds = kindsThatCudaSees();
    if (kinds.empty() || std::ranges::count(kinds, kinds.front()) != std::ssize(visible)) return {};
    return visible;
}

}  // namespace

std::vector<std::string> chooseGpus(const std::string& numbers) {
    if (numbers.empty()) return defaultGpus();
    std::vector<std::string> chosen = split(numbers, ',');
    if (chosen.size() > mostGpus || !std::ranges::all_of(chosen, isSmallNumber))
        throw Refusal("--gpus takes up to 64 numbers, such as 0,1, and not '" + numbers + "'.");
    const std::vector<std::string> visible = visibleGpus();
    for (std::string& gpu : chosen) {
        const size_t index = std::stoul(gpu);
        if (index >= visible.size())
            throw Refusal("There is no GPU " + gpu + ": this machine shows " +
                          formatCount(std::ssize(visible), "GPU") + ", counted from 0. Change --gpus.");
        gpu = visible[index];
    }
    return chosen;
}

}  // namespace framemill::inline base
