#include "engine/jobs/pipeline/input_cursor.h"

#include "engine/base/errors.h"

namespace framemill::jobs {

std::vector<NumberedInput> InputCursor::take(int images) {
    const std::scoped_lock lock(m_mutex);
    std::vector<NumberedInput> inputs;
    while (std::ssize(inputs) < images && refill()) {
        const bool isVideo = m_page.front().kind == media::MediaKind::Video;
        if (isVideo && !inputs.empty()) break;
        inputs.push_back({std::move(m_page.front()), m_taken++});
        m_page.pop_front();
        if (isVideo) break;
    }
    return inputs;
}

bool InputCursor::refill() {
    if (!m_page.empty()) return true;
    for (PendingInput& input : m_pages(m_lastPath)) m_page.push_back(std::move(input));
    if (!m_page.empty()) m_lastPath = m_page.back().path;
    return !m_page.empty();
}

void InputCursor::awaitTurn(int64_t inputNumber, const std::stop_token& stop) {
    std::unique_lock lock(m_mutex);
    if (!m_turnPassed.wait(lock, stop, [&] { return m_turn == inputNumber; })) throw Stopped();
}

void InputCursor::passTurn(int64_t inputs) {
    const std::scoped_lock lock(m_mutex);
    m_turn += inputs;
    m_turnPassed.notify_all();
}

}  // namespace framemill::jobs
