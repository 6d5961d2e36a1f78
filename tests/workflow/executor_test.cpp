#include "engine/workflow/executor.h"

#include "engine/vision/pixels.h"
#include "engine/workflow/outputs.h"
#include "tests/support/block_runner.h"
#include "tests/support/test.h"
#include "tests/workflow/toy_blocks.h"

using namespace framemill;

namespace {

const std::string widthStep = "{'type': 'width@v1', 'name': 'w', 'image': '$inputs.image'}";
/// The numbers below the image's width.
const std::string countSteps = widthStep + ", {'type': 'count@v1', 'name': 'n', 'value': '$steps.w.value'}";

WorkItem itemOfWidth(const Workflow& workflow, int pixels, const Value::Object& values = {}) {
    return {workflow, {.path = "a.png", .pixels = deferredPixels({pixels, 1}, 3, nullptr), .values = values}};
}

/// The first output, or the failure.
std::string resultOf(const Workflow& workflow, const WorkItem& item) {
    if (item.failure) return item.failure->message;
    std::string text;
    JsonWriter writer(text);
    writeOutput(writer, workflow, workflow.outputs.at(0), item);
    return show(parseJson(text));
}

std::string run(const Workflow& workflow, WorkItem item, StreamState& state) {
    Executor executor(workflow, {});
    executor.runIndependentSteps(std::vector{&item});
    executor.runOrderedSteps(item, state);
    return resultOf(workflow, item);
}

std::string run(const std::string& steps, const std::string& output, int pixels) {
    const Workflow workflow = compileToy(steps, output);
    StreamState state;
    return run(workflow, itemOfWidth(workflow, pixels), state);
}

std::string gate(const std::string& name, const std::string& value, int limit, const std::string& target) {
    return ", {'type': 'above@v1', 'name': '" + name + "', 'value': '$steps." + value +
           ".value', 'limit': " + std::to_string(limit) + ", 'next_steps': ['$steps." + target + "']}";
}

}  // namespace

class ExecutorTest : public QObject {
    Q_OBJECT
private slots:
    void levelsNestInPathOrder() {
        const std::string twice =
            countSteps + ", {'type': 'count@v1', 'name': 'm', 'value': '$steps.n.value'}";
        QCOMPARE(run(twice, "$steps.m.value", 3), "[[],[0],[0,1]]");
        QCOMPARE(run(twice, "$steps.n.*", 2), "[{'value':0},{'value':1}]");
        QCOMPARE(run(twice, "$steps.m.value", 0), "[[]]");
        QCOMPARE(run(twice, "$inputs.image", 1), "'<deducted_image>'");
    }

    void branchesWithoutValuesAtTheEndAreDropped() {
        const std::string steps =
            countSteps + ", {'type': 'count@v1', 'name': 'm', 'value': '$steps.n.value'}";
        QCOMPARE(run(steps + gate("closed", "n", 9, "m"), "$steps.m.value", 3), "[[]]");
    }

    void fanningOutIsBounded() {
        VERIFY_CONTAINS(run(countSteps + ", {'type': 'count@v1', 'name': 'm', 'value': '$steps.n.value'}",
                            "$steps.w.value", 1500),
                        "more than 1000000 parts");
    }

    void aClosedGateEmptiesTheDataOfAMergingStep() {
        const std::string steps = countSteps +
                                  ", {'type': 'gather@v1', 'name': 'all', 'children': '$steps.n.value'},"
                                  "{'type': 'any_of@v1', 'name': 'any', 'data': ['$steps.w.value', 7]}" +
                                  gate("g", "w", 2, "all") + gate("h", "w", 2, "any");
        QCOMPARE(run(steps, "$steps.all.value", 2), "[]");
        QCOMPARE(run(steps, "$steps.any.value", 2), "[null,7]");
        QCOMPARE(run(steps, "$steps.any.value", 3), "[3,7]");
    }

    void scalarsRepeatOverAnyLevel() {
        const std::string steps =
            countSteps +
            ", {'type': 'add@v1', 'name': 'ten', 'a': 10},"
            "{'type': 'add@v1', 'name': 's', 'c': [100, '$steps.ten.value', '$steps.n.value']}";
        QCOMPARE(run(steps, "$steps.s.value", 2), "[110,111]");
    }

    void nullsSkipLaterStepsAndLeaveGatheredLists() {
        const std::string steps = countSteps +
                                  ", {'type': 'add@v1', 'name': 'less', 'a': '$steps.n.value', 'b': -2},"
                                  "{'type': 'add@v1', 'name': 'more', 'a': '$steps.less.value', 'b': 5},"
                                  "{'type': 'gather@v1', 'name': 'all', 'children': '$steps.more.value'},"
                                  "{'type': 'any_of@v1', 'name': 'any', 'data': ['$steps.more.value', 7]}";
        QCOMPARE(run(steps, "$steps.more.value", 3), "[null,null,5]");
        QCOMPARE(run(steps, "$steps.any.value", 3), "[[null,7],[null,7],[5,7]]");
        QCOMPARE(run(steps, "$steps.all.value", 4), "[5,6]");
        QCOMPARE(run(steps, "$steps.all.value", 2), "[]");
        QCOMPARE(run(steps, "$steps.all.value", 0), "null");
    }

    void gatesCoverTheirDescendantsAndAllMustOpen() {
        const std::string steps = countSteps + ", {'type': 'add@v1', 'name': 's', 'a': '$steps.n.value'}" +
                                  gate("wide", "w", 2, "s") + gate("late", "n", 0, "s");
        QCOMPARE(run(steps, "$steps.s.value", 3), "[null,1,2]");
        QCOMPARE(run(steps, "$steps.s.value", 2), "[null,null]");
    }

    void aSkippedGateIsClosed() {
        const std::string steps = widthStep + ", {'type': 'add@v1', 'name': 's', 'a': 1}" +
                                  gate("inner", "w", 0, "s") + gate("outer", "w", 5, "inner");
        QCOMPARE(run(steps, "$steps.s.*", 6), "{'value':1}");
        QCOMPARE(run(steps, "$steps.s.*", 5), "{'value':null}");
    }

    void aScalarStepTakesItsGatesLevel() {
        QCOMPARE(run(countSteps + ", {'type': 'add@v1', 'name': 's', 'a': 9}" + gate("g", "n", 1, "s"),
                     "$steps.s.value", 3),
                 "[null,null,9]");
    }

    void aGateOnChildrenFiltersWhatIsGathered() {
        const std::string steps = countSteps +
                                  ", {'type': 'gather@v1', 'name': 's', 'children': '$steps.n.value'}" +
                                  gate("g", "n", 1, "s");
        QCOMPARE(run(steps, "$steps.s.value", 4), "[2,3]");
    }

    void aBatchRunsAtOnceAndAFailureStaysWithItsItem() {
        const Workflow workflow = compileToy(
            "{'type': 'scale@v1', 'name': 's', 'image': '$inputs.image', 'factor': 2}", "$steps.s.value");
        WorkItem first = itemOfWidth(workflow, 1), unlucky = itemOfWidth(workflow, 13),
                 last = itemOfWidth(workflow, 3);
        Executor(workflow, {}).runIndependentSteps(std::vector{&first, &unlucky, &last});
        QCOMPARE(first.notes.at(0), "Step 's': batch of 3");
        QCOMPARE(resultOf(workflow, first), "2");
        QCOMPARE(resultOf(workflow, unlucky), "Step 's': thirteen is unlucky.");
        QCOMPARE(resultOf(workflow, last), "6");
    }

    void aBatchMayBeRunAgain() {
        const Workflow workflow = compileToy(countSteps, "$steps.n.value");
        WorkItem item = itemOfWidth(workflow, 2);
        for (int attempt = 0; attempt < 2; ++attempt)
            Executor(workflow, {}).runIndependentSteps(std::vector{&item});
        QCOMPARE(resultOf(workflow, item), "[0,1]");
    }

    void stopRequestsUnwind() {
        const Workflow workflow = compileToy(widthStep);
        WorkItem item = itemOfWidth(workflow, 2);
        const std::stop_source source;
        source.request_stop();
        QVERIFY_THROWS_EXCEPTION(
            Stopped, Executor(workflow, {}, source.get_token()).runIndependentSteps(std::vector{&item}));
    }

    void stateContinuesFromItsCheckpoint() {
        const Workflow workflow = compileToy(
            widthStep + ", {'type': 'total@v1', 'name': 's', 'value': '$steps.w.value'}", "$steps.s.value");
        StreamState state;
        QCOMPARE(run(workflow, itemOfWidth(workflow, 2), state), "2");
        const std::string saved = state.save();
        QCOMPARE(run(workflow, itemOfWidth(workflow, 3), state), "5");
        StreamState restored(workflow, saved);
        QCOMPARE(run(workflow, itemOfWidth(workflow, 4), restored), "6");
        QVERIFY_THROWS_EXCEPTION(InputError, StreamState(workflow, saved.substr(0, saved.size() - 1)));
        QVERIFY_THROWS_EXCEPTION(InputError, StreamState(compileToy(widthStep), saved));
    }

    void itemsBringTheirOwnValues() {
        const Workflow workflow = compileToy(
            "{'type': 'add@v1', 'name': 's', 'a': '$inputs.list', 'b': '$inputs.extra'}", "$steps.s.value",
            "{'type': 'WorkflowBatchInput', 'name': 'list', 'dimensionality': 2}, {'type': "
            "'WorkflowParameter', 'name': 'extra'}",
            {.perItemInputs = {"list", "extra"}});
        const auto runWith = [&](const std::string& values) {
            StreamState state;
            return run(workflow, itemOfWidth(workflow, 1, json(values).asObject()), state);
        };
        QCOMPARE(runWith("{'list': [1, 2], 'extra': 10}"), "[11,12]");
        VERIFY_CONTAINS(runWith("{'list': [1]}"), "Input 'extra': this image has no value");
        VERIFY_CONTAINS(runWith("{'list': [1], 'extra': 'x'}"),
                        "Step 's', field 'b': expected a whole number");
    }
};

FRAMEMILL_TEST(ExecutorTest)
#include "executor_test.moc"
