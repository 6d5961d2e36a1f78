// The list of jobs and a job's page.

#include "engine/jobs/jobs.h"

#include <QAbstractItemModelTester>
#include <QListView>
#include <QMimeData>
#include <QTabBar>
#include <QTabWidget>
#include <QTreeWidget>
#include <algorithm>
#include <csignal>

#include "engine/base/files.h"
#include "tests/support/faults.h"
#include "tests/ui/test_window.h"
#include "ui/base/text.h"
#include "ui/widgets/label.h"
#include "ui/widgets/notice.h"

using namespace framemill;
using namespace framemill::ui;
namespace fs = std::filesystem;

namespace {

constexpr const char* detection = R"({"version": "1.0",
    "inputs": [{"type": "WorkflowImage", "name": "image"}],
    "steps": [{"type": "roboflow_core/roboflow_object_detection_model@v2", "name": "model",
               "images": "$inputs.image", "model_id": "shapes/1"}],
    "outputs": [{"type": "JsonField", "name": "found", "selector": "$steps.model.predictions"}]})";

/// A job on small images in `in/<name>`, with its model in `models` and its results in `<name>-out`.
jobs::JobSettings jobOn(const TestWindow& app, const std::string& name, int images) {
    const fs::path input = app.path("in") / name;
    fs::create_directories(input);
    for (int index = 0; index < images; ++index)
        fs::copy(testData("conformance/media/trio.png"), input / (std::to_string(1000 + index) + ".png"));
    fs::copy(testData("conformance/models"), app.path("models"),
             fs::copy_options::recursive | fs::copy_options::skip_existing);
    return {.name = name,
            .definition = detection,
            .modelFolders = {app.path("models")},
            .input = input,
            .output = app.path(name + "-out"),
            .machineType = jobs::MachineType::Cpu,
            .chunkSize = 4};
}

/// Under it, a job of some hundred images lasts many seconds on any machine.
Faults slowDisk() {
    return Faults({{"FAULT_DELAY_MS", "200"}});
}

int64_t rowsIn(const fs::path& output) {
    return std::ranges::count(readFile(output / "results.jsonl"), '\n');
}

QStringList titlesIn(const TestWindow& app) {
    const QAbstractItemModel* model = app.find<QListView>("jobList")->model();
    QStringList titles;
    for (int row = 0; row < model->rowCount(); ++row) titles << model->index(row, 0).data().toString();
    return titles;
}

/// Opens the page of a job that has just been submitted, and gives its id.
std::string watch(const TestWindow& app, const jobs::JobSettings& settings) {
    std::string id = app.submit(settings);
    emit app.shell().jobRequested(id);
    return id;
}

/// Ends the process that runs the queue, as a power cut would.
void killQueue(const TestWindow& app) {
    for (const fs::path& process : fs::directory_iterator("/proc")) {
        QFile command(process / "cmdline");
        if (command.open(QIODevice::ReadOnly) &&
            command.readAll().contains("queue" + QByteArray(1, '\0') + app.dataFolder().c_str()))
            kill(std::stoi(process.filename()), SIGKILL);
    }
}

}  // namespace

class JobsTest : public QObject {
    Q_OBJECT
private slots:
    void pauseQuitReopenAndResumeByKeyboard() {
        TestWindow app;
        std::string id;
        {
            const Faults slow = slowDisk();
            id = app.submit(jobOn(app, "survey", 600));
        }
        WAIT_FOR(app.job(id).rows > 0);
        app.tabTo("jobList");
        app.press(Qt::Key_Down);
        app.press(Qt::Key_Return);
        app.find("chunkMap");
        app.review("job-running");
        app.press(Qt::Key_Space);
        WAIT_FOR(app.job(id).state == jobs::JobState::Paused);
        app.find("stopNotice");
        app.review("job-paused");
        const int64_t kept = app.job(id).rows;
        QVERIFY(kept > 0 && kept < 600);
        QCOMPARE(rowsIn(app.path("survey-out")), kept);

        QVERIFY(app.quitAndReopen());
        QVERIFY(app.dialogs.questions.isEmpty());
        app.tabTo("jobList");
        app.press(Qt::Key_Down);
        app.press(Qt::Key_Space);
        WAIT_FOR(app.job(id).state == jobs::JobState::Done);
        QCOMPARE(rowsIn(app.path("survey-out")), 600);
    }

    void closingAsksWhatBecomesOfARunningJob() {
        const Faults slow = slowDisk();
        TestWindow app;
        const std::string id = app.submit(jobOn(app, "survey", 600));
        WAIT_FOR(app.job(id).state == jobs::JobState::Running);
        QVERIFY(!app.quitAndReopen());

        app.dialogs.answers = {0};
        QVERIFY(app.quitAndReopen());
        const int64_t before = jobs::JobStore(app.dataFolder()).get(id).rows;
        WAIT_FOR(app.job(id).rows > before);
        QCOMPARE(app.job(id).state, jobs::JobState::Running);

        app.dialogs.answers = {1};
        QVERIFY(app.quitAndReopen());
        WAIT_FOR(app.job(id).state == jobs::JobState::Paused);
    }

    void abortAndRestartWithOtherSettings() {
        TestWindow app;
        std::string id;
        {
            const Faults slow = slowDisk();
            id = watch(app, jobOn(app, "survey", 600));
        }
        WAIT_FOR(app.job(id).rows > 0);
        app.click("abort");
        app.click("restart");
        QCOMPARE(app.job(id).state, jobs::JobState::Aborted);
        app.type("workers_per_machine", "3");
        app.type("max_runtime_seconds", "1.5");
        app.review("job-restart");
        app.click("confirmRestart");
        WAIT_FOR(app.job(id).state == jobs::JobState::Done);
        QCOMPARE(rowsIn(app.path("survey-out")), 600);
        jobs::JobStore store(app.dataFolder());
        QCOMPARE(store.settingsOf(id).workersPerMachine, 3);
        QCOMPARE(store.settingsOf(id).maxRuntimeSeconds, 5400);
        WAIT_FOR(app.find<Label>("rowCount")->text() == "600");
    }

    void restartingFromTheBeginningAsksFirst() {
        TestWindow app;
        std::string id;
        {
            const Faults slow = slowDisk();
            id = watch(app, jobOn(app, "survey", 600));
        }
        WAIT_FOR(app.job(id).rows > 0);
        const int64_t created = app.job(id).created;
        app.click("abort");
        for (const bool agrees : {false, true}) {
            app.click("restart");
            app.click("restartAll");
            if (agrees) app.dialogs.answers = {0};
            app.click("confirmRestart");
        }
        QCOMPARE(app.dialogs.questions.size(), 2);
        WAIT_FOR(app.job(id).state == jobs::JobState::Done);
        QCOMPARE_GT(app.job(id).created, created);
        QCOMPARE(rowsIn(app.path("survey-out")), 600);
    }

    void anotherJobsResultsInItsFolderAreNeitherReplacedNorShown() {
        TestWindow app;
        std::string id;
        {
            const Faults slow = slowDisk();
            id = watch(app, jobOn(app, "survey", 600));
        }
        WAIT_FOR(app.job(id).rows > 0);
        app.click("abort");
        WAIT_FOR(app.job(id).state == jobs::JobState::Aborted);
        fs::rename(app.path("survey-out"), app.path("elsewhere"));
        jobs::JobSettings settings = jobOn(app, "orchard", 2);
        settings.output = app.path("survey-out");
        const std::string other = app.submit(settings);
        WAIT_FOR(app.job(other).state == jobs::JobState::Done);

        app.click("restart");
        app.click("restartAll");
        app.dialogs.answers = {0};
        app.click("confirmRestart");
        QVERIFY(app.find<Notice>("pageNotice")->text().contains("survey-out"));
        QVERIFY(jobs::JobStore(app.dataFolder()).find(other).has_value());
        QCOMPARE(rowsIn(settings.output), 2);

        app.click("viewResults");
        app.find("locateResults");
        QVERIFY(!app.isShown("thumbnails"));
    }

    void aTimeoutIsRemediedInOneClick() {
        TestWindow app;
        jobs::JobSettings settings = jobOn(app, "gate", 600);
        settings.maxRuntimeSeconds = 3;
        std::string id;
        {
            const Faults slow = slowDisk();
            id = watch(app, settings);
        }
        app.find("remedy");
        WAIT_FOR(app.job(id).state == jobs::JobState::TimedOut);
        app.review("job-timed-out");
        app.click("remedy");
        WAIT_FOR(app.job(id).state == jobs::JobState::Done);
        QCOMPARE(rowsIn(app.path("gate-out")), 600);
    }

    void failuresAreGroupedAndRetried() {
        TestWindow app;
        const jobs::JobSettings settings = jobOn(app, "orchard", 20);
        for (const char* name : {"<b>bold.png", "b.png"}) replaceFile(settings.input / name, "");
        replaceFile(settings.input / "c.png", "These are words.");
        const std::string id = watch(app, settings);
        WAIT_FOR(app.job(id).state == jobs::JobState::Done);
        app.find<QTabWidget>("jobRecords")->setCurrentIndex(0);
        auto* failures = app.find<QTreeWidget>("jobFailures");
        WAIT_FOR(failures->topLevelItemCount() == 2 && app.find<QWidget>("retry")->isEnabled());
        QCOMPARE(failures->topLevelItem(0)->childCount(), 2);
        failures->setCurrentItem(failures->topLevelItem(0)->child(0));
        QVERIFY(failures->currentItem()->toolTip(0).contains("&lt;b&gt;bold.png"));
        app.review("job-failures");
        app.click("showFile");
        QCOMPARE(app.dialogs.revealed, {settings.input / "<b>bold.png"});

        for (const char* name : {"<b>bold.png", "b.png", "c.png"})
            fs::copy(settings.input / "1000.png", settings.input / name,
                     fs::copy_options::overwrite_existing);
        app.click("retry");
        WAIT_FOR(app.job(id).rows == 23 && app.job(id).failed == 0);
        WAIT_FOR(!app.isShown("jobFailures"));
    }

    void whatHasMovedIsLocated_data() {
        QTest::addColumn<QString>("moved");
        QTest::addColumn<QString>("answer");
        QTest::newRow("data") << "in/survey" << "elsewhere";
        QTest::newRow("results") << "survey-out" << "elsewhere";
        QTest::newRow("model") << "models" << "elsewhere/shapes/1.onnx";
    }
    void whatHasMovedIsLocated() {
        QFETCH(QString, moved);
        QFETCH(QString, answer);
        TestWindow app;
        std::string id;
        {
            const Faults slow = slowDisk();
            id = watch(app, jobOn(app, "survey", 600));
        }
        app.click("pause");
        WAIT_FOR(app.job(id).state == jobs::JobState::Paused);
        fs::rename(app.path(toPath(moved)), app.path("elsewhere"));
        app.click("resume");
        app.find<Notice>("pageNotice");
        app.dialogs.paths = {app.path(toPath(answer))};
        app.click("locate");
        WAIT_FOR(app.job(id).state == jobs::JobState::Done);
        QCOMPARE(rowsIn(app.job(id).output), 600);
    }

    void aJobGoesOnElsewhereWhenItsDiskIsFull() {
        TestWindow app;
        const jobs::JobSettings settings = jobOn(app, "survey", 600);
        fs::create_directories(settings.output);
        std::string id;
        {
            const Faults full({{"FAULT_DELAY_MS", "200"},
                               {"FAULT_FOLDER", settings.output},
                               {"FAULT_AT", "24"},
                               {"FAULT_MODE", "full"}});
            id = watch(app, settings);
        }
        app.find("remedy");
        WAIT_FOR(app.job(id).cause == Cause::DiskFull);
        app.review("job-failed");
        app.dialogs.paths = {app.path("roomier")};
        app.click("remedy");
        WAIT_FOR(app.job(id).state == jobs::JobState::Done);
        QCOMPARE(rowsIn(app.path("roomier")), 600);
        jobs::JobStore store(app.dataFolder());
        QCOMPARE(std::ranges::count(store.logsOf(id), "rows_lost", &jobs::LogRecord::cause), 0);
    }

    void aCrashLeavesTheWindowAndOffersToResume() {
        TestWindow app;
        std::string id;
        {
            const Faults slow = slowDisk();
            id = app.submit(jobOn(app, "survey", 600));
        }
        WAIT_FOR(app.job(id).rows > 0);
        killQueue(app);
        QVERIFY(app.find<Notice>("jobsAlert")->text().contains("survey"));
        app.review("jobs-crashed");
        app.click("resumeCrashed");
        WAIT_FOR(app.job(id).state == jobs::JobState::Done);
        QCOMPARE(rowsIn(app.path("survey-out")), 600);
        QVERIFY(!app.isShown("jobsAlert"));
    }

    void theListFiltersReordersAndDeletes() {
        const Faults slow = slowDisk();
        TestWindow app;
        app.find("runExample");
        app.review("jobs-empty");
        const QAbstractItemModelTester allJobs(&app.shell().jobs());
        const std::string done = app.submit(jobOn(app, "done", 1)),
                          running = app.submit(jobOn(app, "running", 600));
        const std::string first = app.submit(jobOn(app, "first", 1)),
                          second = app.submit(jobOn(app, "second", 1));
        auto* list = app.find<QListView>("jobList");
        const QAbstractItemModelTester shownJobs(list->model());
        WAIT_FOR(titlesIn(app) == QStringList({"running", "first", "second", "done"}) &&
                 app.job(running).rows > 0);

        app.review("jobs-busy");

        list->setFocus();
        list->setCurrentIndex(list->model()->index(2, 0));
        app.press(Qt::CTRL | Qt::Key_Up);
        WAIT_FOR(titlesIn(app) == QStringList({"running", "second", "first", "done"}));
        jobs::JobStore store(app.dataFolder());
        QCOMPARE(store.queue(), (std::vector{second, first}));
        const std::unique_ptr<QMimeData> dragged(list->model()->mimeData({list->model()->index(1, 0)}));
        QVERIFY(
            !list->model()->dropMimeData(dragged.get(), Qt::CopyAction, -1, -1, list->model()->index(3, 0)));
        QVERIFY(
            list->model()->dropMimeData(dragged.get(), Qt::CopyAction, -1, -1, list->model()->index(2, 0)));
        WAIT_FOR(store.queue() == (std::vector{first, second}));

        app.find<QTabBar>("jobGroups")->setCurrentIndex(3);
        QCOMPARE(titlesIn(app), {"done"});
        app.type("searchJobs", "nothing like it");
        app.click("clearJobFilters");
        QCOMPARE(titlesIn(app).size(), 4);

        list->setFocus();
        list->setCurrentIndex(list->model()->index(3, 0));
        app.dialogs.answers = {0};
        app.press(Qt::Key_Delete);
        WAIT_FOR(titlesIn(app).size() == 3);
        QVERIFY(!store.find(done));
        QCOMPARE(rowsIn(app.path("done-out")), 1);
    }
};
FRAMEMILL_TEST(JobsTest)
#include "jobs_test.moc"
