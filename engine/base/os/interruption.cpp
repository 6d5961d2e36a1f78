#include "engine/base/os/interruption.h"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace framemill::inline base {
namespace {

std::atomic<bool> interrupted = false;

}  // namespace

void catchInterruptions() {
    struct sigaction action{};
    action.sa_handler = [](int) { interrupted = true; };
    action.sa_flags = SA_RESTART;
    // Schedulers send SIGUSR1 to warn of a time limit.
    for (const int signal : {SIGINT, SIGTERM, SIGUSR1}) sigaction(signal, &action, nullptr);
    // Under `nohup` it is ignored, and stays so.
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
    for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

bool wasInterrupted() {
    return interrupted;
}

}  // namespace framemill::inline base
