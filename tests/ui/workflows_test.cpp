#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QStringEncoder>
#include <QTabBar>

#include "engine/base/files.h"
#include "engine/base/os/file.h"
#include "engine/blocks/blocks.h"
#include "engine/blocks/templates.h"
#include "engine/jobs/saved_workflows.h"
#include "engine/models/library/model_library.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/json.h"
#include "tests/ui/test_window.h"
#include "ui/base/text.h"
#include "ui/widgets/grouped_list.h"
#include "ui/widgets/notice.h"
#include "ui/workflows/graph_view.h"

using namespace framemill;
using namespace framemill::ui;
using Place = Problem::Place;

namespace {

EntryId step(const char* name) {
    return {Place::Step, name};
}

void trigger(const TestWindow& app, const char* name) {
    app.window().findChild<QAction*>(name)->trigger();
}

void choose(const TestWindow& app, const QString& key) {
    auto* list = app.find<GroupedList>("workflowList");
    WAIT_FOR(list->rowOf(key) >= 0);
    list->setCurrentRow(list->rowOf(key));
}

void chooseFromMenu(int index) {
    WAIT_FOR(QApplication::activePopupWidget());
    QAction* action = QApplication::activePopupWidget()->actions().at(index);
    QApplication::activePopupWidget()->close();
    action->trigger();
}

void clickNode(const TestWindow& app, const EntryId& id) {
    auto* graph = app.find<GraphView>("graph");
    QTest::mouseClick(graph->viewport(), Qt::LeftButton, {}, graph->middleOf(id));
}

void drawLink(const TestWindow& app, const EntryId& from, const EntryId& to) {
    auto* graph = app.find<GraphView>("graph");
    QTest::mousePress(graph->viewport(), Qt::LeftButton, {}, graph->outletOf(from));
    QTest::mouseMove(graph->viewport(), graph->middleOf(to));
    QTest::mouseRelease(graph->viewport(), Qt::LeftButton, {}, graph->middleOf(to));
}

/// The name of the verdict's icon.
QString verdict(const TestWindow& app) {
    return app.find("verdict")->property("state").toString();
}

/// Saves the Workflow, which must be the user's only one, and reads it from the disk.
WorkflowDraft saved(const TestWindow& app) {
    app.click("saveWorkflow");
    const bool isDone =
        QTest::qWaitFor([&] { return app.find("useWorkflow")->isEnabled(); }, patienceMilliseconds);
    return isDone ? WorkflowDraft(blocks::builtInBlocks(),
                                  jobs::savedWorkflows(app.dataFolder()).at(0).definition)
                  : WorkflowDraft(blocks::builtInBlocks());
}

/// As Roboflow serves it: with a block that runs only there, a value out of range and a model of its user's.
std::string exportFromRoboflow() {
    WorkflowDraft draft(blocks::builtInBlocks(), blocks::findTemplate("sahi")->definition);
    draft.set({}, "description", "Counts <b>apples</b> from the drone.");
    draft.set({Place::Input, "model_id"}, "default_value", "orchard/3");
    draft.set(step("slicer"), "overlap_ratio_height", 1.5);
    draft.set(step("slicer"), "note", "kept");
    draft.add(Place::Step, "roboflow_core/roboflow_dataset_upload@v2", "upload",
              {{"images", "$inputs.image"}});
    draft.add(Place::Output, "JsonField", "receipt", {{"selector", "$steps.upload.message"}});
    const std::string config = toJson(Value::Object{{"specification", draft.bare()}});
    return toJson(
        Value::Object{{"workflow", Value::Object{{"name", "Orchard"}, {"config", config}, {"id", 7}}}});
}

}  // namespace

class WorkflowsTest : public QObject {
    Q_OBJECT
private slots:
    void aTemplateIsChangedSavedAndUsed() {
        TestWindow app;
        app.click("showWorkflows");
        WAIT_FOR(verdict(app) == "download");
        app.review("workflows-template");
        clickNode(app, step("slicer"));
        app.type("field_slice_width", "1280");
        QCOMPARE(app.find("field_slice_height")->property("value").toInt(), 1280);  // the same parameter
        app.review("workflows-step");

        std::string used;
        connect(&app.shell(), &Shell::newJobRequested, this,
                [&](const NewJobRequest& asked) { used = asked.workflow; });
        app.click("useWorkflow");
        WAIT_FOR(!used.empty());
        const WorkflowDraft copy(blocks::builtInBlocks(), jobs::loadDefinition(used, app.dataFolder()));
        QCOMPARE(copy.entry({Place::Input, "slice_size"}).find("default_value")->asInteger(), 1280);
        app.click("showWorkflows");
        choose(app, "template:sahi");
        QCOMPARE(app.find("field_slice_size")->property("value").toInt(), 640);
        choose(app, "template:count-crossings");
        WAIT_FOR(verdict(app) == "download");
        app.review("workflows-video");
    }

    void anImportIsMendedInPlace() {
        TestWindow app;
        QStringEncoder asPowerShellWrites(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
        const QByteArray bytes = asPowerShellWrites(QString::fromStdString(exportFromRoboflow()));
        replaceFile(app.path("export.json"), bytes.toStdString());
        app.drop(app.path("export.json"));
        WAIT_FOR(app.find<GroupedList>("workflowList")->currentKey() == "saved:Orchard");
        WAIT_FOR(verdict(app) == "failed");
        app.review("workflows-problems");

        app.click("verdict");
        app.find("problem_overlap_ratio_height");
        app.review("workflows-field-problem");
        app.type("field_overlap_ratio_height", "0.25");
        WAIT_FOR(!app.isShown("problem_overlap_ratio_height"));
        app.click("verdict");
        VERIFY_CONTAINS(app.find<Notice>("problem")->text().toStdString(), "roboflow_dataset_upload@v2");
        app.review("workflows-refused");
        VERIFY_CONTAINS(app.find<Notice>("mending")->text().toStdString(), "receipt");
        app.click("removeRefusedStep");

        WAIT_FOR(verdict(app) == "download");
        app.dialogs.paths = {testData("conformance/models/shapes/1.onnx")};
        app.click("locateModel");
        WAIT_FOR(verdict(app) == "warning");  // of the unknown key
        QVERIFY(models::ModelLibrary(app.dataFolder()).contains("orchard/3"));

        const WorkflowDraft mended = saved(app);
        QCOMPARE(textMember(mended.entry(step("slicer")), "note"), "kept");
        QCOMPARE(mended.entry(step("slicer")).find("overlap_ratio_height")->asNumber(), 0.25);
        QCOMPARE(parseJson(mended.text()).find("workflow")->find("id")->asInteger(), 7);
    }

    void aRefusedBlockGivesWayToItsSubstitute() {
        TestWindow app;
        WorkflowDraft draft(blocks::builtInBlocks());
        draft.add(Place::Step, "roboflow_core/visual_search_classifier@v1", "search",
                  {{"image", "$inputs.image"}, {"top_k", 3}});
        draft.addOutput({false, "search", "predictions"});
        replaceFile(app.path("search.json"), draft.text());
        app.drop(app.path("search.json"));
        WAIT_FOR(app.find<GroupedList>("workflowList")->currentKey() == "saved:search");
        WAIT_FOR(verdict(app) == "failed");
        app.click("verdict");
        app.find("substituteStep");
        app.review("workflows-substitute");
        app.click("substituteStep");
        app.find("problem_model_id");
        QCOMPARE(
            toJson(saved(app).entry(step("search"))),
            R"({"type":"roboflow_core/roboflow_classification_model@v2","name":"search","image":"$inputs.image"})");
    }

    void aRefusedBlockInsideAnInnerWorkflowCanBeRemoved() {
        TestWindow app;
        WorkflowDraft inner(blocks::builtInBlocks()), outer = inner;
        inner.add(Place::Step, "roboflow_core/convert_grayscale@v1", "grey", {{"image", "$inputs.image"}});
        inner.add(Place::Step, "roboflow_core/roboflow_dataset_upload@v2", "upload",
                  {{"images", "$inputs.image"}});
        inner.addOutput({false, "grey", "image"});
        jobs::saveWorkflow(app.dataFolder(), "part", inner.text(), false);
        outer.add(
            Place::Step, "roboflow_core/inner_workflow@v1", "inner",
            {{"workflow_id", "part"}, {"parameter_bindings", Value::Object{{"image", "$inputs.image"}}}});
        outer.addOutput({false, "inner", "image"});
        replaceFile(app.path("outer.json"), outer.text());
        app.drop(app.path("outer.json"));
        WAIT_FOR(app.find<GroupedList>("workflowList")->currentKey() == "saved:outer");
        WAIT_FOR(verdict(app) == "failed");
        app.click("verdict");
        app.find("unfoldInnerWorkflows");
        app.review("workflows-unfold");
        app.click("unfoldInnerWorkflows");
        app.click("showEntry");
        app.click("removeRefusedStep");
        WAIT_FOR(verdict(app) != "failed");
        QVERIFY(!saved(app).entry(step("inner__grey")).isNull());
        QCOMPARE(readFile(app.dataFolder() / "workflows/part.json"), inner.text());
    }

    void anInnerWorkflowForAnotherServerCanRunHere() {
        TestWindow app;
        const auto around = [](const WorkflowDraft& inner) {
            WorkflowDraft outer(blocks::builtInBlocks());
            outer.add(Place::Step, "roboflow_core/inner_workflow@v1", "inner",
                      {{"workflow_definition", inner.bare()},
                       {"execution_mode", "remote_dispatch"},
                       {"parameter_bindings", Value::Object{{"image", "$inputs.image"}}}});
            outer.add(Place::Output, "JsonField", "grey", {{"selector", "$steps.inner.grey"}});
            return outer;
        };
        WorkflowDraft inner(blocks::builtInBlocks());
        inner.add(Place::Step, "roboflow_core/convert_grayscale@v1", "convert", {{"image", "$inputs.image"}});
        inner.add(Place::Output, "JsonField", "grey", {{"selector", "$steps.convert.image"}});
        replaceFile(app.path("outer.json"), around(around(inner)).text());
        app.drop(app.path("outer.json"));
        WAIT_FOR(app.find<GroupedList>("workflowList")->currentKey() == "saved:outer");
        WAIT_FOR(verdict(app) == "failed");
        app.click("verdict");
        app.find("runInnerWorkflowsHere");
        app.review("workflows-run-here");
        app.click("runInnerWorkflowsHere");
        WAIT_FOR(verdict(app) != "failed");
        QCOMPARE(QByteArray::fromStdString(saved(app).text()).count("embedded"), 2);
    }

    void aWorkflowIsBuiltFromNothing() {
        TestWindow app;
        app.click("showWorkflows");
        trigger(app, "newWorkflow");
        app.review("workflows-empty");
        for (const char* words : {"object_detection_model", "bounding_box_vis", "label_vis"}) {
            app.press(Qt::CTRL | Qt::Key_K);
            app.type("blockSearch", words);
            app.find("blockSearch")->setFocus();
            app.press(Qt::Key_Return);
        }
        app.click("output_image");
        drawLink(app, {Place::Input, "image"}, step("label_visualization"));
        QCOMPARE(app.find<QComboBox>("field_image")->currentData(), "$inputs.image");
        app.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(app.find<QComboBox>("field_image")->currentData(),
                 "$steps.bounding_box_visualization.image");
        drawLink(app, step("label_visualization"), step("object_detection_model"));
        QVERIFY(app.isShown("linkNotice"));

        app.tabTo("graph");
        app.press(Qt::Key_Up);
        app.press(Qt::Key_Up);
        app.press(Qt::Key_Return);
        QVERIFY(app.find("entryName")->hasFocus());
        app.type("entryName", "label_visualization");
        QVERIFY(app.isShown("nameProblem"));
        app.type("entryName", "cars");
        models::ModelLibrary(app.dataFolder())
            .add(testData("conformance/models/shapes/1.onnx"), {.id = "cars/1"});
        app.tabTo("field_model_id");
        app.press(Qt::ALT | Qt::Key_Down);
        chooseFromMenu(0);
        app.click("supply_iou_threshold");
        chooseFromMenu(1);  // to make it a parameter
        WAIT_FOR(verdict(app) == "done");
        VERIFY_CONTAINS(app.find("graph")->accessibleDescription().toStdString(), "cars");
        app.click("addStep");
        app.review("workflows-add-step");

        const WorkflowDraft built = saved(app);
        QCOMPARE(textMember(built.entry(step("label_visualization")), "predictions"),
                 "$steps.cars.predictions");
        QCOMPARE(textMember(built.entry(step("cars")), "iou_threshold"), "$inputs.iou_threshold");
        QCOMPARE(textMember(built.entry({Place::Output, "image"}), "selector"),
                 "$steps.label_visualization.image");
    }

    void unsavedChangesAreNeverLostInSilence() {
        TestWindow app;
        jobs::saveWorkflow(app.dataFolder(), "Mine", blocks::findTemplate("detect")->definition, false);
        app.click("showWorkflows");
        choose(app, "saved:Mine");
        app.type("workflowName", "Ours");
        app.find<QTabBar>("workflowTabs")->setCurrentIndex(1);
        app.find<QPlainTextEdit>("json")->insertPlainText("half a thought");
        QVERIFY(app.isShown("jsonProblem"));
        app.review("workflows-json");
        choose(app, "template:detect");
        QVERIFY(!app.quitAndReopen());
        app.dialogs.answers = {0};
        QVERIFY(app.quitAndReopen());
        QCOMPARE(jobs::savedWorkflows(app.dataFolder()).size(), 1U);
        QVERIFY(jobs::loadDefinition("Ours", app.dataFolder()).starts_with("half a thought{"));

        app.click("showWorkflows");
        choose(app, "saved:Ours");
        QVERIFY(app.isShown("showJson"));
        app.dialogs.answers = {0};
        trigger(app, "deleteWorkflow");
        WAIT_FOR(app.find<GroupedList>("workflowList")->rowOf("saved:Ours") < 0);
        QVERIFY(jobs::savedWorkflows(app.dataFolder()).empty());
    }

    void savingKeepsWhatSomethingElseHasChanged() {
        TestWindow app;
        jobs::saveWorkflow(app.dataFolder(), "Mine", blocks::findTemplate("sahi")->definition, false);
        app.click("showWorkflows");
        choose(app, "saved:Mine");
        app.type("field_slice_size", "1280");
        const std::string theirs(blocks::findTemplate("detect")->definition);
        jobs::saveWorkflow(app.dataFolder(), "Mine", theirs, true);
        app.click("saveWorkflow");
        QVERIFY(app.find<Notice>("pageNotice")->text().contains("Mine 2"));
        WAIT_FOR(app.find<GroupedList>("workflowList")->rowOf("saved:Mine") >= 0);
        app.review("workflows-changed-outside");
        QCOMPARE(jobs::loadDefinition("Mine", app.dataFolder()), theirs);
        VERIFY_CONTAINS(jobs::loadDefinition("Mine 2", app.dataFolder()), "1280");

        app.type("field_slice_size", "960");
        app.click("saveWorkflow");
        WAIT_FOR(jobs::loadDefinition("Mine 2", app.dataFolder()).find("960") != std::string::npos);
        QCOMPARE(jobs::savedWorkflows(app.dataFolder()).size(), 2U);
    }

    void everyTemplateIsReadyWithOwnModels() {
        TestWindow app;
        for (const char* id : {"shapes/1", "shapes-seg/1", "shapes-cls/1"})
            models::ModelLibrary(app.dataFolder())
                .add(testData("conformance/models") / (std::string(id) + ".onnx"), {.id = id});
        app.click("showWorkflows");
        app.find("useOwnModel");
        app.review("workflows-own-model");
        for (const blocks::WorkflowTemplate& each : blocks::workflowTemplates()) {
            choose(app, "template:" + toQString(each.name));
            WAIT_FOR(verdict(app) == "download");
            if (each.name.ends_with("-by-name")) continue;  // No other model can stand in for theirs.
            while (verdict(app) == "download") {
                app.click("useOwnModel");
                waitForBackgroundWork();
                QTest::qWait(1);
            }
            QVERIFY2(verdict(app) == "done", qUtf8Printable(app.visibleText()));
        }
    }

    void aStepThatIsNotFedIsNotReady_data() {
        QTest::addColumn<QString>("detections");
        QTest::addColumn<QString>("state");
        QTest::newRow("nothing") << "" << "failed";
        QTest::newRow("an empty parameter") << "$inputs.classes" << "failed";
        QTest::newRow("a number") << "$steps.count.output" << "warning";
        QTest::newRow("untracked") << "$steps.model.predictions" << "warning";
        QTest::newRow("tracked") << "$steps.tracker.tracked_detections" << "done";
    }
    void aStepThatIsNotFedIsNotReady() {
        QFETCH(QString, detections);
        QFETCH(QString, state);
        TestWindow app;
        models::ModelLibrary(app.dataFolder())
            .add(testData("conformance/models/shapes/1.onnx"), {.id = "yolox-s"});
        WorkflowDraft draft(blocks::builtInBlocks(), blocks::findTemplate("detect")->definition);
        addStep(draft, *draft.blocks().find("framemill/tracker@v1"), step("model"));
        Value::Object fields{{"image", "$inputs.image"}};
        if (!detections.isEmpty()) fields.emplace_back("detections", detections.toStdString());
        draft.add(Place::Step, "roboflow_core/velocity@v1", "speed", fields);
        emit app.shell().workflowRequested("Speeds", draft.text(), "speed");
        waitForBackgroundWork();
        QTest::qWait(1);
        QCOMPARE(verdict(app), state);
        if (state == "warning") app.review("workflows-unfed");
    }

    void pastingTakesOnlyAWorkflow() {
        TestWindow app;
        app.click("showWorkflows");
        QGuiApplication::clipboard()->setText("[1, 2]");
        app.press(Qt::CTRL | Qt::Key_V);
        app.find("pageNotice");
        QVERIFY(jobs::savedWorkflows(app.dataFolder()).empty());
        QGuiApplication::clipboard()->setText(toQString(exportFromRoboflow()));
        app.press(Qt::CTRL | Qt::Key_V);
        WAIT_FOR(app.find<GroupedList>("workflowList")->currentKey() == "saved:Orchard");
        app.dialogs.paths = {app.path("out.json")};
        app.press(Qt::CTRL | Qt::Key_E);
        WAIT_FOR(pathExists(app.path("out.json")));
        QCOMPARE(toJson(parseJson(readFile(app.path("out.json")))), exportFromRoboflow());
    }

    void aJobsDefinitionIsShownAtItsStep() {
        TestWindow app;
        emit app.shell().workflowRequested("Survey", exportFromRoboflow(), "upload");
        QCOMPARE(app.find<QLineEdit>("entryName")->text(), "upload");
        app.find("problem");
        app.press(Qt::Key_Escape);
        QVERIFY(!app.isShown("graph"));
        QVERIFY(app.quitAndReopen());
        QVERIFY(app.dialogs.questions.isEmpty());
    }

    void lookingAtEveryBlockChangesNothing() {
        TestWindow app;
        app.click("showWorkflows");
        for (const BlockType& block : blocks::builtInBlocks().types()) {
            if (block.version != block.info.lastVersion) continue;
            WorkflowDraft draft(blocks::builtInBlocks());
            const EntryId added = addStep(draft, block);
            emit app.shell().workflowRequested("Block", draft.text(), added.name);
            QCoreApplication::processEvents();
            QCoreApplication::processEvents();
            QVERIFY2(!app.find("undo")->isEnabled(), block.name.c_str());
            const QStringList faults = faultsOf(app.window());
            QVERIFY2(faults.isEmpty(), qUtf8Printable(toQString(block.name) + ": " + faults.join("; ")));
        }
    }
};
FRAMEMILL_TEST(WorkflowsTest)
#include "workflows_test.moc"
