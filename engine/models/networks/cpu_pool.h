#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>
#include <vector>

namespace framemill::models {

/// The threads that run networks on the CPU, an image each. All callers share them, so the cores are full,
/// but not overfull, whether one caller brings many images or many bring one. Thread-safe.
class CpuPool {
public:
    /// Threads start as they are needed, up to `threads`.
    explicit CpuPool(int threads);

    /// Calls task(0) to task(count - 1) on the pool's threads, and waits. After an exception or a stop no
    /// further task starts; it then throws Stopped, or what the task with the lowest index threw.
    void forEach(size_t count, const std::function<void(size_t)>& task, const std::stop_token& stop);
    /// Lets at most `tasks` run at once from now on.
    void setLimit(int tasks);

private:
    struct Call;
    void work(const std::stop_token& shutdown);

    const size_t m_maxThreads;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    /// Calls with tasks that have not started, oldest first.
    std::deque<Call*> m_waiting;
    size_t m_unfinished = 0;
    size_t m_running = 0;
    size_t m_limit;
    std::vector<std::jthread> m_threads;
};

}  // namespace framemill::models
