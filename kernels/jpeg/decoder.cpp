#include "kernels/jpeg/decoder.h"

#include <algorithm>
#include <bit>
#include <functional>

#include "kernels/device_buffer.h"
#include "kernels/jpeg/kernels.h"
#include "kernels/jpeg/preparation.h"

namespace framemill::jpeg {
namespace {

/// Replacing the staging buffer waits for the whole GPU, so it is kept unless a giant has made it larger.
constexpr size_t leastStagingBytes = 1 << 20, mostKeptStagingBytes = 32 << 20;

/// Hands out the parts of a buffer one after another. Without a buffer it only adds up their sizes.
struct Arena {
    std::byte* buffer = nullptr;
    size_t used = 0;

    void* operator()(size_t bytes) {
        constexpr size_t alignment = 128;
        std::byte* const part = buffer ? buffer + used : nullptr;
        used += ceilDiv(bytes, alignment) * alignment;
        return part;
    }
};

}  // namespace

Decoder::Decoder() {
    checkCuda(cudaEventCreateWithFlags(&m_finished, cudaEventBlockingSync | cudaEventDisableTiming));
}

Decoder::~Decoder() {
    cudaEventDestroy(m_finished);
}

std::vector<bool> Decoder::decode(std::span<const Picture> pictures, std::span<const BgrSurface> targets) {
    const size_t count = pictures.size();
    if (count == 0) return {};

    // One buffer holds the tasks, their scans and then their scratch. The staging buffer mirrors its start.
    Arena input, scratch;
    input(count * sizeof(Task));
    Task measured;
    for (const Picture& picture : pictures) layOut(picture, std::ref(input), std::ref(scratch), measured);
    const size_t inputBytes = input.used, stagingBytes = inputBytes + count * sizeof(bool);
    if (m_staging.size() < stagingBytes)
        m_staging = PinnedBuffer<std::byte>(std::bit_ceil(std::max(stagingBytes, leastStagingBytes)));
    const DeviceBuffer<std::byte> memory(inputBytes + scratch.used, m_stream);

    input = {memory.data()};
    scratch = {memory.data() + inputBytes};
    const auto staged = [&]<class T>(const T* address) {
        return reinterpret_cast<T*>(m_staging.data() +
                                    (reinterpret_cast<const std::byte*>(address) - memory.data()));
    };
    Task* const deviceTasks = static_cast<Task*>(input(count * sizeof(Task)));
    const std::span tasks(staged(deviceTasks), count);
    for (size_t i = 0; i < count; ++i) {
        Task& task = tasks[i];
        layOut(pictures[i], std::ref(input), std::ref(scratch), task);
        task.target = targets[i];
        packScan(pictures[i], staged(task.words), staged(task.segments), task);
    }

    bool* const isDecoded = reinterpret_cast<bool*>(m_staging.data() + inputBytes);
    checkCuda(cudaMemcpyAsync(memory.data(), m_staging.data(), inputBytes, cudaMemcpyHostToDevice, m_stream));
    launchKernels(tasks, deviceTasks, isDecoded, m_stream);
    checkCuda(cudaEventRecord(m_finished, m_stream));
    checkCuda(cudaEventSynchronize(m_finished));
    std::vector<bool> verdicts(isDecoded, isDecoded + count);
    if (m_staging.size() > mostKeptStagingBytes) m_staging = {};
    return verdicts;
}

}  // namespace framemill::jpeg
