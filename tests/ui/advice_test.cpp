#include <QImage>
#include <QPainter>
#include <QSpinBox>
#include <csignal>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/jobs/example.h"
#include "engine/jobs/job_option.h"
#include "engine/jobs/saved_workflows.h"
#include "engine/plan/edits.h"
#include "engine/workflow/json.h"
#include "tests/support/faults.h"
#include "tests/ui/new_job_form.h"
#include "ui/base/text.h"
#include "ui/new_job/compare_panel.h"
#include "ui/new_job/preview_view.h"
#include "ui/widgets/notice.h"

using namespace framemill;
using namespace framemill::ui;
namespace fs = std::filesystem;

namespace {

/// The id of the child of this process that runs a sample, or 0.
int ownTrialProcess() {
    const std::vector<int> ids = ownProcesses("--internal-trial");
    return ids.empty() ? 0 : ids.front();
}

void openSlicing(Form& app, int sliceSize) {
    app.open({.settings = jobs::JobSettings{.definition = jobs::loadDefinition("sahi", app.dataFolder()),
                                            .parameters = R"({"model_id": "shapes/1", "slice_size": )" +
                                                          std::to_string(sliceSize) + '}',
                                            .modelFolders = {testData("conformance/models")},
                                            .input = app.path("in")}});
}

}  // namespace

class AdviceTest : public QObject {
    Q_OBJECT
private slots:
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
        openSlicing(app, 320);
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
        openSlicing(app, 256);
        app.click("compareSettings");
        app.dialogs.paths = {app.path("labels/square.txt")};
        app.click("chooseLabels");
        const auto* panel = app.find<ComparePanel>("comparison");
        WAIT_FOR(!panel->isComparing());
        const QString shown = app.visibleText();
        QVERIFY2(shown.contains(percentText(0.5)) && shown.contains(percentText(1)), qUtf8Printable(shown));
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
};
FRAMEMILL_TEST(AdviceTest)
#include "advice_test.moc"
