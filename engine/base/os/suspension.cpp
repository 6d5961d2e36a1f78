#include "engine/base/os/suspension.h"

#include <atomic>
#include <csignal>
#include <fstream>
#include <mutex>
#include <string>

namespace framemill::inline base {
namespace {

std::atomic<bool> isSuspensionDue = false;

struct {
    std::mutex mutex;
    int count = 0;
    struct sigaction earlierStop{};
    struct sigaction earlierContinue{};
} suspensionDelays;

}  // namespace

SuspensionDelay::SuspensionDelay() {
    const std::scoped_lock lock(suspensionDelays.mutex);
    if (suspensionDelays.count++ > 0) return;
    isSuspensionDue = false;
    struct sigaction action{};
    // `fg` takes back a Ctrl-Z that still waits.
    action.sa_handler = [](int signal) { isSuspensionDue = signal == SIGTSTP; };
    action.sa_flags = SA_RESTART;
    sigaction(SIGCONT, &action, &suspensionDelays.earlierContinue);
    sigaction(SIGTSTP, &action, &suspensionDelays.earlierStop);
}

SuspensionDelay::~SuspensionDelay() {
    const std::scoped_lock lock(suspensionDelays.mutex);
    if (--suspensionDelays.count > 0) return;
    sigaction(SIGTSTP, &suspensionDelays.earlierStop, nullptr);
    // To this thread, so that it cannot take the lock again before the process stops.
    if (isSuspensionDue) std::raise(SIGTSTP);
    sigaction(SIGCONT, &suspensionDelays.earlierContinue, nullptr);
}

bool isSuspended(int processId) {
    std::ifstream status("/proc/" + std::to_string(processId) + "/status");
    for (std::string line; std::getline(status, line);)
        if (line.starts_with("State:")) return line.starts_with("State:\tT");
    return false;
}

}  // namespace framemill::inline base
