#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <stop_token>
#include <utility>

namespace framemill::jobs {

/// Lets work in while it fits two limits, first come first served. What is over a limit by itself gets in
/// when nothing else is. Thread-safe.
class Admission {
public:
    struct Amount {
        int64_t bytes = 0;
        int64_t items = 1;
    };

    /// Gives its amount back when destroyed, which must be before the Admission is.
    class Lease {
    public:
        Lease() = default;
        Lease(Lease&& other) noexcept
            : m_owner(std::exchange(other.m_owner, nullptr)), m_amount(other.m_amount) {}
        Lease& operator=(Lease other) noexcept;
        ~Lease();

        int64_t bytes() const { return m_amount.bytes; }
        /// Moves a part of it to a lease of its own.
        Lease split(Amount part);

    private:
        friend class Admission;
        Lease(Admission* owner, Amount amount) : m_owner(owner), m_amount(amount) {}

        Admission* m_owner = nullptr;
        Amount m_amount;
    };

    explicit Admission(Amount limit) : m_limit(limit) {}

    /// Waits for room. Throws Stopped, after which nobody else gets in either.
    Lease acquire(Amount amount, const std::stop_token& stop);
    /// Only if it fits now, and nobody waits.
    std::optional<Lease> tryAcquire(Amount amount);

private:
    bool fits(Amount amount) const;
    Lease grant(Amount amount);

    Amount m_limit;
    Amount m_used{0, 0};
    int64_t m_nextTicket = 0;
    int64_t m_serving = 0;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
};

}  // namespace framemill::jobs
