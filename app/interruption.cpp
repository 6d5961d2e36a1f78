#include "app/interruption.h"

#include "engine/base/os/interruption.h"

namespace framemill::app {
namespace {

constexpr std::array signals{SIGINT, SIGTERM, SIGHUP};

}  // namespace

Interruption::Interruption() {
    for (size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], nullptr, &m_earlierActions[i]);
    catchInterruptions();
    m_watcher = std::jthread([this](const std::stop_token& finished) {
        while (!finished.stop_requested() && !wasInterrupted())
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        m_stop.request_stop();
    });
}

Interruption::~Interruption() {
    for (size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &m_earlierActions[i], nullptr);
}

}  // namespace framemill::app
