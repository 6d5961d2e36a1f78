#include <QComboBox>
#include <QImage>
#include <QMenu>
#include <QPlainTextEdit>
#include <QProcess>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QSpinBox>
#include <QTabBar>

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
#include "engine/workflow/json.h"
#include "tests/support/faults.h"
#include "tests/ui/new_job_form.h"
#include "ui/base/text.h"
#include "ui/new_job/preview_view.h"
#include "ui/widgets/notice.h"

using namespace framemill;
using namespace framemill::ui;
namespace fs = std::filesystem;

namespace {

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
