// Times a network's forward pass on the GPU: network_benchmark MODEL SIDE BATCH [--layers | --check |
// --twins] Of a set's folder it takes each network, and SIDE counts for nothing. --twins needs no GPU.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>

#include <fmt/format.h>

#include "engine/cuda/network_program.h"
#include "engine/models/compiler/interpreter.h"
#include "engine/models/heads/architectures.h"
#include "engine/models/model_files.h"
#include "engine/models/networks/cpu_network.h"
#include "engine/models/networks/cpu_pool.h"
#include "engine/models/networks/network.h"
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

using Arrays = std::vector<std::vector<float>>;

struct Subject {
    std::string name;
    Plan plan;
    /// One item's. Zeros would run faster than pictures do.
    Arrays inputs;
    /// What ONNX Runtime makes of them.
    std::function<Arrays()> expected;
};

Subject detectorSubject(const std::filesystem::path& file, int side) {
    Plan plan = models::compileForPictures(file, side, side);
    const Shape shape = plan.inputs[0].view.shape;
    const std::vector<float> picture = models::makePicture(shape, 0);
    return {
        file.stem(), std::move(plan), {picture}, [=] { return models::runReference(file, picture, shape); }};
}

Arrays runOnCpu(models::NetworkSpec spec, const Plan& plan, const Arrays& inputs) {
    models::NetworkInputs item;
    for (size_t i = 0; i < inputs.size(); ++i)
        item.emplace(plan.inputs[i].name, models::Tensor(plan.inputs[i].view.shape, inputs[i]));
    for (models::InputSpec& input : spec.inputs) input.picture.reset();
    models::CpuPool pool(1);
    const models::NetworkOutputs named = models::loadCpuNetwork(spec, pool)->run({&item, 1}, {}).front();
    Arrays outputs;
    for (const PlanPort& port : plan.outputs) outputs.push_back(named.at(port.name).values());
    return outputs;
}

Subject memberSubject(const std::string& name, const models::NetworkSpec& spec) {
    Subject subject{name, compile(onnx::readGraph(spec.file), spec)};
    for (const models::InputSpec& input : spec.inputs) {
        if (!input.constant.empty()) continue;
        const auto count = int64_t(models::elementsIn(input.shape));
        std::vector<float>& values = subject.inputs.emplace_back(
            models::makePicture(input.picture ? input.shape : Shape{1, 1, 1, count}, 0));
        if (input.type == onnx::ElementType::Int64)
            for (float& value : values) value = std::round(4 * value);
    }
    subject.expected = [spec, plan = subject.plan, inputs = subject.inputs] {
        return runOnCpu(spec, plan, inputs);
    };
    return subject;
}

void fill(const Tensor& input, const std::vector<float>& values, int images, const Stream& stream) {
    const bool isPicture = input.type == DataType::Float16;
    const std::vector<Half> pixels = isPicture ? models::toInputPixels(values) : std::vector<Half>();
    const std::span bytes = isPicture ? std::as_bytes(std::span(pixels)) : std::as_bytes(std::span(values));
    for (int image = 0; image < images; ++image)
        checkCuda(cudaMemcpyAsync(input.elements<std::byte>(image), bytes.data(), bytes.size(),
                                  cudaMemcpyHostToDevice, stream));
    stream.wait();
}

/// The first image's.
Arrays downloadOutputs(const Plan& plan, const Memory& memory, const Stream& stream) {
    Arrays outputs;
    for (const PlanPort& port : plan.outputs) {
        const Buffer& buffer = plan.buffers[port.view.buffer];
        std::vector<std::byte> bytes(buffer.bytes);
        checkCuda(cudaMemcpyAsync(bytes.data(), memory.arena + buffer.offset * memory.capacity, bytes.size(),
                                  cudaMemcpyDeviceToHost, stream));
        stream.wait();
        outputs.push_back(readElements<float>(port.view.tensor(bytes.data()), 0));
    }
    return outputs;
}

void printDifferences(const Plan& plan, const Arrays& actual, const Arrays& expected) {
    for (size_t i = 0; i < expected.size(); ++i) {
        const models::Difference difference = models::differenceOf(actual[i], expected[i]);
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

void benchmark(const std::function<Subject()>& make, int images, std::string_view option) {
    if (option == "--twins") {
        const Subject subject = make();
        return printDifferences(subject.plan, interpret(subject.plan, subject.inputs), subject.expected());
    }
    const Stream stream;
    const auto start = std::chrono::steady_clock::now();
    Subject subject = make();
    const Program program(std::move(subject.plan));
    const std::chrono::duration<double> loading = std::chrono::steady_clock::now() - start;
    const Plan& plan = program.plan();
    const DeviceBuffer<std::byte> arena(plan.arenaBytes * images, stream);
    const Memory memory = program.memory(arena.data(), images);
    const auto fillAll = [&] {
        for (size_t i = 0; i < subject.inputs.size(); ++i)
            fill(plan.bind(plan.inputs[i].view, memory), subject.inputs[i], images, stream);
    };
    fillAll();

    const std::vector<Launch> launches = program.prepareLaunches(memory, images);
    if (option == "--layers") printLayers(plan, timeSteps<Launch>(launches, stream), images);
    const LaunchGraph graph(launches);
    const float microseconds = timeSteps<LaunchGraph>({&graph, 1}, stream).front();
    fmt::print(
        "{}, batch {}: {:.0f} images/s ({:.0f} us, {} kernels, {:.1f} MB an image, loaded in {:.2f} s)\n",
        subject.name, images, 1e6 * images / microseconds, microseconds, launches.size(),
        static_cast<double>(plan.arenaBytes) / 1e6, loading.count());
    if (option != "--check") return;
    fillAll();
    graph.enqueue(stream);
    printDifferences(plan, downloadOutputs(plan, memory, stream), subject.expected());
}

}  // namespace

int main(int count, char** arguments) try {
    if (count < 4)
        throw std::invalid_argument(
            "Usage: network_benchmark MODEL SIDE BATCH [--layers | --check | --twins]");
    const std::filesystem::path file = models::runnableFileAt(arguments[1]);
    const int side = std::stoi(arguments[2]), images = std::stoi(arguments[3]);
    const std::string_view option = count > 4 ? arguments[4] : "";
    if (!models::isManifest(file))
        return benchmark([&] { return detectorSubject(file, side); }, images, option), 0;
    const models::NetworkSet set = models::readNetworkSet(file, "model");
    for (const auto& member : models::architectureOf(set).usualSpecs(set))
        benchmark([&] { return memberSubject(member.first, member.second); }, images, option);
    return 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
