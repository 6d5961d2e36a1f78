// NVIDIA's two libraries, for a machine with one slow card and two fast ones. The management library lists
// them by slot, and CUDA the fastest first.

#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

char bySlot[][5] = {"slow", "fast", "fast"};
constexpr const char* bySpeed[] = {"fast", "fast", "slow"};
constexpr int cards = 3;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

int nvmlInit_v2() {
    return 0;
}

int nvmlSystemGetDriverVersion(char* /*version*/, unsigned /*size*/) {
    return 1;
}

int nvmlDeviceGetMemoryInfo(void* /*device*/, void* /*memory*/) {
    return 1;
}

int nvmlDeviceGetHandleByIndex_v2(unsigned index, void** device) {
    if (index >= cards) return 1;
    *device = bySlot[index];
    return 0;
}

int nvmlDeviceGetName(void* device, char* name, unsigned size) {
    return std::snprintf(name, size, "%s", static_cast<char*>(device)) < 0 ? 1 : 0;
}

int cuInit(unsigned /*flags*/) {
    return 0;
}

int cuDeviceGet(int* device, int ordinal) {
    const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
    const size_t place = 2 * size_t(ordinal);
    if (!visible || place >= std::strlen(visible)) return 1;
    *device = visible[place] - '0';
    return *device < cards ? 0 : 1;
}

int cuDeviceGetName(char* name, int size, int device) {
    return std::snprintf(name, size, "%s", bySpeed[device]) < 0 ? 1 : 0;
}
}
// NOLINTEND(readability-identifier-naming)
