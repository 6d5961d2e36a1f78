// Measures how fast one file is read and decoded, over and over, with the settings that jobs use.

#include <atomic>
#include <chrono>
#include <functional>
#include <thread>

#include <fmt/format.h>
#include <opencv2/core/mat.hpp>
#include <sys/resource.h>

#include "engine/gpu/gpu.h"
#include "engine/media/image_decoder.h"
#include "engine/media/image_probe.h"
#include "engine/media/input_listing.h"
#include "engine/media/video_reader.h"
#include "engine/vision/pixels.h"
#include "engine/vision/slice_grid.h"

using namespace framemill;
namespace fs = std::filesystem;

namespace {

using Clock = std::chrono::steady_clock;

double secondsSince(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

double secondsFor(const std::function<void()>& work) {
    const Clock::time_point start = Clock::now();
    work();
    return secondsSince(start);
}

/// Items a second while `threads` threads repeat `work`, which returns how many it did, for `seconds`.
double rate(int threads, double seconds, const std::function<int()>& work) {
    std::atomic<int> items = 0;
    const Clock::time_point start = Clock::now();
    {
        std::vector<std::jthread> pool(threads);
        for (std::jthread& thread : pool)
            thread = std::jthread([&] {
                while (secondsSince(start) < seconds) items += work();
            });
    }
    return items / secondsSince(start);
}

void measureImage(const fs::path& file, Gpu* gpu, int threads, int batchSize) {
    const ImageDecoder decoder(gpu);
    if (threads == 0) threads = decoder.preferredThreads();
    const std::vector<fs::path> batch(batchSize > 0 ? batchSize : decoder.preferredBatchSize(), file);
    fmt::print("warming up {:.3f} s; ", secondsFor([&] { decoder.warmUp(); }));
    const double first = secondsFor([&] { decoder.decode({&file, 1}); });
    const auto work = [&] { return int(decoder.decode(batch).size()); };
    const double firstRound = rate(threads, 0.4, work);
    fmt::print("first image {:.3f} s; {} threads, batches of {}: {:.0f} images/s at first, then {:.0f}\n",
               first, threads, batch.size(), firstRound, rate(threads, 1, work));
}

void measureWindows(const fs::path& file) {
    const auto pixels = readImage(file);
    const std::vector<Rect> slices = sliceGrid(pixels->size(), {});
    const double seconds = secondsFor([&] {
        for (const Rect& slice : slices) pixels->read(slice);
    });
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("{} slices in {:.1f} s, peak memory {} MB\n", slices.size(), seconds, usage.ru_maxrss / 1024);
}

void measureVideo(const fs::path& file, Gpu* gpu, int readers) {
    if (readers == 0) readers = preferredVideoReaders(gpu);
    fmt::print("header {:.3f} s; ", secondsFor([&] { probeVideo(file); }));
    const double first = secondsFor([&] { VideoReader(file, {.gpu = gpu}).next(); });
    const double framesPerSecond = rate(readers, 3, [&] {
        int frames = 0;
        for (VideoReader reader(file, {.gpu = gpu}); reader.next();) ++frames;
        return frames;
    });
    fmt::print("first frame {:.3f} s; {} readers, opening included: {:.0f} frames/s\n", first, readers,
               framesPerSecond);
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc < 3) {
        fmt::print(stderr, "decode_benchmark cpu|gpu FILE [THREADS [BATCH]]\n");
        return 2;
    }
    Gpu* gpu = std::string_view(argv[1]) == "gpu" ? &openGpu() : nullptr;
    const fs::path file = argv[2];
    const int threads = argc > 3 ? std::stoi(argv[3]) : 0;
    if (mediaKindOf(file.filename().string()) == MediaKind::Video)
        measureVideo(file, gpu, threads);
    else if (probeImage(file).readByWindow)
        measureWindows(file);
    else
        measureImage(file, gpu, threads, argc > 4 ? std::stoi(argv[4]) : 0);
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
