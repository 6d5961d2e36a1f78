// FFmpeg shows nobody its NVDEC decoder, and NVIDIA's own parser treats odd streams otherwise than FFmpeg's,
// so that frames would differ from the CPU's. But FFmpeg looks the driver's functions up by name. For the one
// that fetches a finished frame, it is given ours, which calls the driver's and then asks for the status.

#include "engine/media/nvdec_status.h"

#include <array>
#include <atomic>
#include <string_view>

#include <dlfcn.h>

#include "engine/base/os/shared_library.h"
#include "engine/media/ffmpeg.h"

namespace framemill::media {
namespace {

/// CUVIDGETDECODESTATUS.
struct DecodeStatus {
    static constexpr int damaged = 8, damagedAndCovered = 9;

    int status = 0;
    std::array<unsigned, 31> reserved{};
    std::array<void*, 8> reservedPointers{};
};

using DeviceAddress = unsigned long long;
std::atomic<void*> nvdecLibrary;

/// Calls one of the driver's functions, which return 0 for success.
template <class... Arguments>
int callNvdec(const char* name, Arguments... arguments) {
    constexpr int notSupported = 801;
    const auto function = reinterpret_cast<int (*)(Arguments...)>(dlsym(nvdecLibrary, name));
    return function ? function(arguments...) : notSupported;
}

int fetchSoundFrame(void* decoder, int picture, DeviceAddress* address, unsigned* pitch, void* options) {
    if (const int error = callNvdec("cuvidMapVideoFrame64", decoder, picture, address, pitch, options))
        return error;
    // Where the card cannot tell for this codec, the status stays 0.
    DecodeStatus decoded;
    callNvdec("cuvidGetDecodeStatus", decoder, picture, &decoded);
    if (decoded.status != DecodeStatus::damaged && decoded.status != DecodeStatus::damagedAndCovered)
        return 0;
    callNvdec("cuvidUnmapVideoFrame64", decoder, *address);
    constexpr int invalidValue = 1;
    return invalidValue;
}

void* lookUpForFfmpeg(void* library, const char* name) {
    void* const found = dlsym(library, name);
    if (!found || std::string_view(name) != "cuvidMapVideoFrame64") return found;
    nvdecLibrary = library;
    return reinterpret_cast<void*>(&fetchSoundFrame);
}

}  // namespace

bool heedNvdecStatus() {
    static const bool isHeeded =
        redirectImport(avcodec_configuration(), "dlsym", reinterpret_cast<void*>(&lookUpForFfmpeg));
    return isHeeded;
}

}  // namespace framemill::media
