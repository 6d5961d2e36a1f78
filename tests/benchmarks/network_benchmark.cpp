// Times a network's forward pass on the GPU: network_benchmark MODEL SIDE BATCH [--layers | --check]

#include <algorithm>
#include <chrono>

#include <fmt/format.h>

#include "engine/cuda/network_program.h"
#include "engine/models/compiler/interpreter.h"
#include "tests/models/picture_plan.h"
#include "tests/models/reference.h"

using namespace framemill;
using namespace framemill::network;

namespace {

constexpr int repeats = 15;

class Event {
public:
    Event() { checkCuda(cudaEventCreate(&m_event)); }
    Event(const Event&) = delete;
    Event& operator=(const Event&) = delete;
    ~Event() { cudaEventDestroy(m_event); }

    void record(cudaStream_t stream) { checkCuda(cudaEventRecord(m_event, stream)); }
    float microsecondsSince(const Event& start) const {
        float milliseconds = 0;
        checkCuda(cudaEventSynchronize(m_event));
        checkCuda(cudaEventElapsedTime(&milliseconds, start.m_event, m_event));
        return 1000 * milliseconds;
    }

private:
    cudaEvent_t m_event = nullptr;
};

/// The median time of each of the steps, when they run one after another.
template <class Step>
std::vector<float> timeSteps(std::span<const Step> steps, const Stream& stream) {
    std::vector<Event> events(steps.size() + 1);
    std::vector<std::vector<float>> times(steps.size());
    for (int repeat = 0; repeat < repeats; ++repeat) {
        for (const Step& step : steps) step.enqueue(stream);  // keeps the GPU busy while the rest is enqueued
        events.front().record(stream);
        for (size_t i = 0; i < steps.size(); ++i) {
            steps[i].enqueue(stream);
            events[i + 1].record(stream);
        }
        for (size_t i = 0; i < steps.size(); ++i)
            times[i].push_back(events[i + 1].microsecondsSince(events[i]));
    }
    std::vector<float> medians;
    for (std::vector<float>& samples : times) {
        std::ranges::sort(samples);
        medians.push_back(samples[repeats / 2]);
    }
    return medians;
}

/// Zeros would run faster than pictures do.
void fill(const Tensor& input, const std::vector<float>& picture, int images, const Stream& stream) {
    const std::vector<Half> pixels = models::toInputPixels(picture);
    for (int image = 0; image < images; ++image)
        checkCuda(cudaMemcpyAsync(input.elements<Half>(image), pixels.data(), input.imageBytes,
                                  cudaMemcpyHostToDevice, stream));
}

/// For the first image.
void printDifferences(const std::vector<std::vector<float>>& expected, const Plan& plan, const Memory& memory,
                      const Stream& stream) {
    for (size_t i = 0; i < expected.size(); ++i) {
        const View& view = plan.outputs[i].view;
        const Buffer& buffer = plan.buffers[view.buffer];
        std::vector<std::byte> bytes(buffer.bytes);
        checkCuda(cudaMemcpyAsync(bytes.data(), memory.arena + buffer.offset * memory.capacity, bytes.size(),
                                  cudaMemcpyDeviceToHost, stream));
        stream.wait();
        const models::Difference difference =
            models::differenceOf(readElements<float>(view.tensor(bytes.data()), 0), expected[i]);
        fmt::print("{} differs from ONNX Runtime's by {:.1e} typically, {:.1e} at worst\n",
                   plan.outputs[i].name, difference.typical, difference.worst);
    }
}

void printLayers(const Plan& plan, const std::vector<float>& microseconds, int images) {
    for (size_t i = 0; i < microseconds.size(); ++i) {
        const Operation& operation = plan.operations[i];
        int64_t bytes = operation.output.count() * byteSize(operation.output.type);
        for (const View& input : operation.inputs)
            bytes += plan.isConstant(input) ? 0 : input.count() * byteSize(input.type);
        fmt::print("{:7.1f} us {:5.0f} GB/s  {:48} {}\n", microseconds[i],
                   static_cast<double>(bytes * images) / microseconds[i] / 1e3, describe(operation),
                   operation.name);
    }
}

void benchmark(const std::filesystem::path& model, int side, int images, std::string_view option) {
    const Stream stream;
    const auto start = std::chrono::steady_clock::now();
    const Program program(models::compileForPictures(model, side, side));
    const std::chrono::duration<double> loading = std::chrono::steady_clock::now() - start;
    const Plan& plan = program.plan();
    const DeviceBuffer<std::byte> arena(plan.arenaBytes * images, stream);
    const Memory memory = program.memory(arena.data(), images);
    const std::vector<float> picture = models::makePicture(plan.inputs[0].view.shape, 0);
    fill(plan.bind(plan.inputs[0].view, memory), picture, images, stream);

    const std::vector<Launch> launches = program.prepareLaunches(memory, images);
    if (option == "--layers") printLayers(plan, timeSteps<Launch>(launches, stream), images);
    const LaunchGraph graph(launches);
    const float microseconds = timeSteps<LaunchGraph>({&graph, 1}, stream).front();
    fmt::print(
        "{}, batch {}: {:.0f} images/s ({:.0f} us, {} kernels, {:.1f} MB an image, loaded in {:.2f} s)\n",
        model.stem().string(), images, 1e6 * images / microseconds, microseconds, launches.size(),
        static_cast<double>(plan.arenaBytes) / 1e6, loading.count());
    if (option == "--check")
        printDifferences(models::runReference(model, picture, plan.inputs[0].view.shape), plan, memory,
                         stream);
}

}  // namespace

int main(int count, char** arguments) try {
    if (count < 4)
        throw std::invalid_argument("Usage: network_benchmark MODEL SIDE BATCH [--layers | --check]");
    benchmark(arguments[1], std::stoi(arguments[2]), std::stoi(arguments[3]), count > 4 ? arguments[4] : "");
    return 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
