#pragma once

#include <array>
#include <csignal>
#include <stop_token>
#include <thread>

namespace framemill::app {

/// While it lives, SIGINT, SIGTERM or SIGHUP requests a stop instead of ending the process, so that work can
/// tidy up.
class Interruption {
public:
    Interruption();
    Interruption(const Interruption&) = delete;
    ~Interruption();

    std::stop_token token() const { return m_stop.get_token(); }

private:
    std::array<struct sigaction, 3> m_earlierActions{};
    std::stop_source m_stop;
    std::jthread m_watcher;
};

}  // namespace framemill::app
