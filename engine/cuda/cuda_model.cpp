#include "engine/cuda/cuda_model.h"

#include <atomic>
#include <bit>
#include <condition_variable>
#include <mutex>
#include <set>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/cuda/batch_context.h"
#include "engine/cuda/device_pictures.h"

namespace framemill::cuda {
namespace {

/// Lends a few contexts to any number of threads. They are made when needed, and no larger. Thread-safe.
class ContextPool {
public:
    ContextPool(const models::ModelSpec& spec, const Network& network) : m_spec(spec), m_network(network) {}

    /// A caller's place in the line, for all of its batches. The earliest is served first, so that callers
    /// finish in the order in which they came, one after another, and the host's share of the work is spread
    /// out.
    int64_t drawTicket() { return m_nextTicket++; }

    /// Returns work(context) for a context that holds `images`, and at most `maxBatch`.
    template <class Work>
    auto with(int64_t ticket, int images, int maxBatch, const std::stop_token& stop, const Work& work) {
        std::unique_ptr<BatchContext> context = borrow(ticket, stop);
        try {
            if (!context || context->capacity() < images || context->capacity() > maxBatch) {
                context.reset();
                const int capacity = std::min(int(std::bit_ceil(unsigned(images))), maxBatch);
                context = std::make_unique<BatchContext>(m_spec, m_network, capacity);
            }
            auto result = work(*context);
            giveBack(std::move(context));
            return result;
        } catch (...) {
            // Most likely memory ran out, and the caller comes back with less: leave it all that we can.
            context.reset();
            giveBack(nullptr);
            throw;
        }
    }

private:
    /// Null if the caller is to make one.
    std::unique_ptr<BatchContext> borrow(int64_t ticket, const std::stop_token& stop) {
        std::unique_lock lock(m_mutex);
        m_waiting.insert(ticket);
        m_changed.wait(lock, stop, [&] {
            return m_lent < models::GpuModelServices::concurrentBatches && ticket == *m_waiting.begin();
        });
        m_waiting.erase(ticket);
        m_changed.notify_all();
        if (stop.stop_requested()) throw Stopped();
        ++m_lent;
        if (m_idle.empty()) return nullptr;
        std::unique_ptr<BatchContext> context = std::move(m_idle.back());
        m_idle.pop_back();
        return context;
    }

    /// Null also frees the idle ones.
    void giveBack(std::unique_ptr<BatchContext> context) {
        const std::lock_guard lock(m_mutex);
        if (context)
            m_idle.push_back(std::move(context));
        else
            m_idle.clear();
        --m_lent;
        m_changed.notify_all();
    }

    const models::ModelSpec& m_spec;
    const Network& m_network;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::atomic<int64_t> m_nextTicket = 0;
    std::set<int64_t> m_waiting;
    std::vector<std::unique_ptr<BatchContext>> m_idle;
    int m_lent = 0;
};

class CudaModel : public models::Model {
public:
    CudaModel(const models::ModelSpec& spec, models::GpuModelServices services)
        : m_spec(spec),
          m_services(std::move(services)),
          m_network(spec.info.file, spec.info.inputSize),
          m_contexts(m_spec, m_network) {
        m_spec.suppressionLeft = m_network.suppression();
    }

    std::vector<Detections> detect(std::span<const Image> images, const models::DetectOptions& options,
                                   const std::stop_token& stop) const override {
        return inBatches<Detections>(
            images, stop,
            [&](BatchContext& context, const DevicePictures& batch) {
                return context.detect(batch.pictures(), batch.placements(), options);
            },
            [&](const models::Model& cpu, std::span<const Image> image) {
                return cpu.detect(image, options, stop);
            });
    }

    std::vector<std::vector<float>> classify(std::span<const Image> images, models::Labels labels,
                                             const std::stop_token& stop) const override {
        return inBatches<std::vector<float>>(
            images, stop,
            [&](BatchContext& context, const DevicePictures& batch) {
                return context.classify(batch.pictures(), labels);
            },
            [&](const models::Model& cpu, std::span<const Image> image) {
                return cpu.classify(image, labels, stop);
            });
    }

private:
    template <class Result, class OnGpu, class OnCpu>
    std::vector<Result> inBatches(std::span<const Image> images, const std::stop_token& stop,
                                  const OnGpu& onGpu, const OnCpu& onCpu) const {
        std::vector<Result> results;
        results.reserve(images.size());
        const int64_t ticket = m_contexts.drawTicket();
        while (results.size() < images.size()) {
            // Even batches: 40 images run as 20 and 20, not as 32 and 8.
            const int maxBatch = std::min(m_services.maxBatch(), largestBatch);
            const size_t left = images.size() - results.size(),
                         count = ceilDiv(left, ceilDiv(left, maxBatch));
            const DevicePictures batch(m_spec, images.subspan(results.size(), count));
            const auto work = [&](BatchContext& context) { return onGpu(context, batch); };
            for (std::optional<Result>& result : m_contexts.with(ticket, int(count), maxBatch, stop, work)) {
                if (!result) {
                    result = std::move(onCpu(m_services.cpuModel(), images.subspan(results.size(), 1))[0]);
                    m_services.note(
                        fmt::format("Model '{}' overflows the GPU's 16-bit numbers on some images. "
                                    "Those are run again on the CPU, which is much slower. `framemill models "
                                    "check` names the layer.",
                                    m_spec.id));
                }
                results.push_back(std::move(*result));
            }
        }
        return results;
    }

    /// Larger batches are no faster.
    static constexpr int largestBatch = 1024;

    models::ModelSpec m_spec;
    const models::GpuModelServices m_services;
    const Network m_network;
    mutable ContextPool m_contexts;
};

}  // namespace

std::unique_ptr<models::Model> loadCudaModel(const models::ModelSpec& spec,
                                             const models::GpuModelServices& services) {
    return std::make_unique<CudaModel>(spec, services);
}

}  // namespace framemill::cuda
