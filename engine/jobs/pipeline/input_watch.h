#pragma once

#include <functional>
#include <list>
#include <mutex>
#include <string>
#include <thread>

#include "engine/base/os/thread_clock.h"

namespace framemill::jobs {

/// Notices an input that does not answer, as on a share whose server is down. A slow one is no such case:
/// the thread that reads it must not have run at all, and the process must have nothing else to do.
class InputWatch {
public:
    struct Silence {
        std::string path;
        /// Otherwise `path` is only the first of several that are read together.
        bool isAlone = true;
        /// Time in which the process was suspended does not count.
        int seconds = 0;
    };

    /// `notice` hears of the longest silence once a second, on a thread of the watch's own.
    explicit InputWatch(std::function<void(const Silence&)> notice);

    /// Marks the time in which a thread reads. It does nothing without a watch.
    class Reading {
    public:
        Reading(InputWatch* watch, const std::string& path, bool isAlone = true);
        Reading(const Reading&) = delete;
        ~Reading();

    private:
        friend class InputWatch;

        InputWatch* m_watch;
        Silence m_silence;
        ThreadClock m_clock;
        std::chrono::nanoseconds m_used{-1};
    };

private:
    void watch(const std::stop_token& stop);
    Silence passSecond(bool wasIdle);

    std::function<void(const Silence&)> m_notice;
    std::mutex m_mutex;
    std::list<Reading*> m_readings;
    std::jthread m_thread;
};

}  // namespace framemill::jobs
