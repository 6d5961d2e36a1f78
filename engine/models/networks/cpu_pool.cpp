#include "engine/models/networks/cpu_pool.h"

#include <algorithm>
#include <exception>

#include "engine/base/errors.h"

namespace framemill::models {

struct CpuPool::Call {
    const std::function<void(size_t)>& task;
    size_t count;
    size_t started = 0;
    size_t finished = 0;
    std::exception_ptr failure;
    size_t failedIndex = 0;
    std::condition_variable_any ended;
};

CpuPool::CpuPool(int threads) : m_maxThreads(std::max(threads, 1)), m_limit(m_maxThreads) {}

void CpuPool::forEach(size_t count, const std::function<void(size_t)>& task, const std::stop_token& stop) {
    if (stop.stop_requested()) throw Stopped();
    if (count == 0) return;
    Call call{task, count};
    std::unique_lock lock(m_mutex);
    while (m_threads.size() < std::min(m_maxThreads, m_unfinished + count))
        m_threads.emplace_back([this](const std::stop_token& shutdown) { work(shutdown); });
    m_waiting.push_back(&call);
    m_unfinished += count;
    m_changed.notify_all();

    call.ended.wait(lock, stop, [&] { return call.finished == count || call.failure; });
    std::erase(m_waiting, &call);
    m_unfinished -= count - call.started;
    call.ended.wait(lock, [&] { return call.finished == call.started; });
    if (stop.stop_requested()) throw Stopped();
    if (call.failure) std::rethrow_exception(call.failure);
}

void CpuPool::setLimit(int tasks) {
    const std::lock_guard lock(m_mutex);
    m_limit = std::max(tasks, 1);
    m_changed.notify_all();
}

void CpuPool::work(const std::stop_token& shutdown) {
    std::unique_lock lock(m_mutex);
    while (m_changed.wait(lock, shutdown, [&] { return !m_waiting.empty() && m_running < m_limit; })) {
        Call& call = *m_waiting.front();
        const size_t index = call.started++;
        if (call.started == call.count) m_waiting.pop_front();
        ++m_running;

        lock.unlock();
        std::exception_ptr failure;
        try {
            call.task(index);
        } catch (...) {
            failure = std::current_exception();
        }
        lock.lock();

        --m_running;
        --m_unfinished;
        ++call.finished;
        if (failure && (!call.failure || index < call.failedIndex)) {
            call.failure = std::move(failure);
            call.failedIndex = index;
            std::erase(m_waiting, &call);
        }
        if (call.finished == call.started) call.ended.notify_one();
    }
}

}  // namespace framemill::models
