#pragma once

#include <QApplication>
#include <QClipboard>
#include <QImage>
#include <QLabel>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/jobs/example.h"
#include "engine/jobs/saved_workflows.h"
#include "engine/jobs/store/job_record.h"
#include "engine/workflow/json.h"
#include "tests/ui/test_window.h"
#include "ui/base/text.h"
#include "ui/new_job/new_job_page.h"
#include "ui/new_job/preview_view.h"

namespace framemill::ui {

inline const std::string demoModel = "aerial-demo/1";

/// The window at the New Batch Job page.
struct Form : TestWindow {
    const JobDraft& draft() const { return window().findChild<NewJobPage*>()->draft(); }
    QString figure(const char* name) const { return find<QLabel>(name)->text(); }

    void settle() const {
        if (!QTest::qWaitFor([this] { return draft().hasInput() && draft().isSettled(); },
                             patienceMilliseconds))
            throw std::runtime_error("The draft never settles: " + visibleText().toStdString());
    }
    void open(const NewJobRequest& request) const {
        emit shell().newJobRequested(request);
        settle();
    }
    /// A template with the example's model, on the example's clip.
    void openOnClip(const std::string& workflow) const {
        jobs::JobSettings settings = jobs::exampleJob();
        settings.definition = jobs::loadDefinition(workflow, dataFolder());
        settings.parameters = toJson(Value::Object{{"model_id", demoModel}});
        settings.input /= "traffic.mp4";
        settings.maxVideoFps = 0;
        open({.settings = settings});
        waitForPicture();
    }
    /// The example's job on two small parts of its pictures.
    jobs::JobSettings smallJob() const {
        jobs::JobSettings settings = jobs::exampleJob();
        const QImage picture(fromPath(settings.input / "market.jpg"));
        std::filesystem::create_directories(settings.input = path("Bob's <b>pictures"));
        for (const int left : {0, 1200})
            picture.copy(left, 700, 1100, 640).save(fromPath(settings.input) + QString("/%1.jpg").arg(left));
        return settings;
    }

    void waitForPicture() const { WAIT_FOR(!find<PreviewView>("preview")->picture().isNull()); }
    QPoint inView(const QPointF& pixel) const {
        return find<PreviewView>("preview")->toView().map(pixel).toPoint();
    }
    void drag(const QPointF& from, const QPointF& to) const {
        QWidget* view = find("preview");
        QTest::mousePress(view, Qt::LeftButton, {}, inView(from));
        QTest::mouseMove(view, inView(to));
        QTest::mouseRelease(view, Qt::LeftButton, {}, inView(to));
    }
    /// Within what one pixel of the view can tell.
    bool hasPoints(size_t shape, const QList<QPointF>& wanted) const {
        const double slack = 2 + 2 / find<PreviewView>("preview")->zoom();
        return std::ranges::equal(draft().shapes().at(shape).points, wanted, [&](PointF got, QPointF point) {
            return QLineF({got.x, got.y}, point).length() <= slack;
        });
    }

    QString copiedCommand() const {
        QApplication::clipboard()->clear();
        click("copyCommand");
        if (!QTest::qWaitFor([] { return !QApplication::clipboard()->text().isEmpty(); },
                             patienceMilliseconds))
            throw std::runtime_error("No command: " + visibleText().toStdString());
        return QApplication::clipboard()->text();
    }
    /// Does `start`, and waits for the job that the page then asks to show.
    jobs::JobSummary finishedJob(const std::function<void()>& start) const {
        std::string id;
        const QObject listener;
        QObject::connect(&shell(), &Shell::jobRequested, &listener,
                         [&](const std::string& made) { id = made; });
        start();
        if (!QTest::qWaitFor([&] { return !jobs::isActive(job(id).state); }, patienceMilliseconds))
            throw std::runtime_error("No job has ended: " + visibleText().toStdString());
        return job(id);
    }
    jobs::JobSummary createJob() const {
        return finishedJob([this] { click("createJob"); });
    }
    jobs::JobSettings settingsOf(const jobs::JobSummary& job) const {
        jobs::JobStore store(dataFolder());
        return jobs::JobRecord(store, job.id).settings();
    }
};

inline Value lastRowOf(const jobs::JobSummary& job) {
    return parseJson(split(trimmed(readFile(job.output / "results.jsonl")), '\n').back());
}

}  // namespace framemill::ui
