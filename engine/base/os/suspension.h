#pragma once

#include <string>
#include <vector>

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

/// Those that hold a POSIX write lock on a file of this inode. It does not open the file, which would drop
/// this process's own locks.
std::vector<int> processesWritingTo(const std::string& file);

}  // namespace framemill::inline base
