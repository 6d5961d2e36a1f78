#pragma once

namespace framemill::inline base {

/// While any of these lives, Ctrl-Z waits: the process is suspended once the last has gone. For the short
/// times in which it holds a lock that other processes need. Thread-safe.
class SuspensionDelay {
public:
    SuspensionDelay();
    SuspensionDelay(const SuspensionDelay&) = delete;
    ~SuspensionDelay();
};

/// Whether a signal has stopped that process.
bool isSuspended(int processId);

}  // namespace framemill::inline base
