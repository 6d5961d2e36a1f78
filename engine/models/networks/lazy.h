#pragma once

#include <memory>
#include <mutex>

namespace framemill::models {

/// What is loaded by the first to ask for it, while the others wait. A failure is tried again.
template <class T>
class Lazy {
public:
    const T& get(const auto& load) {
        const std::lock_guard lock(m_mutex);
        if (!m_loaded) m_loaded = load();
        return *m_loaded;
    }

private:
    std::mutex m_mutex;
    std::unique_ptr<T> m_loaded;
};

}  // namespace framemill::models
