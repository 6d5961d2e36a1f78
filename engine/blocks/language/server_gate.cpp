#include "engine/blocks/language/server_gate.h"

#include <algorithm>
#include <map>

#include "engine/base/errors.h"

namespace framemill::blocks {

ServerGate& ServerGate::of(const std::string& host) {
    static std::mutex mutex;
    static std::map<std::string, ServerGate> gates;
    const std::scoped_lock lock(mutex);
    return gates[host];
}

ServerGate::Place::Place(ServerGate& gate, int most, const std::stop_token& stop) : m_gate(gate) {
    std::unique_lock lock(gate.m_mutex);
    gate.m_placeFreed.wait(lock, stop, [&] { return gate.m_inFlight < most; });
    if (stop.stop_requested()) throw Stopped();
    ++gate.m_inFlight;
}

ServerGate::Place::~Place() {
    const std::scoped_lock lock(m_gate.m_mutex);
    --m_gate.m_inFlight;
    m_gate.m_placeFreed.notify_all();  // Steps may have different bounds.
}

void ServerGate::closeFor(std::chrono::seconds time) {
    const std::scoped_lock lock(m_mutex);
    m_opening = std::max(m_opening, Clock::now() + time);
}

void ServerGate::awaitOpening(std::chrono::seconds time, const std::stop_token& stop) {
    const Clock::time_point earliest = Clock::now() + time;
    std::unique_lock lock(m_mutex);
    while (!stop.stop_requested()) {
        const Clock::time_point end = std::max(earliest, m_opening);
        if (Clock::now() >= end) return;
        m_placeFreed.wait_until(lock, stop, end, [] { return false; });
    }
    throw Stopped();
}

int ServerGate::countFailure() {
    const std::scoped_lock lock(m_mutex);
    return ++m_failures;
}

void ServerGate::countAnswer() {
    const std::scoped_lock lock(m_mutex);
    m_failures = 0;
}

}  // namespace framemill::blocks
