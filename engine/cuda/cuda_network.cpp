#include "engine/cuda/cuda_network.h"

#include <atomic>
#include <bit>
#include <condition_variable>
#include <mutex>
#include <set>

#include "engine/base/errors.h"
#include "engine/cuda/batch_context.h"
#include "engine/cuda/device_pictures.h"
#include "engine/models/compiler/compile.h"
#include "engine/models/gpu.h"

namespace framemill::cuda {
namespace {

/// Lends a few contexts to any number of threads. They are made when needed, and no larger. Thread-safe.
class ContextPool {
public:
    ContextPool(const models::NetworkSpec& spec, const network::Program& program)
        : m_spec(spec), m_program(program) {}

    /// A caller's place in the line, for all of its batches. The earliest is served first, so that callers
    /// finish in the order in which they came, one after another, and the host's share of the work is spread
    /// out.
    int64_t drawTicket() { return m_nextTicket++; }

    /// Calls work(context) with a context that holds `items`, and at most `maxBatch`.
    template <class Work>
    void with(int64_t ticket, int items, int maxBatch, const std::stop_token& stop, const Work& work) {
        std::unique_ptr<BatchContext> context = borrow(ticket, stop);
        try {
            if (!context || context->capacity() < items || context->capacity() > maxBatch) {
                context.reset();
                const int capacity = std::min(int(std::bit_ceil(unsigned(items))), maxBatch);
                context = std::make_unique<BatchContext>(m_spec, m_program, capacity);
            }
            work(*context);
            giveBack(std::move(context));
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
            return m_lent < models::Gpu::concurrentBatches && ticket == *m_waiting.begin();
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

    const models::NetworkSpec& m_spec;
    const network::Program& m_program;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::atomic<int64_t> m_nextTicket = 0;
    std::set<int64_t> m_waiting;
    std::vector<std::unique_ptr<BatchContext>> m_idle;
    int m_lent = 0;
};

class CudaNetwork : public models::Network {
public:
    CudaNetwork(const models::NetworkSpec& wanted, std::function<int()> maxBatch)
        : Network(wanted),
          m_maxBatch(std::move(maxBatch)),
          m_program(network::compile(onnx::readGraph(wanted.file), wanted)),
          m_contexts(spec(), m_program) {}

private:
    void runBatches(std::span<const models::NetworkInputs> items, const Reader& read,
                    const std::stop_token& stop) const override {
        const int64_t ticket = m_contexts.drawTicket();
        for (size_t first = 0; first < items.size();) {
            // Even batches: 40 items run as 20 and 20, not as 32 and 8.
            const int maxBatch = std::min(m_maxBatch(), largestBatch);
            const size_t left = items.size() - first, count = ceilDiv(left, ceilDiv(left, maxBatch));
            const std::span batch = items.subspan(first, count);
            const DevicePictures pictures(batch);
            m_contexts.with(ticket, int(count), maxBatch, stop, [&](BatchContext& context) {
                context.start(batch, pictures);
                read(context, first);
                context.finish();
            });
            first += count;
        }
    }

    /// Larger batches are no faster.
    static constexpr int largestBatch = 1024;

    const std::function<int()> m_maxBatch;
    const network::Program m_program;
    mutable ContextPool m_contexts;
};

}  // namespace

std::unique_ptr<models::Network> loadCudaNetwork(const models::NetworkSpec& spec,
                                                 std::function<int()> maxBatch) {
    return std::make_unique<CudaNetwork>(spec, std::move(maxBatch));
}

}  // namespace framemill::cuda
