#pragma once

// The window's thread never decodes, infers, queries or waits for a disk. It hands such work to these, and
// hears of the result in a callback on its own thread. The work must own what it uses: it may outlive whoever
// started it.

#include <QObject>
#include <QString>
#include <functional>
#include <memory>
#include <stop_token>
#include <type_traits>

#include "engine/base/cause.h"

namespace framemill::ui {

/// An exception that ended some work.
struct Trouble {
    Cause cause;
    QString message;
};

/// Of the exception that is being handled.
Trouble currentTrouble();

using OnTrouble = std::function<void(const Trouble&)>;

/// What a piece of work knows of the one who waits for it. It may be copied to any thread.
class Caller {
public:
    struct Line;
    explicit Caller(std::shared_ptr<Line> line) : m_line(std::move(line)) {}

    /// Triggered once nobody wants the result.
    std::stop_token stop() const;
    /// Calls `action` on the window's thread, unless by then nobody wants it. For progress and early results.
    void post(std::function<void()> action) const;

private:
    std::shared_ptr<Line> m_line;
};

/// One piece of work at a time, of which only the latest matters: a preview, a listing, a picture.
/// Starting another, or destroying the task, stops the one before and drops its callbacks.
class BackgroundTask {
public:
    BackgroundTask() = default;
    BackgroundTask(const BackgroundTask&) = delete;
    ~BackgroundTask() { cancel(); }

    /// `work` takes a `const Caller&`, and `done` takes what it returns.
    template <class Work, class Done>
    void start(Work work, Done done, OnTrouble failed) {
        using Result = std::invoke_result_t<Work&, const Caller&>;
        const auto run = [work = std::move(work), done = std::move(done)](const Caller& caller) mutable {
            if constexpr (std::is_void_v<Result>) {
                work(caller);
                return std::function<void()>(std::move(done));
            } else {
                return std::function<void()>(
                    [done = std::move(done), result = std::make_shared<Result>(work(caller))]() mutable {
                        done(std::move(*result));
                    });
            }
        };
        launch(run, std::move(failed));
    }

    void cancel();
    /// From start() until just before its callback.
    bool isRunning() const;

private:
    void launch(std::function<std::function<void()>(const Caller&)> run, OnTrouble failed);

    std::shared_ptr<Caller::Line> m_line;
};

/// A task that lasts as long as `owner`, or until it is deleted.
struct OwnedTask : QObject {
    using QObject::QObject;
    BackgroundTask task;
};

/// For a command, which no later one replaces. It always runs; the callbacks are dropped if `owner` is gone.
template <class Work, class Done>
void runInBackground(QObject* owner, Work work, Done done, OnTrouble failed) {
    auto* owned = new OwnedTask(owner);
    owned->task.start([work = std::move(work)](const Caller&) mutable { return work(); },
                      [owned, done = std::move(done)](auto&&... result) mutable {
                          owned->deleteLater();
                          done(std::forward<decltype(result)>(result)...);
                      },
                      [owned, failed = std::move(failed)](const Trouble& trouble) {
                          owned->deleteLater();
                          failed(trouble);
                      });
}

/// For work that nobody hears of. Any thread may call it.
void startUnheard(std::function<void()> work);

/// Whoever lets go of it last does not wait while its many parts are freed and its files are closed.
template <class Large>
std::shared_ptr<const Large> freedInBackground(Large value) {
    return {new Large(std::move(value)), [](const Large* old) { startUnheard([old] { delete old; }); }};
}

/// Returns once all work has ended and its results are delivered or freed. Call it after the window is
/// destroyed, and before the application is.
void waitForBackgroundWork();

}  // namespace framemill::ui
