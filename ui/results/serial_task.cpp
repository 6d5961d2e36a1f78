#include "ui/results/serial_task.h"

#include <utility>

namespace framemill::ui {

void SerialTask::cancel() {
    m_waiting.reset();
    std::exchange(m_stop, {}).request_stop();
}

void SerialTask::startWaiting() {
    if (!m_waiting || m_task.isRunning()) return;
    const Request request = std::move(*m_waiting);
    m_waiting.reset();
    const auto finish = [this, stop = m_stop.get_token()](const std::function<void()>& report) {
        if (!stop.stop_requested()) report();
        startWaiting();
    };
    m_task.start(
        [run = request.run, stop = m_stop.get_token()](const Caller&) { return run(stop); }, finish,
        [finish, failed = request.failed](const Trouble& trouble) { finish([&] { failed(trouble); }); });
}

}  // namespace framemill::ui
