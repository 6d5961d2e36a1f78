#pragma once

#include <chrono>

namespace framemill::inline base {

/// The processor time of the thread that made it. Any thread may read it while that one lives.
class ThreadClock {
public:
    ThreadClock();

    std::chrono::nanoseconds used() const;

private:
    int m_clock = 0;
};

}  // namespace framemill::inline base
