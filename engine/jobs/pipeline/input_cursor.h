#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <stop_token>
#include <vector>

#include "engine/jobs/checkpoint.h"

namespace framemill::jobs {

/// An input with its place among those of this run.
struct NumberedInput : PendingInput {
    int64_t number = 0;
};

/// The next unfinished inputs after a path, in order; none at the end. One call at a time, on any thread.
using InputPages = std::function<std::vector<PendingInput>(const std::string& path)>;

/// Hands out pending inputs in order, and lets the threads that took them take turns in that order.
/// Thread-safe.
class InputCursor {
public:
    explicit InputCursor(InputPages pages) : m_pages(std::move(pages)) {}

    /// One video, or up to `images` consecutive images; nothing at the end.
    std::vector<NumberedInput> take(int images);

    /// Waits until every input before that one has passed its turn. Throws Stopped.
    void awaitTurn(int64_t inputNumber, const std::stop_token& stop);
    void passTurn(int64_t inputs);

private:
    bool refill();

    InputPages m_pages;
    std::mutex m_mutex;
    std::deque<PendingInput> m_page;
    std::string m_lastPath;
    int64_t m_taken = 0;
    int64_t m_turn = 0;
    std::condition_variable_any m_turnPassed;
};

}  // namespace framemill::jobs
