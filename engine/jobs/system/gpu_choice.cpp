#include "engine/jobs/system/gpu_choice.h"

#include <algorithm>
#include <cstdlib>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/jobs/system/usage.h"
#include "engine/jobs/units.h"

namespace framemill {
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

std::vector<std::string> defaultGpus() {
    if (countDeviceFiles() < 2) return {};
    std::vector<std::string> visible = visibleGpus();
    if (visible.size() < 2) return {};
    const std::vector<GpuUsage> cards = gpuUsage();
    const auto differs = [&](const GpuUsage& card) { return card.name != cards.front().name; };
    if (cards.size() < 2 || std::ranges::any_of(cards, differs)) return {};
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

}  // namespace framemill
