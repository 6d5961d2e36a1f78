#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QImage>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QPlainTextEdit>
#include <QPointer>
#include <QProcess>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QSpinBox>
#include <QTabBar>
#include <csignal>

#include "engine/base/files.h"
#include "engine/base/os/file.h"
#include "engine/base/sha256.h"
#include "engine/base/text.h"
#include "engine/jobs/example.h"
#include "engine/jobs/job_option.h"
#include "engine/jobs/runner/claim.h"
#include "engine/jobs/saved_workflows.h"
#include "engine/jobs/staging.h"
#include "engine/models/library/model_library.h"
#include "engine/plan/edits.h"
#include "engine/workflow/json.h"
#include "tests/support/faults.h"
#include "tests/ui/test_window.h"
#include "ui/base/text.h"
#include "ui/new_job/compare_panel.h"
#include "ui/new_job/new_job_page.h"
#include "ui/new_job/preview_view.h"
#include "ui/widgets/notice.h"

using namespace framemill;
using namespace framemill::ui;
namespace fs = std::filesystem;

namespace {

const std::string demoModel = "aerial-demo/1";

fs::path demoModelFile() {
    return jobs::exampleJob().modelFolders.front() / (demoModel + ".onnx");
}

std::string runInShell(const QString& command) {
    QProcess shell;
    shell.start("sh", {"-c", command});
    if (!shell.waitForFinished(patienceMilliseconds) || shell.exitCode() != 0)
        throw std::runtime_error((command + ": " + shell.readAllStandardError()).toStdString());
    return shell.readAllStandardOutput().toStdString();
}

/// The id of the child of this process that runs a sample, or 0.
int ownTrialProcess() {
    const std::vector<int> ids = ownProcesses("--internal-trial");
    return ids.empty() ? 0 : ids.front();
}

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
        fs::create_directories(settings.input = path("Bob's <b>pictures"));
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

Value lastRowOf(const jobs::JobSummary& job) {
    return parseJson(split(trimmed(readFile(job.output / "results.jsonl")), '\n').back());
}

}  // namespace

class NewJobTest : public QObject {
    Q_OBJECT
private slots:
    void showsTheCountsOfThePlanCommand() {
        Form app;
        app.open({.settings = jobs::exampleJob()});
        app.waitForPicture();
        // 4K in slices of 640 with a fifth of overlap.
        QCOMPARE(app.figure("slicesPerFrame"), "32 + 1");
        app.review("new-job-example");

        auto* view = app.find<PreviewView>("preview");
        QTest::mouseMove(app.window().windowHandle(), view->mapTo(&app.window(), app.inView({2400, 1300})));
        WAIT_FOR(view->magnifiedSize() == QSize(640, 640));
        app.review("new-job-magnified");

        app.type("slice_width", "500");
        app.type("overlap_ratio_height", "35");
        app.settle();
        QCOMPARE(app.find<QSpinBox>("slice_height")->value(), 500);
        QCOMPARE(app.find<QSpinBox>("overlap_ratio_width")->value(), 20);
        QVERIFY(app.isShown("dropOwnCopy"));
        const Value plan = parseJson(runInShell(app.copiedCommand().replace(" run ", " plan ") + " --json"));
        QCOMPARE(app.figure("inferences"), countText(plan.find("inferences")->asInteger()));
        // Ten steps of 400 across, and seven of 325 down.
        QCOMPARE(app.figure("slicesPerFrame"), "70 + 1");
    }

    void showsTheStretchAndTheChosenBands() {
        Form app;
        QImage thermal(64, 64, QImage::Format_Grayscale16);
        for (int y = 0; y < thermal.height(); ++y)
            std::fill_n(reinterpret_cast<uint16_t*>(thermal.scanLine(y)), thermal.width(),
                        y < 32 ? 700 : 900);
        thermal.save(fromPath(app.path("thermal.png")));
        jobs::JobSettings settings = jobs::exampleJob();
        settings.input = app.path("thermal.tif");
        runInShell("gdal_translate '" + fromPath(app.path("thermal.png")) + "' '" + fromPath(settings.input) +
                   "'");
        app.open({.settings = settings});
        WAIT_FOR(app.visibleText().contains(QRegularExpression("700\\D+900")));
        app.click("advancedOptions");
        app.type("bands", "2");
        WAIT_FOR(app.visibleText().contains(translatedMessage("Choose others with --bands.")));
    }

    void followsAdviceInOneClick() {
        Form app;
        app.open({.settings = jobs::exampleJob()});
        QVERIFY(!app.isShown("max_runtime_seconds"));
        app.click("advancedOptions");
        for (const char* label :
             {"Processing Timeout Hours", "Video FPS sub-sampling", "Workers Per Machine"})
            QVERIFY(app.visibleText().split('\n').contains(label));
        app.type("max_runtime_seconds", "0.0001");
        app.find("raiseTimeout");
        app.review("new-job-advanced");
        app.click("raiseTimeout");
        app.settle();
        QVERIFY(app.draft().settings().maxRuntimeSeconds >= 60);
        QVERIFY(!app.isShown("raiseTimeout"));

        // Five seconds of video.
        app.type("max_video_fps", "2");
        app.type("max_video_fps", "");
        QCOMPARE(app.draft().settings().maxVideoFps, 0);
        app.type("max_video_fps", "0.5");
        app.settle();
        QCOMPARE(app.draft().forecast()->totals.frames, 3);
    }

    void adviceThatMayLoseObjectsIsMeasuredBeforeItIsOffered() {
        Form app;
        // Large slices shrink the smallest squares out of the model's sight.
        QImage picture(1600, 1400, QImage::Format_RGB32);
        picture.fill(QColor(48, 48, 48));
        QPainter painter(&picture);
        for (int i = 0; i < 6; ++i)
            painter.fillRect(100 + 240 * i, 150 + 200 * i, 8 + 16 * i, 8 + 16 * i, QColor(230, 80, 80));
        painter.end();
        fs::create_directories(app.path("in"));
        picture.save(fromPath(app.path("in/squares.png")));
        app.open(
            {.settings = jobs::JobSettings{.definition = jobs::loadDefinition("sahi", app.dataFolder()),
                                           .parameters = R"({"model_id": "shapes/1", "slice_size": 320})",
                                           .modelFolders = {testData("conformance/models")},
                                           .input = app.path("in")}});
        app.find("compareFirst");
        QVERIFY(!app.isShown("doubleSlices") && !app.isShown("resizeFirst"));
        app.click("compareFirst");
        const auto* panel = app.find<ComparePanel>("comparison");
        WAIT_FOR(!panel->isComparing());
        QVERIFY2(panel->comparison(), qUtf8Printable(app.visibleText()));
        const plan::Difference larger = panel->comparison()->difference(0, 2);
        QVERIFY(larger.lost > 0);
        // In its row, and in the advice.
        QVERIFY(app.visibleText().count(ComparePanel::textOf(larger)) >= 2);
        app.click("showSetting2");
        WAIT_FOR(!app.find<PictureView>("comparedPicture")->picture().isNull());
        app.review("new-job-compared");

        app.click("doubleSlices");
        app.settle();
        QCOMPARE(app.find<QSpinBox>("slice_width")->value(), 640);
        // The comparison still holds, and now points back.
        app.find("halveSlices");
        app.click("useSetting1");
        QCOMPARE(app.find<QSpinBox>("slice_width")->value(), 160);
        app.type("field_confidence", "0.75");
        app.tabTo("compareAgain");
        WAIT_FOR(!panel->comparison());
        QVERIFY(!app.find("useSetting0")->isEnabled());
        app.click("closeComparison");
        app.find("preview");
    }

    void comparesFrameRatesOnAVideo() {
        Form app;
        app.open({.settings = jobs::JobSettings{
                      .definition = jobs::loadDefinition("count-crossings", app.dataFolder()),
                      .parameters = R"({"model_id": "shapes/1", "line": [[131, 0], [131, 192]]})",
                      .modelFolders = {testData("conformance/models")},
                      .input = testData("conformance/media/crossing.mkv")}});
        app.click("compareSettings");
        const auto* panel = app.find<ComparePanel>("comparison");
        WAIT_FOR(!panel->isComparing());
        QVERIFY2(panel->comparison(), qUtf8Printable(app.visibleText()));
        QCOMPARE(panel->comparison()->outcomes.size(), 3);
        QCOMPARE(panel->comparison()->outcomes[1].found.crossings.value_or(0), 3);
        app.click("showSetting1");
        WAIT_FOR(!app.find<PictureView>("comparedPicture")->picture().isNull());
        app.click("useSetting1");
        app.settle();
        QCOMPARE(app.draft().settings().maxVideoFps, 5);
        QVERIFY(app.find("useSetting0")->isEnabled() && !app.find("useSetting1")->isEnabled());
    }

    void scoresAComparisonAgainstLabels() {
        Form app;
        QImage picture(400, 400, QImage::Format_RGB32);
        picture.fill(QColor(48, 48, 48));
        QPainter(&picture).fillRect(80, 80, 40, 40, QColor(230, 80, 80));
        for (const char* folder : {"in", "labels"}) fs::create_directories(app.path(folder));
        picture.save(fromPath(app.path("in/square.png")));
        replaceFile(app.path("labels/classes.txt"), "red\n");
        // The square, and one that is not there.
        replaceFile(app.path("labels/square.txt"), "0 0.25 0.25 0.1 0.1\n0 0.75 0.75 0.1 0.1\n");
        app.open(
            {.settings = jobs::JobSettings{.definition = jobs::loadDefinition("sahi", app.dataFolder()),
                                           .parameters = R"({"model_id": "shapes/1", "slice_size": 256})",
                                           .modelFolders = {testData("conformance/models")},
                                           .input = app.path("in")}});
        app.click("compareSettings");
        app.dialogs.paths = {app.path("labels/square.txt")};
        app.click("chooseLabels");
        const auto* panel = app.find<ComparePanel>("comparison");
        WAIT_FOR(!panel->isComparing());
        const QString shown = app.visibleText();
        QVERIFY2(shown.contains(percentText(0.5)) && shown.contains(percentText(1)), qUtf8Printable(shown));
    }

    void aNewJobBeginsWithNothingOfTheExample() {
        Form app;
        app.press(Qt::CTRL | Qt::Key_N);
        WAIT_FOR(app.draft().workflowSource() == "sahi");
        app.find("downloadModel");
        app.review("new-job-blank");
        app.dialogs.paths = {app.smallJob().input};
        app.click("chooseInputFolder");
        app.settle();
        QCOMPARE(app.draft().settings().maxVideoFps, 0);
        QCOMPARE(app.find<QComboBox>("field_model_id")->count(), 1);
        QCOMPARE(app.draft().outlook()->missingModels.at(0).id, "yolox-s");
        QVERIFY(!app.isShown("useOwnModel"));
    }

    void aTemplateOffersTheModelsThatCanRunIt() {
        Form app;
        models::ModelLibrary library(app.dataFolder());
        library.add(demoModelFile(), {.id = "cars/1"});
        library.add(testData("conformance/models/shapes/1.onnx"), {.id = "shapes/1"});
        library.add(testData("conformance/models/shapes-cls/1.onnx"), {.id = "kinds/1"});
        app.open({.input = app.smallJob().input, .workflow = "detect-and-classify"});
        app.find("useOwnModel");
        app.review("new-job-own-models");
        app.click("useOwnModel");
        auto* menu = app.find<QMenu>("standIns");
        QCOMPARE(menu->actions().size(), 2);
        menu->actions().front()->trigger();
        menu->close();
        app.settle();
        QVERIFY(app.find<QAbstractButton>("useOwnModel")->text().contains("kinds/1"));
        app.click("useOwnModel");
        app.settle();
        QCOMPARE(app.draft().settings().parameters, R"({"model_id":"cars/1","classifier_id":"kinds/1"})");
        QVERIFY(app.find("createJob")->isEnabled());
    }

    void aMisspeltClassIsNamedWithTheNearest() {
        Form app;
        jobs::JobSettings settings = app.smallJob();
        settings.definition = jobs::loadDefinition("detect", app.dataFolder());
        settings.parameters = R"({"model_id": "aerial-demo/1", "classes": ["car", "Truk"]})";
        app.open({.settings = settings});
        const QString warning = app.find<Notice>("obstacle")->text();
        QVERIFY2(warning.contains("Truk") && warning.contains("truck"), qUtf8Printable(warning));
        app.review("new-job-misspelt-class");
        app.click("respellClass");
        app.settle();
        VERIFY_CONTAINS(app.draft().settings().parameters, R"(["car","truck"])");
        QVERIFY(!app.isShown("obstacle"));
    }

    void drawnShapesOutliveOtherWorkflowsAndAnotherLanguage() {
        Form app;
        app.openOnClip("count-crossings");
        app.click("draw_line");
        app.drag({900, 100}, {1000, 900});
        app.type("newLineName", "gate");
        app.click("addShape");
        app.drag({2, 540}, {1920, 540});
        const jobs::JobSettings drawn = app.draft().settings();
        auto* workflows = app.find<QComboBox>("workflow");
        for (const char* passed : {"detect", "segment"}) {
            emit workflows->activated(workflows->findData(QByteArray(passed)));
            app.settle();
        }
        QVERIFY(app.draft().shapes().empty());
        app.review("new-job-left-behind");
        app.click("returnToWorkflow");
        QVERIFY(app.draft().settings() == drawn);

        app.click("showSettings");
        const QPointer<QComboBox> language = app.find<QComboBox>("language");
        language->setCurrentIndex(3 - language->currentIndex());
        WAIT_FOR(language.isNull());
        app.open({});
        app.waitForPicture();
        QVERIFY(app.hasPoints(0, {{900, 100}, {1000, 900}}));
        QVERIFY(app.draft().settings() == drawn);

        QVERIFY(!app.quitAndReopen());
        app.dialogs.answers = {0};
        QVERIFY(app.quitAndReopen());
    }

    void aFileThatCrashesItsDecoderSparesTheWindowAndTheOtherFiles() {
        Form app;
        jobs::JobSettings settings = jobs::exampleJob();
        fs::create_directory(settings.input = app.path("in"));
        for (const char* name : {"a-deadly.png", "b.png"})
            fs::copy(testData("conformance/media/trio.png"), settings.input / name);
        const Faults crash({{"FAULT_CRASH", "deadly"}});
        killOwnDecoders();
        app.open({.settings = settings});
        QCOMPARE(app.draft().inputs()->survey.unreadable.size(), 1);
        QVERIFY(app.draft().inputs()->survey.unreadable.front().cause == Cause::Crashed);
        app.waitForPicture();
        QCOMPARE(app.draft().shownInput()->input.path, "b.png");
    }

    void aWaitingJobIsRenamedAndEditedInItsPlace() {
        Form app;
        jobs::JobStore store(app.dataFolder());
        std::optional<FileLock> busyQueue = FileLock::acquire(app.dataFolder() / "locks/queue");
        jobs::JobSettings settings = app.smallJob();
        std::vector<std::string> ids;
        for (const char* name : {"first", "second"}) {
            settings.output = app.path(settings.name = name);
            ids.push_back(app.submit(settings));
        }
        emit app.shell().jobRequested(ids[0]);
        app.find("editJob");
        WAIT_FOR(app.job(ids[0]).name == "first");
        app.dialogs.texts = {"North field"};
        app.press(Qt::Key_F2);
        WAIT_FOR(app.job(ids[0]).name == "North field");
        app.review("job-waiting");

        app.click("editJob");
        app.type("field_confidence", "0.75");
        app.settle();
        QVERIFY(!app.isShown("outputNotice"));
        app.review("job-edited");
        app.click("createJob");
        app.find("jobState");
        ids[0] = store.queue().front();
        QVERIFY(store.queue() == ids);
        QCOMPARE(store.list().size(), 2);
        QCOMPARE(store.get(ids[0]).output, app.path("first"));
        VERIFY_CONTAINS(store.settingsOf(ids[0]).parameters, "0.75");
        QCOMPARE(store.get(ids[0]).name, "North field");

        // A change that is refused leaves it as it was.
        app.click("editJob");
        app.type("output", fromPath(app.path("second")));
        app.click("createJob");
        app.find("replaceResults");
        WAIT_FOR(app.find("createJob")->isEnabled());
        QVERIFY(store.queue() == ids);

        app.type("output", "elsewhere");
        app.click("createJob");
        app.find("jobState");
        QVERIFY(!store.find(ids[0]));
        ids[0] = store.queue().front();
        QVERIFY(store.queue() == ids);
        QCOMPARE(store.get(ids[0]).output, app.path("Results/elsewhere"));

        app.click("editJob");
        app.find("createJob");
        jobs::abortJob(store, ids[1]);
        busyQueue.reset();
        jobs::startQueue(store);
        WAIT_FOR(app.job(ids[0]).state == jobs::JobState::Done);
        app.click("createJob");
        VERIFY_CONTAINS(app.find<Notice>("pageNotice")->text().toStdString(),
                        translatedMessage("The job is no longer waiting, and stays as it is.").toStdString());
        QCOMPARE(store.get(ids[0]).rows, 2);
    }

    void anotherJobsSettingsAreInViewAndEndWithTheNewJob() {
        Form app;
        jobs::JobSettings other = app.smallJob();
        other.modelFiles = {{demoModel, demoModelFile()}};
        other.imageFormat = media::ImageFormat::Jpeg;
        other.maxRuntimeSeconds = 5400;
        other.maxMemory = int64_t{6} << 30;
        other.maxImageFailureRate = 0.5;
        other.chunkSize = 7;
        other.maxParallelTasks = 2;
        app.open({.settings = other});
        QCOMPARE(app.draft().settings().name, "");
        for (const jobs::JobOption& option : jobs::jobOptions())
            if (!option.flag.name.empty() && !option.isDefaultIn(app.draft().settings()))
                QVERIFY2(app.isShown(toQString(option.storedName)), std::string(option.storedName).c_str());
        QVERIFY(!app.isShown("workers_per_machine"));
        app.find("chunk_size")->findChild<QAbstractButton*>()->click();
        QVERIFY(!app.isShown("chunk_size"));
        app.settle();
        app.review("new-job-like-another");

        const jobs::JobSettings created = app.settingsOf(app.createJob());
        QCOMPARE(created.maxRuntimeSeconds, 5400);
        QCOMPARE(created.chunkSize, 256);
        const jobs::JobSettings& next = app.draft().settings();
        QCOMPARE(next.maxVideoFps, 0);
        QCOMPARE(next.maxRuntimeSeconds, 0);
        QCOMPARE(next.maxMemory, 0);
        QVERIFY(next.modelFiles == other.modelFiles);
    }

    void theCopiedCommandGivesTheResultsOfAJobMadeByKeyboard() {
        Form app;
        app.open({.settings = app.smallJob()});
        app.tabTo("slice_height");
        QTest::keyClicks(app.find("slice_height"), "400");
        app.tabTo("field_confidence");
        QTest::keyClicks(app.find("field_confidence"), "0.75");
        app.tabTo("save_image_outputs");
        app.press(Qt::Key_Space);
        app.tabTo("output");
        QTest::keyClicks(app.find("output"), "$by command");
        runInShell(app.copiedCommand());

        app.type("output", "");
        const jobs::JobSummary job = app.finishedJob([&] { app.press(Qt::CTRL | Qt::Key_Return); });
        QCOMPARE(job.state, jobs::JobState::Done);
        QCOMPARE(job.output.parent_path(), app.path("Results"));
        QCOMPARE(readFile(job.output / "results.jsonl"),
                 readFile(app.path("Results/$by command/results.jsonl")));
        QVERIFY(lastRowOf(job).find("count")->asInteger() > 0);
        const jobs::JobSettings settings = app.settingsOf(job);
        QVERIFY(settings.saveImageOutputs);
        VERIFY_CONTAINS(settings.parameters, "0.75");
        VERIFY_CONTAINS(settings.definition, "\"slice_height\":400");
    }

    void aJobThatIsBeingCreatedIsNotShownAsInterrupted() {
        const TestWindow app;
        jobs::JobStore store(app.dataFolder());
        std::optional<FileLock> creating = jobs::lockJob(store, "new");
        for (const char* id : {"new", "crashed"}) jobs::JobRecord::create(store, {.id = id}, {}, id);
        WAIT_FOR(app.job("crashed").state == jobs::JobState::Interrupted);
        QVERIFY(!app.shell().jobs().find("new"));
        creating.reset();
        WAIT_FOR(app.job("new").state == jobs::JobState::Interrupted);
    }

    void aSampleShowsWhatTheJobWillFind() {
        Form app;
        app.open({.settings = app.smallJob()});
        app.waitForPicture();
        app.click("trySample");
        app.review("new-job-busy");
        WAIT_FOR(!app.draft().isTrying());
        app.settle();
        QVERIFY2(app.draft().forecast()->basis == plan::Basis::Sample, qUtf8Printable(app.visibleText()));
        QCOMPARE(app.draft().findings().size(), 2);
        app.click("nextInput");
        const auto* view = app.find<PreviewView>("preview");
        WAIT_FOR(view->foundCount() > 0);
        const int found = view->foundCount();
        app.review("new-job-sampled");

        app.type("slice_width", "320");
        QCOMPARE(view->foundCount(), 0);
        app.type("slice_width", "640");
        QCOMPARE(lastRowOf(app.createJob()).find("count")->asInteger(), found);
    }

    void aSampleThatCrashesSparesTheWindow() {
        Form app;
        app.open({.settings = jobs::exampleJob()});
        app.click("trySample");
        WAIT_FOR(ownTrialProcess() != 0);
        const int process = ownTrialProcess();
        QVERIFY(process > 0);
        QCOMPARE(kill(process, SIGKILL), 0);
        VERIFY_CONTAINS(app.find<Notice>("pageNotice")->text().toStdString(), "Killed");

        app.click("trySample");
        WAIT_FOR(ownTrialProcess() != 0);
        app.click("trySample");
        WAIT_FOR(ownTrialProcess() == 0);
        QVERIFY(app.draft().findings().empty());
        QVERIFY(app.find("createJob")->isEnabled());
    }

    void drawsTheCropOfASavedWorkflow() {
        Form app;
        jobs::JobSettings settings = app.smallJob();
        WorkflowDraft cropped = plan::outlineOf(settings).draft();
        cropped.add(Problem::Place::Step, "roboflow_core/relative_statoic_crop@v1", "yard",
                    {{"images", "$inputs.image"}});
        cropped.set({Problem::Place::Step, "slicer"}, "image", "$steps.yard.crops");
        jobs::saveWorkflow(app.dataFolder(), "cropped", cropped.text(), false);
        app.open({.settings = settings});
        auto* workflows = app.find<QComboBox>("workflow");
        WAIT_FOR(workflows->findText("cropped") >= 0);
        emit workflows->activated(workflows->findText("cropped"));
        app.find("obstacle");

        app.click("draw_yard");
        app.drag({900, 500}, {100, 100});
        app.drag({900, 100}, {600, 50});
        QVERIFY(app.hasPoints(0, {{100, 50}, {600, 500}}));
        app.drag({300, 500}, {500, 900});
        QVERIFY(app.hasPoints(0, {{300, 190}, {800, 640}}));
        QCOMPARE(app.figure("slicesPerFrame"), "1");
        app.review("new-job-crop");
        QCOMPARE(jobs::loadDefinition("cropped", app.dataFolder()), cropped.text());
    }

    void countsAcrossADrawnLineInTheDirectionShown() {
        Form app;
        app.openOnClip("count-crossings");
        QVERIFY(!app.isShown("field_line"));
        QVERIFY(app.hasPoints(0, {{0, 540}, {1920, 540}}));
        app.click("draw_line");
        app.drag({900, 100}, {1000, 900});
        QVERIFY(app.hasPoints(0, {{900, 100}, {1000, 900}}));
        app.drag({900, 100}, {2, 540});
        app.drag({1000, 900}, {5000, 540});
        QVERIFY(app.hasPoints(0, {{2, 540}, {1920, 540}}));
        app.click("swap_line");
        for (const char* name : {"counter", "spare", "north gate"}) {
            app.type("newLineName", name);
            app.click("addShape");
        }
        app.drag({2, 540}, {1920, 540});
        app.click("remove_spare");
        app.settle();
        QCOMPARE(app.draft().shapes().size(), 2);
        app.review("new-job-line");

        app.click("advancedOptions");
        app.type("max_video_fps", "10");
        // Four vehicles go up and five down, and the swapped line has "in" below it.
        const Value row = lastRowOf(app.createJob());
        QCOMPARE(row.find("count_in")->asInteger(), 5);
        QCOMPARE(row.find("count_out")->asInteger(), 4);
        QCOMPARE(row.find("north_gate_count_in")->asInteger(), 4);
        QVERIFY(!row.find("spare_count_in"));
    }

    void swapsRoboflowsTrackingInOneClick() {
        Form app;
        app.openOnClip("count-crossings");
        app.open({.settings = plan::edited(app.draft().settings(), [](Outline& outline) {
                      outline.edit([](WorkflowDraft& draft) {
                          draft.set({Problem::Place::Step, "tracker"}, "type",
                                    "roboflow_core/byte_tracker@v3");
                          draft.set({Problem::Place::Step, "tracker"}, "lost_track_buffer", 60);
                      });
                  })});
        VERIFY_CONTAINS(app.visibleText().toStdString(), ": tracker.lost_track_buffer.");
        app.review("new-job-swap");
        app.click("swapTracking");
        app.settle();
        VERIFY_CONTAINS(app.draft().settings().definition, "framemill/tracker@v1");
        QVERIFY(!app.isShown("swapTracking"));
    }

    void saysWhyALineCannotBeDrawn() {
        Form app;
        app.openOnClip("count-crossings");
        const jobs::JobSettings turned = plan::edited(app.draft().settings(), [](Outline& outline) {
            outline.edit([](WorkflowDraft& draft) {
                draft.add(Problem::Place::Step, "roboflow_core/auto_rotate_on_edges@v1", "level",
                          {{"image", "$inputs.image"}});
                draft.set({Problem::Place::Step, "model"}, "images", "$steps.level.image");
            });
        });
        app.open({.settings = turned});
        VERIFY_CONTAINS(
            app.visibleText().toStdString(),
            translatedMessage("what the step 'level' gives differs from picture to picture.").toStdString());
        QVERIFY(!app.isShown("draw_line"));
        app.review("new-job-undrawable");
    }

    void drawsAZoneByMouseOrKeyboard() {
        Form app;
        app.openOnClip("time-in-zone");
        const QList<QPointF> corners{{300, 200}, {1500, 300}, {1300, 900}, {500, 800}};
        app.click("draw_zone");
        for (const QPointF& corner : corners) app.drag(corner, corner);
        app.review("new-job-zone");
        app.drag(corners.front(), corners.front());
        QVERIFY(app.hasPoints(0, corners));

        app.click("draw_zone");
        app.press(Qt::Key_Space);
        app.press(Qt::Key_Escape);
        QVERIFY(app.hasPoints(0, corners));

        app.click("draw_zone");
        for (const Qt::Key direction : {Qt::Key_Right, Qt::Key_Down, Qt::Key_Left}) {
            for (int presses = 0; presses < 3; ++presses) app.press(direction);
            app.press(Qt::Key_Space);
        }
        app.press(Qt::Key_Return);
        const std::vector<PointF> triangle = app.draft().shapes().at(0).points;
        QCOMPARE(triangle.size(), 3);
        QCOMPARE(triangle[0].y, 540);
        QCOMPARE(triangle[2].x, 960);

        app.press(Qt::Key_Space);
        app.press(Qt::CTRL | Qt::Key_Up);
        app.press(Qt::Key_Insert);
        QCOMPARE(app.draft().shapes().at(0).points.size(), 4);
        QCOMPARE(app.draft().shapes().at(0).points[0].y, 539);
        app.press(Qt::Key_Delete);
        QCOMPARE(app.draft().shapes().at(0).points.size(), 3);
    }

    void aRefusedWorkflowLeadsToItsStep() {
        Form app;
        jobs::JobSettings settings = app.smallJob();
        settings.definition.insert(settings.definition.find("\"reference_image\""),
                                   R"("overlap_filtering_strategy": "best", )");
        replaceFile(app.path("broken.json"), settings.definition);
        app.open({.settings = settings});
        app.dialogs.paths = {app.path("broken.json")};
        app.click("chooseWorkflowFile");
        app.settle();
        VERIFY_CONTAINS(app.find<Notice>("obstacle")->text().toStdString(), "overlap_filtering_strategy");
        QVERIFY(!app.find("createJob")->isEnabled());
        app.review("new-job-refused");

        app.drop(app.path("nowhere"));
        app.settle();
        VERIFY_CONTAINS(app.find<Notice>("obstacle")->text().toStdString(), "nowhere");
        app.review("new-job-empty");
        app.drop(settings.input);

        std::string shown;
        connect(&app.shell(), &Shell::workflowRequested, this,
                [&](const QString&, const std::string&, const std::string& step) { shown = step; });
        app.click("showStep");
        QCOMPARE(shown, "stitch");

        app.find<QTabBar>("workflowTabs")->setCurrentIndex(1);
        auto* json = app.find<QPlainTextEdit>("json");
        json->setPlainText(json->toPlainText().replace("\"best\"", "\"nmm\""));
        app.click("leaveWorkflow");
        WAIT_FOR(app.find("createJob")->isEnabled());
    }

    void aClusterIsOfferedWithItsOptions() {
        Form app;
        jobs::JobSettings settings = app.smallJob();
        settings.backend = jobs::Backend::Slurm;
        app.open({.settings = settings});
        app.type("max_parallel_tasks", "16");
        app.type("slurm_option", "partition=gpu \"comment=two words\"");
        app.settle();
        app.review("new-job-cluster");
        VERIFY_CONTAINS(app.copiedCommand().toStdString(),
                        "--backend slurm --slurm-option partition=gpu --slurm-option 'comment=two words' "
                        "--max-parallel-tasks 16");
    }

    void aMissingModelIsLocated() {
        Form app;
        app.drop(app.smallJob().input);
        app.settle();
        VERIFY_CONTAINS(app.find<Notice>("obstacle")->text().toStdString(), "Apache-2.0");
        QVERIFY(!app.find("createJob")->isEnabled());
        app.waitForPicture();
        app.review("new-job-missing-model");

        replaceFile(app.path("notes.onnx"), "no model");
        app.dialogs.paths = {app.path("notes.onnx"), demoModelFile()};
        app.click("locateModel");
        app.find("showStep");
        app.click("locateModel");
        QCOMPARE(app.figure("inferences"), "6");

        app.click("chooseClasses");
        const QList<QAction*> classes = app.find<QMenu>("classMenu")->actions();
        classes.back()->trigger();
        VERIFY_CONTAINS(app.draft().settings().parameters, "\"classes\":[\"truck\"]");
    }

    void aMissingModelIsDownloaded() {
        Form app;
        const fs::path model = demoModelFile();
        QProcess server;
        server.start("python3", {"-u", "-m", "http.server", "0", "--bind", "127.0.0.1", "--directory",
                                 fromPath(app.path(""))});
        const auto cleanUp = qScopeGuard([&] {
            qunsetenv("FRAMEMILL_CATALOGUE");
            server.kill();
            server.waitForFinished();
        });
        WAIT_FOR(server.canReadLine());
        const std::string port = server.readLine().split(' ').value(5).toStdString();
        const Value::Object entry{{"id", "yolox-s"},
                                  {"task", "detect"},
                                  {"description", ""},
                                  {"licence", "Zlib"},
                                  {"source", "ours"},
                                  {"urls", Value::List{"http://127.0.0.1:" + port + "/served.onnx"}},
                                  {"bytes", sizeOfFile(model)},
                                  {"sha256", sha256OfFile(model)}};
        replaceFile(app.path("catalogue.json"), toJson(Value::Object{{"models", Value::List{entry}}}));
        qputenv("FRAMEMILL_CATALOGUE", app.path("catalogue.json").c_str());

        app.open({.input = app.smallJob().input});
        VERIFY_CONTAINS(app.find<Notice>("obstacle")->text().toStdString(), "Zlib");
        app.click("downloadModel");
        app.find("copyDetails");
        VERIFY_CONTAINS(app.find<Notice>("obstacle")->text().toStdString(), "404");
        fs::copy_file(model, app.path("served.onnx"));
        app.click("downloadModel");
        QVERIFY(app.isShown("downloadProgress"));
        QCOMPARE(app.figure("inferences"), "6");
        QVERIFY(!app.isShown("obstacle"));
    }

    void otherWorkInTheOutputIsReplacedOnlyOnRequest() {
        Form app;
        app.open({.settings = app.smallJob()});
        fs::create_directory(app.path("out"));
        replaceFile(app.path("out/results.jsonl"), "precious");
        app.dialogs.paths = {app.path("out")};
        app.click("chooseOutput");
        app.find("outputNotice");
        app.click("createJob");
        WAIT_FOR(app.find<Notice>("outputNotice")
                     ->text()
                     .contains(sentenceAbout("%1 holds other work: %2.", "out")));
        QVERIFY(!app.visibleText().contains("--"));
        app.review("new-job-failed");
        app.click("replaceResults");
        QCOMPARE(app.dialogs.questions.size(), 1);
        QCOMPARE(readFile(app.path("out/results.jsonl")), "precious");

        app.dialogs.answers = {0};
        const jobs::JobSummary job = app.finishedJob([&] { app.click("replaceResults"); });
        QCOMPARE(job.output, app.path("out"));
        QCOMPARE(job.rows, 2);
    }

    void comesBackFromTheWorkflowsPageWhereItBegan() {
        TestWindow app;
        app.click("showWorkflows");
        app.click("useWorkflow");
        app.click("showWorkflow");
        app.click("leaveWorkflow");
        QVERIFY(app.isShown("createJob"));
    }

    void triesAModelOnAStagedBatch() {
        Form app;
        Preferences preferences = app.shell().preferences();
        preferences.modelFolders = jobs::exampleJob().modelFolders;
        QVERIFY(app.shell().setPreferences(preferences));
        jobs::JobStore store(app.dataFolder());
        jobs::ingestFolder(store, {.batchId = "market"}, app.smallJob().input, false);

        emit app.shell().newJobRequested({.modelId = demoModel});
        auto* batches = app.window().findChild<QMenu*>("batches");
        WAIT_FOR(!batches->isEmpty());
        batches->actions().front()->trigger();
        QCOMPARE(app.figure("inferences"), "2");
        QCOMPARE(app.find<QComboBox>("field_model_id")->currentText(), toQString(demoModel));
        app.review("new-job-batch");

        const QString command = app.copiedCommand().replace("/Results/", "/ByCommand/");
        const jobs::JobSummary job = app.createJob();
        QCOMPARE(jobs::inputBatchOf(store.settingsOf(job.id)), "market");
        runInShell(command);
        QCOMPARE(readFile(job.output / "results.jsonl"),
                 readFile(app.path("ByCommand") / job.output.filename() / "results.jsonl"));
    }
};
FRAMEMILL_TEST(NewJobTest)
#include "new_job_test.moc"
