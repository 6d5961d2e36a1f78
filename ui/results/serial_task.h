#pragma once

#include <optional>

#include "ui/base/background.h"

namespace framemill::ui {

/// Work that is asked for faster than it can be done, as while a slider is dragged. Unlike with
/// BackgroundTask, one piece runs at a time and is allowed to finish, and only the latest request waits
/// behind it.
class SerialTask {
public:
    SerialTask() = default;
    SerialTask(const SerialTask&) = delete;
    ~SerialTask() { cancel(); }

    /// `work` takes a stop token, and `done` takes what it returns.
    template <class Work, class Done>
    void request(Work work, Done done, OnTrouble failed) {
        const auto run = [work = std::move(work), done = std::move(done)](const std::stop_token& stop) {
            return std::function<void()>([done, result = work(stop)]() mutable { done(std::move(result)); });
        };
        m_waiting = {run, std::move(failed)};
        startWaiting();
    }

    /// Stops what runs, forgets what waits, and drops their callbacks.
    void cancel();

private:
    struct Request {
        std::function<std::function<void()>(const std::stop_token&)> run;
        OnTrouble failed;
    };

    void startWaiting();

    std::optional<Request> m_waiting;
    std::stop_source m_stop;
    BackgroundTask m_task;
};

}  // namespace framemill::ui
