#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>
#include <string>

namespace framemill::blocks {

/// What all of a process's requests to one server share. Thread-safe. Waiting throws Stopped.
class ServerGate {
public:
    using Clock = std::chrono::steady_clock;

    static ServerGate& of(const std::string& host);

    /// One of the requests in flight, while it lives.
    class Place {
    public:
        /// Waits until fewer than `most` are.
        Place(ServerGate& gate, int most, const std::stop_token& stop);
        Place(const Place&) = delete;
        ~Place();

    private:
        ServerGate& m_gate;
    };

    /// A rate limit holds for the key, so all requests wait, not only the one that met it.
    void closeFor(std::chrono::seconds time);
    /// Waits until the gate is open, and at least for `time`.
    void awaitOpening(std::chrono::seconds time, const std::stop_token& stop);

    /// Gives the number of failures since the last answer.
    int countFailure();
    void countAnswer();

private:
    std::mutex m_mutex;
    std::condition_variable_any m_placeFreed;
    int m_inFlight = 0;
    int m_failures = 0;
    Clock::time_point m_opening;
};

}  // namespace framemill::blocks
