#include "engine/base/os/thread_clock.h"

#include <ctime>

#include <pthread.h>

namespace framemill::inline base {

ThreadClock::ThreadClock() {
    pthread_getcpuclockid(pthread_self(), &m_clock);
}

std::chrono::nanoseconds ThreadClock::used() const {
    timespec time{};
    clock_gettime(m_clock, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace framemill::inline base
