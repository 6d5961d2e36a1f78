#pragma once

#include <stop_token>
#include <thread>

namespace framemill {

/// From now on SIGINT, SIGTERM or SIGHUP only sets wasInterrupted(), and a closed pipe or a file
/// size limit is an error rather than the end of the process.
void catchInterruptions();

bool wasInterrupted();

/// Catches interruptions, and turns one into a stop, so that a command can still remove its temporary files.
class InterruptionWatch {
public:
    InterruptionWatch();

    std::stop_token token() const { return m_interruption.get_token(); }

private:
    std::stop_source m_interruption;
    std::jthread m_watcher;
};

}  // namespace framemill
