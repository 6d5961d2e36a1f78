#include "engine/jobs/pipeline/input_watch.h"

#include <condition_variable>
#include <ctime>
#include <utility>

namespace framemill::jobs {

InputWatch::InputWatch(std::function<void(const Silence&)> notice)
    : m_notice(std::move(notice)), m_thread([this](const std::stop_token& stop) { watch(stop); }) {}

InputWatch::Reading::Reading(InputWatch* watch, const std::string& path, bool isAlone)
    : m_watch(watch), m_silence{path, isAlone} {
    if (!m_watch) return;
    const std::scoped_lock lock(m_watch->m_mutex);
    m_watch->m_readings.push_back(this);
}

InputWatch::Reading::~Reading() {
    if (!m_watch) return;
    const std::scoped_lock lock(m_watch->m_mutex);
    m_watch->m_readings.remove(this);
}

void InputWatch::watch(const std::stop_token& stop) {
    // What the checkpoints of an idle process take in a second, and far less than any work.
    constexpr std::clock_t idling = CLOCKS_PER_SEC / 20;
    std::mutex mutex;
    std::condition_variable_any never;
    for (std::unique_lock lock(mutex);;) {
        const std::clock_t before = std::clock();
        if (never.wait_for(lock, stop, std::chrono::seconds(1), [&] { return stop.stop_requested(); }))
            return;
        if (const Silence longest = passSecond(std::clock() - before <= idling); longest.seconds > 0)
            m_notice(longest);
    }
}

InputWatch::Silence InputWatch::passSecond(bool wasIdle) {
    const std::scoped_lock lock(m_mutex);
    Silence longest;
    for (Reading* reading : m_readings) {
        const std::chrono::nanoseconds used = reading->m_clock.used();
        const bool hasRun = std::exchange(reading->m_used, used) != used;
        Silence& silence = reading->m_silence;
        silence.seconds = wasIdle && !hasRun ? silence.seconds + 1 : 0;
        if (silence.seconds > longest.seconds) longest = silence;
    }
    return longest;
}

}  // namespace framemill::jobs
