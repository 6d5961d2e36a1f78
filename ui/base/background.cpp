#include "ui/base/background.h"

#include <QCoreApplication>
#include <QThreadPool>

#include "engine/base/errors.h"
#include "ui/base/text.h"

namespace framemill::ui {

struct Caller::Line {
    std::stop_source stop;
    /// Touched by the window's thread alone.
    bool isRunning = true;
};

namespace {

QThreadPool& pool() {
    // Much of the work waits for a disk or a server, and a command must not queue behind that.
    constexpr int threads = 32;
    static QThreadPool* const instance = [] {
        auto* made = new QThreadPool;
        made->setMaxThreadCount(threads);
        return made;
    }();
    return *instance;
}

}  // namespace

Trouble currentTrouble() {
    try {
        throw;
    } catch (const Error& error) {
        return {error.cause(), toQString(error.what())};
    } catch (const std::exception& error) {
        return {Cause::Internal, toQString(error.what())};
    }
}

std::stop_token Caller::stop() const {
    return m_line->stop.get_token();
}

void Caller::post(std::function<void()> action) const {
    const auto unlessStopped = [line = m_line, action = std::move(action)] {
        if (!line->stop.stop_requested()) action();
    };
    QMetaObject::invokeMethod(QCoreApplication::instance(), unlessStopped, Qt::QueuedConnection);
}

void BackgroundTask::cancel() {
    if (m_line) std::exchange(m_line, nullptr)->stop.request_stop();
}

bool BackgroundTask::isRunning() const {
    return m_line && m_line->isRunning;
}

void BackgroundTask::launch(std::function<std::function<void()>(const Caller&)> run, OnTrouble failed) {
    cancel();
    m_line = std::make_shared<Caller::Line>();
    pool().start([line = m_line, run = std::move(run), failed = std::move(failed)] {
        const Caller caller(line);
        std::function<void()> report;
        try {
            report = run(caller);
        } catch (const std::exception&) {
            report = [failed, trouble = currentTrouble()] { failed(trouble); };
        }
        caller.post([line, report = std::move(report)] {
            line->isRunning = false;
            report();
        });
    });
}

void startUnheard(std::function<void()> work) {
    pool().start(std::move(work));
}

void waitForBackgroundWork() {
    pool().waitForDone();
    QCoreApplication::sendPostedEvents(QCoreApplication::instance(), QEvent::MetaCall);
    // Results that nobody wanted are now being freed.
    pool().waitForDone();
}

}  // namespace framemill::ui
