#include "app/checkup.h"

#include <functional>

#include <dlfcn.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/os/file.h"
#include "engine/base/os/machine.h"
#include "engine/base/os/usage.h"
#include "engine/base/units.h"
#include "engine/jobs/example.h"
#include "engine/jobs/jobs.h"
#include "engine/media/codec_support.h"
#include "engine/media/media_hardware.h"
#include "engine/models/gpu.h"

namespace fs = std::filesystem;

namespace framemill::app {
namespace {

using enum Check::Verdict;

struct Finding {
    Check::Verdict verdict;
    std::string text;
};

Finding checkSystem() {
    const Usage memory = memoryUsage();
    return {Ok, fmt::format("{}, {}, {} of {} free", systemName(), formatCount(usableCores(), "core"),
                            formatBytes(memory.free), formatBytes(memory.total))};
}

Finding checkDriver() {
    const std::string version = gpuDriverVersion();
    if (version.empty())
        return {Limited, "No NVIDIA driver is loaded. With an NVIDIA card, install driver 580 or later."};
    std::vector<std::string> cards;
    for (const GpuUsage& gpu : gpuUsage()) cards.push_back(gpu.name);
    return {Ok, fmt::format("NVIDIA {}, for {}", version, fmt::join(cards, ", "))};
}

Finding checkGpu(models::Gpu*& gpu) try {
    gpu = &models::openGpu();
    const models::GpuMemory memory = gpu->memory();
    return {Ok, fmt::format("{}, {} of {} free", gpu->name(), formatBytes(int64_t(memory.free)),
                            formatBytes(int64_t(memory.total)))};
} catch (const models::NoGpu& refusal) {
    return {Limited, std::string(refusal.what()) + " Jobs run on the CPU."};
}

Finding checkJpegDecoder(const models::Gpu* gpu) {
    return {Ok, gpu ? "On the GPU" : "On the CPU"};
}

Finding checkVideoDecoders(const models::Gpu* gpu) {
    const bool hasNvdec = gpu && dlopen("libnvcuvid.so.1", RTLD_LAZY);
    std::vector<std::string> names, offeredToNvdec;
    for (const media::CodecSupport& codec : media::videoCodecSupport()) {
        if (!codec.isDecoded)
            return {Broken, "FFmpeg lacks a decoder for " + codec.name + ". Install Framemill again."};
        names.push_back(codec.name);
        if (codec.hasGpuPath) offeredToNvdec.push_back(codec.name);
    }
    const std::string text = fmt::format("FFmpeg {}: {}", media::ffmpegVersion(), fmt::join(names, ", "));
    if (!gpu) return {Ok, text};
    if (hasNvdec)
        return {Ok, fmt::format("{}. The GPU decodes those of {} that the card supports.", text,
                                fmt::join(offeredToNvdec, ", "))};
    return {Limited, text +
                         ". The driver's libnvcuvid is missing, so videos are decoded on the CPU. Install "
                         "it; in a container, add "
                         "`video` to NVIDIA_DRIVER_CAPABILITIES."};
}

Finding checkExample(const fs::path& dataFolder, models::Gpu* gpu) {
    const std::string notes = jobs::loadExampleModels(dataFolder, gpu);
    if (!notes.empty()) return {Limited, notes};
    return {Ok, std::string("The example's model loads on the ") + (gpu ? "GPU" : "CPU")};
}

Finding checkStore(const fs::path& dataFolder) {
    if (!pathExists(dataFolder)) return {Ok, dataFolder.string() + " will be made for the first job"};
    jobs::JobStore store(dataFolder);
    if (const std::optional<std::string> damage = store.findDamage())
        return {Broken, fmt::format("The job store in {} is damaged ({}). Results in output folders are not "
                                    "affected. Restore the "
                                    "folder from a backup, or use another --data-dir.",
                                    dataFolder.string(), *damage)};
    return {Ok,
            fmt::format("{}, with {}", dataFolder.string(), formatCount(std::ssize(store.list()), "job"))};
}

Finding checkDisk(const fs::path& dataFolder) {
    constexpr int64_t comfortable = int64_t(1) << 30;
    const Usage disk = diskUsage(dataFolder);
    const std::string text =
        fmt::format("{} of {} free for the data folder", formatBytes(disk.free), formatBytes(disk.total));
    if (disk.free >= comfortable) return {Ok, text};
    return {Limited, text + ". Make room, or use another --data-dir."};
}

}  // namespace

std::vector<Check> checkThisMachine(const fs::path& dataFolder) {
    std::vector<Check> checks;
    const auto check = [&](const char* name, const std::function<Finding()>& look) {
        try {
            Finding finding = look();
            checks.push_back({name, finding.verdict, std::move(finding.text)});
        } catch (const std::exception& error) {
            checks.push_back({name, Broken, error.what()});
        }
    };
    models::Gpu* gpu = nullptr;
    check("system", checkSystem);
    check("driver", checkDriver);
    check("gpu", [&] { return checkGpu(gpu); });
    check("jpeg", [&] { return checkJpegDecoder(gpu); });
    check("video", [&] { return checkVideoDecoders(gpu); });
    check("model", [&] { return checkExample(dataFolder, gpu); });
    check("store", [&] { return checkStore(dataFolder); });
    check("disk", [&] { return checkDisk(dataFolder); });
    return checks;
}

}  // namespace framemill::app
