// Times a detector from decoded pixels to objects on the slices of one photo, beside its bare network:
//   model_benchmark MODEL PHOTO cpu|gpu WORKERS...

#include <atomic>
#include <chrono>
#include <thread>

#include <fmt/format.h>
#include <onnxruntime_cxx_api.h>
#include <opencv2/imgcodecs.hpp>

#include "engine/cuda/device_pixels.h"
#include "engine/cuda/network.h"
#include "engine/gpu/gpu.h"
#include "engine/inference/model_store.h"
#include "engine/vision/slice_grid.h"
#include "kernels/stream.h"

using namespace framemill;

namespace {

/// How often a second `workers` threads get through `work`, each having done it once before.
double rate(int workers, const std::function<void()>& work) {
    using Clock = std::chrono::steady_clock;
    const auto run = [&](Clock::duration length) {
        std::atomic<int> done = 0;
        const Clock::time_point start = Clock::now();
        std::vector<std::jthread> threads(workers);
        for (std::jthread& thread : threads) {
            thread = std::jthread([&] {
                do {
                    work();
                    ++done;
                } while (Clock::now() - start < length);
            });
        }
        threads.clear();
        return done / std::chrono::duration<double>(Clock::now() - start).count();
    };
    run({});
    return run(std::chrono::seconds(1));
}

double bareRateOnGpu(const ModelInfo& model, int batch) {
    const Network network(model.file, model.inputSize);
    const Stream stream;
    NetworkRunner runner(network, batch, stream);
    checkCuda(cudaMemsetAsync(runner.input(), 0x38, batch * model.inputSize.area() * 8, stream));
    constexpr int runs = 10;
    return batch * runs * rate(1, [&] {
               for (int i = 0; i < runs; ++i) runner.run(batch);
               stream.wait();
           });
}

/// ONNX Runtime as it comes: one image at a time, spread over all cores.
double bareRateOnCpu(const ModelInfo& model) {
    const Ort::Env environment;
    Ort::Session session(environment, model.file.c_str(), Ort::SessionOptions());
    const std::array<int64_t, 4> shape{1, 3, model.inputSize.height, model.inputSize.width};
    auto input =
        Ort::Value::CreateTensor<float>(Ort::AllocatorWithDefaultOptions(), shape.data(), shape.size());
    std::fill_n(input.GetTensorMutableData<float>(), 3 * model.inputSize.area(), 0.5F);
    const std::string inputName = session.GetInputNames()[0], outputName = session.GetOutputNames()[0];
    const char *given = inputName.c_str(), *wanted = outputName.c_str();
    return rate(1, [&] { session.Run(Ort::RunOptions(), &given, &input, 1, &wanted, 1); });
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc < 5) throw std::invalid_argument("Usage: model_benchmark MODEL PHOTO cpu|gpu WORKERS...");
    const bool onGpu = std::string_view(argv[3]) == "gpu";
    ModelStore store({.files = {{"model", argv[1]}},
                      .gpu = onGpu ? &openGpu() : nullptr,
                      .note = [](const std::string& text) { fmt::print("{}\n", text); }});
    const cv::Mat photo = cv::imread(argv[2]);
    const Image frame(onGpu ? DevicePixels::upload(photo) : hostPixels(photo), "photo");
    std::vector<Image> slices;
    for (const Rect& rect : sliceGrid(frame.size(), {})) slices.push_back(frame.cropped(rect, "slice"));

    const Model& model = store.load("model");
    size_t objects = 0;
    for (const Detections& found : model.detect(slices, {}, {})) objects += found.size();
    const ModelInfo& info = store.describe("model");
    const double bare = onGpu ? bareRateOnGpu(info, store.maxBatch()) : bareRateOnCpu(info);
    fmt::print("{} slices, {} objects; the bare network does {:.1f} images/s\n", slices.size(), objects,
               bare);
    for (const char* workers : std::span(argv + 4, argv + argc)) {
        const double frames = rate(std::stoi(workers), [&] { model.detect(slices, {}, {}); });
        const double images = frames * double(slices.size());
        fmt::print("{} workers: {:.1f} frames/s, {:.1f} images/s, {:.0f}% of bare\n", workers, frames, images,
                   100 * images / bare);
    }
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
