#pragma once

#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>
#include <vector>

namespace framemill::cuda {

/// Lends a few tools to any number of threads, which bounds the memory that they hold. Thread-safe.
template <class Tool>
class Lender {
public:
    /// They are made when they are first needed.
    explicit Lender(size_t most) : m_most(most) {}

    /// Waits for one, which goes back with the pointer's end.
    std::shared_ptr<Tool> borrow() {
        std::unique_lock lock(m_mutex);
        m_returned.wait(lock, [&] { return !m_idle.empty() || m_all.size() < m_most; });
        if (m_idle.empty()) m_idle.push_back(&m_all.emplace_back());
        Tool* const tool = m_idle.back();
        m_idle.pop_back();
        lock.unlock();
        return {tool, [this](Tool* used) {
                    const std::scoped_lock guard(m_mutex);
                    m_idle.push_back(used);
                    m_returned.notify_one();
                }};
    }

private:
    size_t m_most;
    std::mutex m_mutex;
    std::condition_variable m_returned;
    std::list<Tool> m_all;
    std::vector<Tool*> m_idle;
};

}  // namespace framemill::cuda
