#include <array>

#include "engine/blocks/blocks.h"
#include "engine/vision/pixels.h"
#include "engine/workflow/compiler.h"
#include "engine/workflow/executor.h"
#include "engine/workflow/outputs.h"
#include "tests/support/block_runner.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::blocks;

namespace {

std::string definition(const std::string& steps, const std::string& selector,
                       const std::string& inputs = "") {
    return "{'version': '1.0', 'inputs': [{'type': 'WorkflowImage', 'name': 'image'}" + inputs +
           "], 'steps': [" + steps + "], 'outputs': [{'type': 'JsonField', 'name': 'out', 'selector': '" +
           selector + "'}]}";
}

/// The output for images of these widths, which run as one batch; or why there is none.
std::string run(const std::string& steps, const std::string& selector,
                const std::vector<int>& widths = {10}) try {
    const Workflow workflow = compileWorkflow(json(definition(steps, selector)), builtInBlocks(), {});
    std::deque<WorkItem> items;
    std::vector<WorkItem*> batch;
    batch.reserve(widths.size());
    for (const int width : widths)
        batch.push_back(
            &items.emplace_back(workflow, ItemInput{.pixels = deferredPixels({width, 4}, 3, nullptr)}));
    Executor(workflow, {}).runIndependentSteps(batch);
    std::string text;
    JsonWriter writer(text);
    writer.beginArray();
    for (const WorkItem& item : items) {
        if (item.failure) return "Failed. " + item.failure->message;
        writeOutput(writer, workflow, workflow.outputs.at(0), item);
    }
    writer.endArray();
    return show(parseJson(text));
} catch (const DefinitionError& error) {
    return error.what();
}

/// The output for each frame of a video, with the state saved and restored in between; or why it ends.
std::string runFrames(const std::string& steps, const std::string& selector, const std::vector<int>& widths,
                      bool isVideo = true) {
    const Workflow workflow = compileWorkflow(json(definition(steps, selector)), builtInBlocks(), {});
    Executor executor(workflow, {});
    std::string saved = StreamState().save(), text;
    JsonWriter writer(text);
    writer.beginArray();
    for (int frame = 0; frame < std::ssize(widths); ++frame) {
        const VideoMetadata video{.identifier = "video", .frameNumber = frame + 1, .fromVideoFile = true};
        WorkItem item(workflow, {.pixels = deferredPixels({widths[frame], 4}, 3, nullptr),
                                 .video = isVideo ? video : VideoMetadata()});
        StreamState state(workflow, saved);
        executor.runIndependentSteps(std::array{&item});
        executor.runOrderedSteps(item, state);
        if (item.failure) return "Failed. " + item.failure->message;
        writeOutput(writer, workflow, workflow.outputs.at(0), item);
        saved = state.save();
    }
    writer.endArray();
    return show(parseJson(text));
}

std::string cacheGet(const std::string& key, const std::string& image = "$inputs.image") {
    return "{'type': 'roboflow_core/cache_get@v1', 'name': 'get', 'image': '" + image + "', 'key': '" + key +
           "'}";
}

std::string cacheSet(const std::string& value, const std::string& image = "$inputs.image") {
    return "{'type': 'roboflow_core/cache_set@v1', 'name': 'set', 'key': 'k', 'image': '" + image +
           "', 'value': '" + value + "'}";
}

std::string widthOf(const std::string& name, const std::string& image) {
    return "{'type': 'PropertyDefinition', 'name': '" + name + "', 'data': '" + image +
           "', 'operations': [{'type': 'ExtractImageProperty', 'property_name': 'width'}]}";
}

/// An image of width 10 gives slices of 4, 4 and 2.
const std::string sliceWidths =
    "{'type': 'roboflow_core/image_slicer@v1', 'name': 's', 'image': '$inputs.image', 'slice_width': 4}," +
    widthOf("w", "$steps.s.slices");

const std::string isAbove3 =
    "{'type': 'StatementGroup', 'statements': [{'type': 'BinaryStatement', 'comparator': {'type': '(Number) "
    ">'},"
    "'left_operand': {'type': 'DynamicOperand', 'operand_name': 'n'},"
    "'right_operand': {'type': 'StaticOperand', 'value': 3}}]}";

std::string inner(const std::string& name, const std::string& workflow,
                  const std::string& bindings = "{'image': '$inputs.image'}") {
    return "{'type': 'roboflow_core/inner_workflow@v1', 'name': '" + name +
           "', 'workflow_definition': " + workflow + ", 'parameter_bindings': " + bindings + "}";
}

const std::string measuring = definition(widthOf("w", "$inputs.image"), "$steps.w.output");

Image frame(int number) {
    return asFrame(blankImage({1, 1}), number, 10);
}

/// For each frame from 1 on, whether the gate is open.
template <class DataOfFrame>
std::string openings(BlockRunner gate, int frames, DataOfFrame data) {
    std::string pattern;
    for (int number = 1; number <= frames; ++number)
        pattern += gate.run(data(number)).asList().empty() ? '.' : 'x';
    return pattern;
}

}  // namespace

class FlowTest : public QObject {
    Q_OBJECT
private slots:
    void branchesRejoinAndCollapse() {
        const std::string steps =
            sliceWidths + "," + widthOf("wide", "$steps.s.slices") +
            ", {'type': 'ContinueIf', 'name': 'if', 'evaluation_parameters': {'n': '$steps.w.output'},"
            "'next_steps': ['$steps.wide'], 'condition_statement': " +
            isAbove3 +
            "},"
            "{'type': 'FirstNonEmptyOrDefault', 'name': 'any', 'data': ['$steps.wide.output'], 'default': "
            "'$0'},"
            "{'type': 'DimensionCollapse', 'name': 'all', 'data': '$steps.wide.output'}";
        QCOMPARE(run(steps, "$steps.any.output"), "[[4,4,'$0']]");
        QCOMPARE(run(steps, "$steps.all.output", {10, 2}), "[[4,4],[]]");
    }

    void expressionsTakeTheFirstCaseThatHolds() {
        BlockRunner expression("expression@v1",
                               "{'data_operations': {'n': [{'type': 'SequenceLength'}]}, 'switch': {'type': "
                               "'CasesDefinition', 'cases': ["
                               "{'condition': " +
                                   isAbove3 +
                                   ", 'result': {'type': 'DynamicCaseResult', 'parameter_name': 'n',"
                                   "'operations': [{'type': 'Multiply', 'other': 10}]}},"
                                   "{'condition': " +
                                   isAbove3 +
                                   ", 'result': {'type': 'StaticCaseResult', 'value': 'second'}}],"
                                   "'default': {'type': 'StaticCaseResult', 'value': 'few'}}}");
        QCOMPARE(show(expression.run({{"data", json("{'n': 'abcd'}")}}, "output")), "40");
        QCOMPARE(show(expression.run({{"data", json("{'n': 'abc'}")}}, "output")), "'few'");
        VERIFY_CONTAINS(messageOf<StepError>([&] { expression.run({{"data", json("{'N': 1}")}}); }),
                        "no parameter 'n'. Did you mean 'N'?");
    }

    void filtersMustEndInDetections() {
        BlockRunner counting("detections_filter@v1", "{'operations': [{'type': 'SequenceLength'}]}");
        VERIFY_CONTAINS(messageOf<StepError>([&] { counting.run({{"predictions", Detections()}}); }),
                        "must end in detections, but gave the number 0");
    }

    void stopDelayKeepsTheGateOpenInMediaTime() {
        BlockRunner gate(
            "continue_if@v1",
            "{'next_steps': ['$steps.a'], 'stop_delay': 0.2, 'condition_statement': " + isAbove3 + "}");
        const auto data = [](int number) {
            return Value::Object{{"evaluation_parameters", Value::Object{{"n", number == 2 ? 4 : 0}}}};
        };
        std::string pattern;
        for (int number = 1; number <= 6; ++number)
            pattern += gate.run(data(number), frame(number)).asList().empty() ? '.' : 'x';
        QCOMPARE(pattern, ".xxx..");
    }

    void rateLimiterOpensOnceACooldownHasPassed() {
        for (const char* field : {"depends_on", "video_reference_image"})
            QCOMPARE(openings(BlockRunner("rate_limiter@v1",
                                          "{'next_steps': ['$steps.a'], 'cooldown_seconds': 0.3}"),
                              8, [&](int number) { return Value::Object{{field, frame(number)}}; }),
                     "x..x..x.");
    }

    void deltaFilterOpensOnChanges() {
        const Value values = json("[null, 1, 1.0, [1], [1], 1]");
        QCOMPARE(openings(BlockRunner("delta_filter@v1", "{'next_steps': ['$steps.a']}"), 6,
                          [&](int number) {
                              return Value::Object{{"image", frame(number)},
                                                   {"value", values.asList()[number - 1]}};
                          }),
                 ".x.x.x");
    }

    void switchCaseMatchesPythonsText() {
        BlockRunner gate(
            "switch_case@v1",
            "{'cases': {'true': '$steps.a', '1.0': '$steps.b'}, 'default_next_steps': ['$steps.c']}");
        QCOMPARE(show(gate.run({{"value", 1.0}})), "['b']");
        QCOMPARE(show(gate.run({{"value", 1}})), "['c']");
        QCOMPARE(show(gate.run({{"value", true}})), "['c']");
        QCOMPARE(show(gate.run({{"value", true}, {"case_insensitive", true}})), "['a']");
        VERIFY_CONTAINS(
            messageOf<StepError>([&] {
                gate.run({{"case_insensitive", true}, {"cases", json("{'É': '$steps.a', 'é': '$steps.b'}")}});
            }),
            "only in capitals");
    }

    // The values are those of Roboflow's inference 1.5.0.
    void aggregatorOutputsAtTheEndOfEachInterval() {
        BlockRunner aggregator("data_aggregator@v1",
                               "{'interval': 3, 'interval_unit': 'runs', 'aggregation_mode': {"
                               "'n': ['sum', 'avg', 'min', 'max', 'values_difference'], 't': ['count'],"
                               "'l': ['distinct', 'count_distinct', 'values_counts']}}");
        const auto add = [&](const char* data) { return aggregator.run({{"data", json(data)}}); };
        for (int round = 0; round < 2; ++round) {
            QVERIFY(add("{'n': 1, 't': 'ab', 'l': [1, 2]}").find("n_sum")->isNull());
            QVERIFY(add("{'n': 4, 't': 'c', 'l': [2]}").find("l_distinct")->isNull());
            QCOMPARE(show(add("{'n': 1, 't': 'ab', 'l': []}")),
                     "{'n_sum':6,'n_avg':2.0,'n_min':1,'n_max':4,'n_values_difference':3,'t_count':5,"
                     "'l_distinct':[1,2],'l_count_distinct':2,'l_values_counts':{'1':1,'2':2}}");
        }
    }

    void aggregatorCountsMediaTime() {
        BlockRunner aggregator("data_aggregator@v1", "{'interval': 0.2, 'aggregation_mode': {'n': ['sum']}}");
        Value::List sums;
        for (int number = 1; number <= 6; ++number)
            sums.push_back(
                *aggregator.run({{"data", Value::Object{{"n", number}}}}, frame(number)).find("n_sum"));
        QCOMPARE(show(sums), "[null,null,6,null,9,null]");
    }

    void csvGivesAnImagesRowsToItsLastSlice() {
        const std::string csv =
            sliceWidths + ", {'type': 'roboflow_core/csv_formatter@v1', 'name': 'c', 'columns_data': ";
        const std::string end = ",1970-01-01T00:00:00+00:00\\n";
        QCOMPARE(run(csv + "{'w': '$steps.w.output'}}", "$steps.c.csv_content", {5, 3}),
                 "[[null,'w,timestamp\\n4" + end + "1" + end + "'],['w,timestamp\\n3" + end + "']]");
        VERIFY_CONTAINS(run(csv + "{'timestamp': '$steps.w.output'}}", "$steps.c.csv_content"),
                        "cannot run:\n  Step 'c', field 'columns_data'");
    }

    void innerWorkflowsRunOnTheirBindings() {
        QCOMPARE(
            run(sliceWidths + "," + inner("i", measuring, "{'image': '$steps.s.slices'}"), "$steps.i.out"),
            "[[4,4,2]]");
        const std::string passing =
            definition("", "$inputs.p", ", {'type': 'WorkflowParameter', 'name': 'p', 'default_value': 7}");
        QCOMPARE(run(inner("i", passing), "$steps.i.out"), "[7]");
        QCOMPARE(run(inner("i", passing, "{'image': '$inputs.image', 'p': '$steps.j.out'}") + "," +
                         inner("j", measuring),
                     "$steps.i.out"),
                 "[10]");
    }

    void innerStepsGetFreeNames() {
        const std::string steps =
            "{'type': 'FirstNonEmptyOrDefault', 'name': 'i__w', 'data': [1]}," + inner("i", measuring);
        QCOMPARE(run(steps, "$steps.i__w.output"), "[1]");
        QCOMPARE(run(steps, "$steps.i__w__2.output"), "[10]");
    }

    void gatesControlAWholeInnerWorkflow() {
        const std::string two = definition(
            widthOf("a", "$inputs.image") + "," + widthOf("b", "$inputs.image"), "$steps.b.output");
        QCOMPARE(run(widthOf("w", "$inputs.image") + "," + inner("i", two) +
                         ", {'type': 'ContinueIf', 'name': 'if', 'evaluation_parameters': {'n': "
                         "'$steps.w.output'},"
                         "'next_steps': ['$steps.i'], 'condition_statement': " +
                         isAbove3 + "}",
                     "$steps.i.out", {3, 4}),
                 "[null,4]");
    }

    void faultyInnerWorkflowsAreRefused() {
        VERIFY_CONTAINS(run(inner("i", measuring, "{}"), "$steps.i.out"), "'image' has no default");
        VERIFY_CONTAINS(run(inner("i", measuring, "{'image': '$inputs.image', 'imag': 1}"), "$steps.i.out"),
                        "no inner input 'imag'");
        VERIFY_CONTAINS(run(inner("i", measuring), "$steps.i.ou"), "Did you mean 'out'?");
        VERIFY_CONTAINS(run(inner("i", "null, 'workflow_id': 'x'"), "$steps.i.out"),
                        "no saved Workflow has the id 'x'");
        VERIFY_CONTAINS(run(inner("i", "{'steps': [1]}"), "$steps.i.out"),
                        "Step 'i', field 'workflow_definition'");
        VERIFY_CONTAINS(
            run(sliceWidths + "," + inner("i", definition("", "$steps.w.output")), "$steps.i.out"),
            "none of its own inputs or steps");
    }

    void anInnerWorkflowIsNeverSentAway() {
        const auto inMode = [](const std::string& mode) {
            return run(inner("i", measuring + ", 'execution_mode': '" + mode + "'"), "$steps.i.out");
        };
        QCOMPARE(inMode("embedded"), "[10]");
        VERIFY_CONTAINS(inMode("remote_dispatch"), "over the network");
        VERIFY_CONTAINS(inMode("remote"), "expected 'embedded'");
        VERIFY_CONTAINS(run(inner("i", measuring + ", 'workflow_id': 'x'"), "$steps.i.out"),
                        "Keep one of the two");
    }

    void innerWorkflowsAreLimited() {
        std::string nested = inner("i", measuring);
        for (int depth = 1; depth < 4; ++depth) nested = inner("i", definition(nested, "$steps.i.out"));
        QCOMPARE(run(nested, "$steps.i.out"), "[10]");
        VERIFY_CONTAINS(run(inner("i", definition(nested, "$steps.i.out")), "$steps.i.out"),
                        "more than 4 deep");
        std::string many = inner("i", measuring);
        for (int count = 1; count < 32; ++count) many += "," + inner("i" + std::to_string(count), measuring);
        QCOMPARE(run(many, "$steps.i31.out"), "[10]");
        VERIFY_CONTAINS(run(many + "," + inner("last", measuring), "$steps.i.out"), "more than 32");
    }

    void aShallowerCacheGetSeesTheFrameBefore() {
        const std::string setting = widthOf("w", "$inputs.image") + "," + cacheSet("$steps.w.output");
        QCOMPARE(runFrames(setting + "," + cacheGet("k"), "$steps.get.output", {3, 4, 5}), "[false,3,4]");
        QCOMPARE(runFrames(setting + "," + cacheGet("K"), "$steps.get.output", {3, 4}), "[false,false]");
        QCOMPARE(runFrames(setting, "$steps.set.output", {3, 4}), "[3,4]");
    }

    void aDeeperCacheGetSeesThisImage() {
        const std::string steps =
            cacheGet("k", "$steps.b.image") +
            ", {'type': 'roboflow_core/image_blur@v1', 'name': 'a', 'image': '$inputs.image'}"
            ", {'type': 'roboflow_core/image_blur@v1', 'name': 'b', 'image': '$steps.a.image'}," +
            widthOf("w", "$inputs.image") + "," + cacheSet("$steps.w.output");
        for (const bool isVideo : {true, false})
            QCOMPARE(runFrames(steps, "$steps.get.output", {3, 4}, isVideo), "[3,4]");
    }

    void aValueThatIsFedBackCannotGrowForEver() {
        const std::string steps =
            cacheGet("k") + "," + cacheSet("$steps.b.output") +
            ", {'type': 'Buffer', 'name': 'b', 'data': '$steps.get.output', 'length': 1}";
        QCOMPARE(runFrames(steps, "$steps.set.output", {1, 1}), "[[false],[[false]]]");
        VERIFY_CONTAINS(runFrames(steps, "$steps.set.output", std::vector(200, 1)), "192 levels deep");
    }

    void chainedCsvFormattersAreLimited() {
        std::string steps = widthOf("s0", "$inputs.image");
        for (int i = 1; i <= 40; ++i)
            steps += ", {'type': 'roboflow_core/csv_formatter@v1', 'name': 's" + show(i) +
                     "', 'columns_data': {'a': '$steps.s" + show(i - 1) +
                     (i == 1 ? ".output'}}" : ".csv_content'}}");
        VERIFY_CONTAINS(run(steps, "$steps.s40.csv_content"), "longer than 16 MB");
    }

    void onlyASelectorNamesOtherLabelText() {
        VERIFY_CONTAINS(
            run("{'type': 'LabelVisualization', 'name': 'a', 'image': '$inputs.image', 'text': 'Clas'}",
                "$steps.a.image"),
            "Did you mean 'Class'?");
    }

    void blocksThatDoNotRunSayWhy() {
        VERIFY_CONTAINS(run("{'type': 'LMM', 'name': 'a'}", "$steps.a.x"), "retired it");
        VERIFY_CONTAINS(run("{'type': 'roboflow_core/florence_2@v2', 'name': 'a'}", "$steps.a.x"),
                        "ONNX file");
        VERIFY_CONTAINS(
            run("{'type': 'roboflow_core/webhook_sink@v1', 'name': 'a', 'url': 'http://127.0.0.1',"
                "'method': 'PUT', 'json_payload': {'i': '$inputs.image'}}",
                "$steps.a.message"),
            "cannot run:\n  Step 'a': Webhook Sink uses the network");
    }
};

FRAMEMILL_TEST(FlowTest)
#include "flow_test.moc"
