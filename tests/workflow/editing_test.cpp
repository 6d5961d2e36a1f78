#include <QTemporaryDir>
#include <algorithm>
#include <cmath>

#include "engine/base/files.h"
#include "engine/blocks/blocks.h"
#include "engine/blocks/templates.h"
#include "engine/jobs/saved_workflows.h"
#include "engine/plan/review.h"
#include "engine/workflow/editing/graph_layout.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/editing/wiring.h"
#include "engine/workflow/json.h"
#include "tests/support/test.h"

using namespace framemill;
using Place = Problem::Place;

namespace {

/// JSON with single quotation marks.
std::string doubleQuoted(std::string text) {
    std::ranges::replace(text, '\'', '"');
    return text;
}

std::string compact(const std::string& text) {
    return toJson(parseJson(text));
}

EntryId step(const char* name) {
    return {Place::Step, name};
}

WorkflowDraft templateDraft(const char* name) {
    return WorkflowDraft(blocks::builtInBlocks(), blocks::findTemplate(name)->definition);
}

const BlockType& block(const std::string& name) {
    return *blocks::builtInBlocks().find("roboflow_core/" + name);
}

std::string problemsOf(const WorkflowDraft& draft) {
    std::string text;
    for (const Problem& problem : plan::reviewDraft(draft, {}, "/nowhere").problems)
        text += problem.text() + '\n';
    return text;
}

std::string textOf(const std::vector<Connection>& connections) {
    std::string text;
    for (const Connection& each : connections) text += each.key + '=' + toJson(each.value) + ' ';
    return text;
}

}  // namespace

class EditingTest : public QObject {
    Q_OBJECT
private slots:
    void anEditKeepsEverythingElse() {
        const auto document = [](const std::string& width) {
            const std::string bare =
                compact(doubleQuoted("{'z':1.0,'steps':[{'x':[1,{}],'slice_width':" + width +
                                     ",'name':'s','type':'t'},7],'version':'1.0','é':null}"));
            return toJson(
                Value::Object{{"workflow", Value::Object{{"name", "Orchard"},
                                                         {"config", doubleQuoted("{'specification':") + bare +
                                                                        doubleQuoted(",'ui':{'a':2}}")},
                                                         {"owner", "me"}}},
                              {"status", "ok"}});
        };
        WorkflowDraft draft(blocks::builtInBlocks(), document("640"));
        QCOMPARE(draft.givenName(), "Orchard");
        QCOMPARE(compact(draft.text()), document("640"));
        draft.set(step("s"), "slice_width", 320);
        QCOMPARE(compact(draft.text()), document("320"));
    }

    void everyConformanceCaseSurvivesRenamingAllItsSteps() {
        int renamed = 0;
        for (const auto& file : std::filesystem::directory_iterator(testData("conformance/cases"))) {
            const Value definition = *parseJson(readFile(file.path())).find("workflow");
            if (!definition.find("steps")) continue;
            WorkflowDraft draft(blocks::builtInBlocks(), toJson(definition));
            if (!problemsOf(draft).empty()) continue;
            for (const Value& each : draft.entries(Place::Step)) {
                draft.rename({Place::Step, textMember(each, "name")}, textMember(each, "name") + "-new");
                ++renamed;
            }
            QCOMPARE(problemsOf(WorkflowDraft(blocks::builtInBlocks(), draft.text())), "");
        }
        QVERIFY(renamed > 100);
    }

    void renamingLeavesSimilarNamesAndRefusesBadOnes() {
        WorkflowDraft draft(
            blocks::builtInBlocks(),
            doubleQuoted(
                "{'steps':[{'name':'a'},{'name':'ab','x':['$steps.a.o','$steps.ab.o','$inputs.a']}]}"));
        draft.rename(step("a"), "c");
        QCOMPARE(toJson(*draft.entry(step("ab")).find("x")),
                 doubleQuoted("['$steps.c.o','$steps.ab.o','$inputs.a']"));
        QVERIFY_THROWS_EXCEPTION(Refusal, draft.rename(step("c"), "ab"));
        QVERIFY_THROWS_EXCEPTION(Refusal, draft.rename(step("c"), "a.b"));
    }

    void removingTakesLinksAndOutputsAlong() {
        WorkflowDraft draft = templateDraft("count-crossings");
        draft.remove(step("line"));
        QVERIFY(draft.entry({Place::Output, "annotated"}).isNull());
        draft.remove({Place::Input, "confidence"});
        QCOMPARE(draft.entry(step("model")).find("confidence")->asNumber(), 0.3);
        QCOMPARE(problemsOf(draft), "");
        draft.remove(step("model"));
        VERIFY_CONTAINS(problemsOf(draft), "Step 'tracker', field 'detections': it is required");
    }

    void addedStepsAreWiredIntoAWorkflowThatCompiles() {
        WorkflowDraft draft(blocks::builtInBlocks());
        const EntryId slicer = addStep(draft, block("image_slicer@v2"));
        const EntryId model = addStep(draft, block("roboflow_object_detection_model@v2"), slicer);
        const EntryId stitch = addStep(draft, block("detections_stitch@v1"), model);
        draft.addOutput({false, stitch.name, "predictions"});
        draft.set(model, "model_id", "cars/3");
        QCOMPARE(problemsOf(draft), "");
        QCOMPARE(textMember(draft.entry(model), "images"), "$steps.image_slicer.slices");
        QCOMPARE(textMember(draft.entry(stitch), "reference_image"), "$inputs.image");
        QCOMPARE(addStep(draft, block("image_slicer@v2")).name, "image_slicer_2");
    }

    void connectionsFitTheirKindsAndMakeNoCycle() {
        WorkflowDraft draft = templateDraft("count-crossings");
        QCOMPARE(textOf(connectionsBetween(draft, step("model"), step("boxes"))),
                 doubleQuoted("predictions='$steps.model.predictions' "));
        QCOMPARE(textOf(connectionsBetween(draft, step("line"), step("boxes"))), "");
        const EntryId gate = addStep(draft, block("continue_if@v1"));
        QCOMPARE(textOf(connectionsBetween(draft, gate, step("line"))),
                 doubleQuoted("next_steps=['$steps.line'] "));
        const EntryId consensus = addStep(draft, block("detections_consensus@v1"), step("tracker"));
        QCOMPARE(
            textOf(connectionsBetween(draft, step("model"), consensus)),
            doubleQuoted(
                "predictions_batches=['$steps.tracker.tracked_detections','$steps.model.predictions'] "));
    }

    void missingModelsAreFoundWhateverElseIsWrong() {
        WorkflowDraft draft = templateDraft("detect");
        draft.add(Place::Step, "no/such_block@v1", "odd");
        draft.set({Place::Input, "model_id"}, "default_value", "shapes/1");
        const plan::Review review = plan::reviewDraft(draft, {}, "/nowhere");
        QCOMPARE(review.problems.size(), 1U);
        QCOMPARE(review.missingModels.at(0).id, "shapes/1");
        QVERIFY(plan::reviewDraft(draft, {testData("conformance/models")}, "/nowhere").missingModels.empty());
    }

    void theLayoutLeadsDownAndKeepsClear() {
        const std::vector<double> widths{100, 200, 50, 80, 120};
        const std::vector<std::pair<int, int>> edges{{0, 1}, {0, 2}, {1, 3}, {2, 3}, {0, 4}, {3, 4}};
        const GraphLayout layout = layOutGraph(widths, edges, 10, 1000);
        for (size_t index = 0; const auto& [from, to] : edges)
            QCOMPARE(layout.nodes[to].row - layout.nodes[from].row,
                     std::ssize(layout.crossings[index++]) + 1);
        QVERIFY(std::abs(layout.nodes[1].x - layout.nodes[2].x) >= 135 - 1e-6);
        for (const auto& crossing : layout.crossings[4])
            for (size_t node = 0; node < widths.size(); ++node)
                QVERIFY(layout.nodes[node].row != crossing.row ||
                        std::abs(layout.nodes[node].x - crossing.x) >= widths[node] / 2 + 10 - 1e-6);
        QCOMPARE(layOutGraph(widths, edges, 10, 240).nodes[2].row, 2);
        const GraphLayout cycle = layOutGraph({10, 10}, {{0, 1}, {1, 0}, {1, 1}}, 10, 1000);
        QCOMPARE(cycle.nodes[0].row + cycle.nodes[1].row, 1);
    }

    void savedWorkflowsAreFoundByNameAndNotOverwrittenUnasked() {
        const QTemporaryDir temporary;
        const std::filesystem::path folder = temporary.path().toStdString();
        jobs::saveWorkflow(folder, "b", "1", false);
        jobs::saveWorkflow(folder, "C 과수원", "2", false);
        QVERIFY_THROWS_EXCEPTION(Refusal, jobs::saveWorkflow(folder, "b", "3", false));
        QVERIFY_THROWS_EXCEPTION(Refusal, jobs::saveWorkflow(folder, "a/b", "3", true));
        QVERIFY_THROWS_EXCEPTION(Refusal, jobs::saveWorkflow(folder, "sahi", "3", true));
        QCOMPARE(jobs::savedWorkflows(folder).at(0).definition, "1");
        QCOMPARE(jobs::loadDefinition("C 과수원", folder), "2");
        jobs::deleteWorkflow(folder, "b");
        QCOMPARE(jobs::savedWorkflows(folder).size(), 1U);
        QCOMPARE(jobs::freeWorkflowName("sahi", {"sahi 2"}), "sahi 3");
        QCOMPARE(jobs::freeWorkflowName(" .a/b ", {}), "a-b");
    }
};
FRAMEMILL_TEST(EditingTest)
#include "editing_test.moc"
