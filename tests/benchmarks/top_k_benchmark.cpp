// Times top-k on normally distributed rows, as a replayed graph, beside a copy of as many bytes.

#include <algorithm>
#include <bit>
#include <chrono>
#include <cstring>
#include <functional>
#include <random>

#include <fmt/format.h>

#include "engine/models/gpu.h"
#include "kernels/device_buffer.h"
#include "kernels/stream.h"
#include "kernels/top_k.h"

using namespace framemill;

namespace {

/// The median time of one `enqueue`.
double microseconds(const Stream& stream, const std::function<void()>& enqueue) {
    constexpr int launches = 20, samples = 7;
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t replay = nullptr;
    enqueue();
    checkCuda(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
    for (int i = 0; i < launches; ++i) enqueue();
    checkCuda(cudaStreamEndCapture(stream, &graph));
    checkCuda(cudaGraphInstantiate(&replay, graph));
    std::array<double, samples> times{};
    for (double& time : times) {
        stream.wait();
        const auto start = std::chrono::steady_clock::now();
        checkCuda(cudaGraphLaunch(replay, stream));
        stream.wait();
        time = std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
    }
    checkCuda(cudaGraphExecDestroy(replay));
    checkCuda(cudaGraphDestroy(graph));
    std::ranges::sort(times);
    return times[samples / 2] / launches;
}

/// Repeats a stretch of random values that is longer than a row, and no multiple of one.
void fillWithNoise(const DeviceBuffer<char>& input, size_t elementBytes, const Stream& stream) {
    std::mt19937 random(input.size());
    std::normal_distribution<float> normal;
    std::vector<char> noise(3'000'017 * elementBytes);
    for (size_t at = 0; at < noise.size(); at += elementBytes) {
        const uint32_t bits = std::bit_cast<uint32_t>(normal(random)) >> (32 - 8 * elementBytes);
        std::memcpy(&noise[at], &bits, elementBytes);
    }
    const DeviceBuffer<char> stretch(noise, stream);
    for (size_t at = 0; at < input.size(); at += noise.size())
        checkCuda(cudaMemcpyAsync(input.data() + at, stretch.data(),
                                  std::min(noise.size(), input.size() - at), cudaMemcpyDeviceToDevice,
                                  stream));
}

void measure(TopK request, const char* typeName) {
    const Stream stream;
    const size_t elementBytes = topKAlignment(request).input, winners = size_t(request.rows) * request.k;
    const DeviceBuffer<char> input(size_t(request.rows) * request.columns * elementBytes, stream);
    const DeviceBuffer<char> copy(input.size(), stream), values(winners * elementBytes, stream);
    const DeviceBuffer<int64_t> indices(winners, stream);
    fillWithNoise(input, elementBytes, stream);
    request.input = input.data();
    request.indices = indices.data();
    request.indexType = TopK::Index::Int64;
    const DeviceBuffer<char> workspace(topKWorkspaceBytes(request), stream);

    const auto time = [&](TopK::Order order, void* valuesTo) {
        request.order = order;
        request.values = valuesTo;
        return microseconds(stream, [&] { enqueueTopK(request, workspace.data(), stream); });
    };
    const double unsorted = time(TopK::Order::Any, values.data());
    const double copying = microseconds(stream, [&] {
        checkCuda(cudaMemcpyAsync(copy.data(), input.data(), input.size(), cudaMemcpyDeviceToDevice, stream));
    });
    const auto kilobytes = double(input.size()) / 1000;
    fmt::print(
        "{} {} x {}, k {}: {:.1f} us, {:.0f} GB/s (a copy moves {:.0f}); indices only {:.1f} us; sorted "
        "{:.1f} us\n",
        typeName, request.rows, request.columns, request.k, unsorted, kilobytes / unsorted,
        2 * kilobytes / copying, time(TopK::Order::Any, nullptr), time(TopK::Order::ByValue, values.data()));
}

}  // namespace

int main() try {
    fmt::print("{}\n", models::openGpu().name());
    for (const int rows : {4, 256, 4096})
        measure({.type = TopK::Value::BFloat16, .rows = rows, .columns = 204'800, .k = 1024}, "bf16");
    for (const int rows : {2, 256, 4096})
        measure({.type = TopK::Value::Float32, .rows = rows, .columns = 129'280, .k = 1000}, "fp32");
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
