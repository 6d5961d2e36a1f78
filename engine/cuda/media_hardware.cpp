#include "engine/cuda/media_hardware.h"

#include <condition_variable>
#include <exception>
#include <list>
#include <mutex>
#include <optional>
#include <type_traits>
#include <utility>

#include <nvjpeg.h>

#include "engine/base/errors.h"
#include "engine/cuda/device_pixels.h"
#include "kernels/stream.h"
#include "kernels/upright_bgr.h"

namespace framemill::cuda {
namespace {

BgrSurface surfaceOf(const DevicePixels& pixels) {
    return {pixels.data(), pixels.pitch(), pixels.size().width, pixels.size().height};
}

std::shared_ptr<const Pixels> uprightCopy(const auto& source, Orientation orientation, const Stream& stream) {
    const auto pixels = std::make_shared<DevicePixels>(
        orientation.transpose ? Size{source.height, source.width} : Size{source.width, source.height});
    turnUpright(source, orientation, surfaceOf(*pixels), stream);
    stream.wait();
    return pixels;
}

class CudaFrameConverter : public media::FrameConverter {
public:
    void* stream() const override { return m_stream; }

    std::shared_ptr<const Pixels> convert(const YuvFrame& frame, Orientation orientation) override {
        return uprightCopy(frame, orientation, m_stream);
    }

private:
    Stream m_stream;
};

struct NvjpegDeleter {
    void operator()(nvjpegHandle_t library) const { nvjpegDestroy(library); }
    void operator()(nvjpegJpegState_t state) const { nvjpegJpegStateDestroy(state); }
    void operator()(nvjpegJpegStream_t header) const { nvjpegJpegStreamDestroy(header); }
};

template <class Handle>
using Nvjpeg = std::unique_ptr<std::remove_pointer_t<Handle>, NvjpegDeleter>;

/// Running out of memory must not count as a refusal, or the load would choose a picture's decoder.
bool succeeded(nvjpegStatus_t status) {
    if (status == NVJPEG_STATUS_ALLOCATOR_FAILURE) checkCuda(cudaErrorMemoryAllocation);
    if (status != NVJPEG_STATUS_SUCCESS) checkCuda(cudaGetLastError());
    return status == NVJPEG_STATUS_SUCCESS;
}

void checkNvjpeg(nvjpegStatus_t status) {
    if (!succeeded(status)) throw GpuError("nvJPEG failed with status " + std::to_string(status) + ".");
}

const unsigned char* dataOf(const media::JpegPicture& picture) {
    return reinterpret_cast<const unsigned char*>(picture.bytes.data());
}

/// The hardware is fastest with a few large batches at a time, so that it decodes one while nvJPEG's host
/// code submits another. Callers prepare their pictures in parallel and queue them, and whoever finds a lane
/// idle decodes all that are queued.
class NvjpegEngine : public media::JpegEngine {
public:
    bool isAvailable() override {
        const std::lock_guard lock(m_mutex);
        if (!std::exchange(m_hasStarted, true)) {
            checkCuda(cudaSetDevice(0));
            nvjpegHandle_t library = nullptr;
            if (succeeded(nvjpegCreateEx(NVJPEG_BACKEND_HARDWARE, nullptr, nullptr,
                                         NVJPEG_FLAGS_UPSAMPLING_WITH_INTERPOLATION, &library)))
                m_library.reset(library);
            m_idleLanes.resize(laneCount);
        }
        return m_library != nullptr;
    }

    std::vector<std::shared_ptr<const Pixels>> decode(std::span<const media::JpegPicture> pictures) override {
        std::vector<std::shared_ptr<const Pixels>> results(pictures.size());
        if (!isAvailable()) return results;
        Request request{.tasks = prepare(pictures)};
        if (!request.tasks.empty()) serve(request);

        std::optional<Stream> stream;
        for (Task& task : request.tasks) {
            if (!task.isDecoded) continue;
            const Orientation orientation = task.picture->orientation;
            const std::shared_ptr<DevicePixels> stored = std::move(task.pixels);
            results[task.picture - pictures.data()] =
                orientation == Orientation{}
                    ? stored
                    : uprightCopy(surfaceOf(*stored), orientation, stream ? *stream : stream.emplace());
        }
        return results;
    }

private:
    static constexpr size_t laneCount = 3;

    struct Task {
        const media::JpegPicture* picture;
        std::shared_ptr<DevicePixels> pixels;
        bool isDecoded = false;
    };
    struct Request {
        std::vector<Task> tasks;
        bool isTaken = false;
        bool isServed = false;
        std::exception_ptr failure;
    };
    /// What one batch in flight needs.
    struct Lane {
        Stream stream;
        Nvjpeg<nvjpegJpegState_t> state;
    };

    /// A task for each picture that the hardware says it takes.
    std::vector<Task> prepare(std::span<const media::JpegPicture> pictures) const {
        nvjpegJpegStream_t header = nullptr;
        checkNvjpeg(nvjpegJpegStreamCreate(m_library.get(), &header));
        const Nvjpeg<nvjpegJpegStream_t> owner(header);
        std::vector<Task> tasks;
        for (const media::JpegPicture& picture : pictures) {
            int isRefused = 1;
            unsigned width = 0, height = 0;
            // Two parsers can disagree about a malformed file, and the buffer's size comes from the other.
            if (succeeded(nvjpegJpegStreamParseHeader(m_library.get(), dataOf(picture), picture.bytes.size(),
                                                      header)) &&
                succeeded(nvjpegDecodeBatchedSupported(m_library.get(), header, &isRefused)) && !isRefused &&
                succeeded(nvjpegJpegStreamGetFrameDimensions(header, &width, &height)) &&
                Size{int(width), int(height)} == picture.size)
                tasks.push_back({&picture, std::make_shared<DevicePixels>(picture.size)});
        }
        return tasks;
    }

    void serve(Request& request) {
        std::unique_lock lock(m_mutex);
        m_queue.push_back(&request);
        m_changed.wait(lock, [&] { return request.isServed || (!request.isTaken && !m_idleLanes.empty()); });
        if (!request.isServed) {
            const std::vector<Request*> requests = std::exchange(m_queue, {});
            for (Request* taken : requests) taken->isTaken = true;
            std::list<Lane> lane;
            lane.splice(lane.end(), m_idleLanes, m_idleLanes.begin());
            lock.unlock();
            const std::exception_ptr failure = decodeAll(lane.front(), requests);
            lock.lock();
            m_idleLanes.splice(m_idleLanes.begin(), lane);
            for (Request* served : requests) {
                served->isServed = true;
                served->failure = failure;
            }
            m_changed.notify_all();
        }
        if (request.failure) std::rethrow_exception(request.failure);
    }

    std::exception_ptr decodeAll(Lane& lane, const std::vector<Request*>& requests) noexcept {
        try {
            std::vector<Task*> tasks;
            for (Request* request : requests)
                for (Task& task : request->tasks) tasks.push_back(&task);
            decodeOrDivide(lane, tasks);
            return nullptr;
        } catch (...) {
            lane.state.reset();
            return std::current_exception();
        }
    }

    /// One bad picture fails its whole batch, so a failed batch is halved until that picture is alone.
    void decodeOrDivide(Lane& lane, std::span<Task* const> tasks) {
        if (decodeBatch(lane, tasks)) {
            for (Task* task : tasks) task->isDecoded = true;
            return;
        }
        lane.state.reset();
        if (tasks.size() == 1) return;
        decodeOrDivide(lane, tasks.first(tasks.size() / 2));
        decodeOrDivide(lane, tasks.subspan(tasks.size() / 2));
    }

    bool decodeBatch(Lane& lane, std::span<Task* const> tasks) {
        std::vector<const unsigned char*> data;
        std::vector<size_t> lengths;
        std::vector<nvjpegImage_t> targets;
        for (const Task* task : tasks) {
            data.push_back(dataOf(*task->picture));
            lengths.push_back(task->picture->bytes.size());
            targets.push_back({{task->pixels->data()}, {task->pixels->pitch()}});
        }
        if (!lane.state) {
            nvjpegJpegState_t state = nullptr;
            checkNvjpeg(nvjpegJpegStateCreate(m_library.get(), &state));
            lane.state.reset(state);
        }
        checkNvjpeg(nvjpegDecodeBatchedInitialize(m_library.get(), lane.state.get(), int(tasks.size()), 1,
                                                  NVJPEG_OUTPUT_BGRI));
        const nvjpegStatus_t status = nvjpegDecodeBatched(m_library.get(), lane.state.get(), data.data(),
                                                          lengths.data(), targets.data(), lane.stream);
        lane.stream.wait();
        return succeeded(status);
    }

    /// Set once, by isAvailable().
    Nvjpeg<nvjpegHandle_t> m_library;
    bool m_hasStarted = false;

    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::vector<Request*> m_queue;
    std::list<Lane> m_idleLanes;
};

}  // namespace

std::unique_ptr<media::JpegEngine> createNvjpegEngine() {
    return std::make_unique<NvjpegEngine>();
}

std::unique_ptr<media::FrameConverter> createCudaFrameConverter() {
    checkCuda(cudaSetDevice(0));
    return std::make_unique<CudaFrameConverter>();
}

}  // namespace framemill::cuda
