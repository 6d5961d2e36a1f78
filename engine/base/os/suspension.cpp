#include "engine/base/os/suspension.h"

#include <atomic>
#include <csignal>
#include <fstream>
#include <mutex>
#include <sstream>
#include <string>

#include <sys/stat.h>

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

std::vector<int> processesWritingTo(const std::string& file) {
    struct stat status{};
    if (stat(file.c_str(), &status) != 0) return {};
    std::vector<int> processes;
    std::ifstream locks("/proc/locks");
    for (std::string line; std::getline(locks, line);) {
        // "1: POSIX ADVISORY WRITE 4711 08:01:1234 120 120". Layered file systems give another device there.
        std::string number, kind, strictness, access, place;
        int process = 0;
        std::istringstream(line) >> number >> kind >> strictness >> access >> process >> place;
        if (access == "WRITE" && place.ends_with(':' + std::to_string(status.st_ino)))
            processes.push_back(process);
    }
    return processes;
}

bool isSuspended(int processId) {
    std::ifstream status("/proc/" + std::to_string(processId) + "/status");
    for (std::string line; std::getline(status, line);)
        if (line.starts_with("State:")) return line.starts_with("State:\tT");
    return false;
}

}  // namespace framemill::inline base
