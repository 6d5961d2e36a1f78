#include <QComboBox>
#include <QPointer>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/jobs/job_option.h"
#include "engine/jobs/saved_workflows.h"
#include "engine/plan/edits.h"
#include "engine/workflow/json.h"
#include "tests/ui/new_job_form.h"
#include "ui/base/text.h"

using namespace framemill;
using namespace framemill::ui;

class DrawingTest : public QObject {
    Q_OBJECT
private slots:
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
};
FRAMEMILL_TEST(DrawingTest)
#include "drawing_test.moc"
