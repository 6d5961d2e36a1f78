#include "tests/support/block_runner.h"
#include "tests/support/test.h"
#include "tests/workflow/toy_blocks.h"

using namespace framemill;

namespace {

const std::string width = "{'type': 'width@v1', 'name': 'w', 'image': '$inputs.image'},";
const std::string count = width + "{'type': 'count@v1', 'name': 'n', 'value': '$steps.w.value'},";

std::string refusalOf(const Value& document) {
    return messageOf<DefinitionError>([&] { compileWorkflow(document, toyBlocks(), {}); });
}

std::string bare(const std::string& version = "'1.0'") {
    return "{'version': " + version +
           ", 'inputs': [{'type': 'InferenceImage', 'name': 'i'}], 'steps': [], 'outputs': []}";
}

}  // namespace

class CompilerTest : public QObject {
    Q_OBJECT
private slots:
    void refusalsSayWhereAndWhy_data() {
        QTest::addColumn<std::string>("steps");
        QTest::addColumn<std::string>("message");
        const auto row = [](const char* name, const std::string& steps, const std::string& message) {
            QTest::newRow(name) << steps << message;
        };
        row("unknown block", "{'type': 'widht@v1', 'name': 's'}",
            "Step 's', field 'type': there is no block 'widht@v1'. Did you mean 'width@v1'?");
        row("refused block", "{'type': 'Oracle', 'name': 's'}", "It needs Delphi.");
        row("no name", "{'type': 'add@v1'}", "entry 1 needs a 'name'");
        row("same name", width + "{'type': 'add@v1', 'name': 'w'}", "Step 'w', field 'name': two steps");
        row("missing field", "{'type': 'count@v1', 'name': 's'}", "field 'value': it is required");
        row("wrong type", "{'type': 'count@v1', 'name': 's', 'value': 1.5}",
            "expected a whole number, but got the number 1.5");
        row("out of range", "{'type': 'count@v1', 'name': 's', 'value': -1}", "expected at least 0");
        row("literal image", "{'type': 'width@v1', 'name': 's', 'image': 'a.jpg'}", "expected an image");
        row("unknown input", "{'type': 'width@v1', 'name': 's', 'image': '$inputs.imgae'}",
            "Did you mean 'image'?");
        row("unknown step", width + "{'type': 'add@v1', 'name': 's', 'a': '$steps.W.value'}",
            "$steps.W.value names no step. Did you mean 'w'?");
        row("unknown output", width + "{'type': 'add@v1', 'name': 's', 'c': [1, '$steps.w.valeu']}",
            "Did you mean 'value'?");
        row("wildcard", width + "{'type': 'add@v1', 'name': 's', 'a': '$steps.w.*'}",
            "field 'a': $steps.w.* names none");
        row("whole step", width + "{'type': 'add@v1', 'name': 's', 'a': '$steps.w'}",
            "field 'a': $steps.w names none");
        row("deep selector", "{'type': 'add@v1', 'name': 's', 'a': '$inputs.image.width'}",
            "is not a selector");
        row("no dollar", "{'type': 'count@v1', 'name': 's', 'value': 'steps.w.value'}",
            "Did you mean '$steps.w.value'?");
        row("kinds", "{'type': 'add@v1', 'name': 's', 'a': '$inputs.image'}",
            "it takes number, but $inputs.image gives image");
        row("per-image setting",
            width + "{'type': 'scale@v1', 'name': 's', 'image': '$inputs.image', 'factor': '$steps.w.value'}",
            "field 'factor': it takes one value for all images");
        row("not constant", width + "{'type': 'above@v1', 'name': 's', 'limit': '$steps.w.value'}",
            "must be known before the job");
        row("cycle",
            "{'type': 'add@v1', 'name': 'x', 'a': '$steps.y.value'}, {'type': 'add@v1', 'name': 'y', 'a': "
            "'$steps.x.value'}",
            "'x' needs 'y' needs 'x'");
        row("mixed levels",
            count + "{'type': 'add@v1', 'name': 's', 'a': '$steps.w.value', 'b': '$steps.n.value'}",
            "field 'b': it gets one value for each part that 'n' makes");
        row("mixed lineages",
            count +
                "{'type': 'count@v1', 'name': 'm', 'value': '$steps.w.value'}, {'type': 'add@v1', 'name': "
                "'s', 'a': '$steps.m.value', 'b': '$steps.n.value'}",
            "Step 's', field 'b'");
        row("gathering nothing",
            "{'type': 'add@v1', 'name': 'k'}, {'type': 'gather@v1', 'name': 's', 'children': "
            "'$steps.k.value'}",
            "but gets a single value");
        row("children on the same level",
            width +
                "{'type': 'gather@v1', 'name': 's', 'parent': '$inputs.image', 'children': '$steps.w.value'}",
            "one level below");
        row("gate below its target",
            count +
                "{'type': 'above@v1', 'name': 'g', 'value': '$steps.n.value', 'next_steps': ['$steps.s']}, "
                "{'type': 'add@v1', 'name': 's', 'a': '$steps.w.value'}",
            "Step 's': it works on one value for each image");
        row("target twice",
            width + "{'type': 'above@v1', 'name': 'g', 'next_steps': ['$steps.w', '$steps.w']}",
            "named twice");
        row("unknown target", "{'type': 'above@v1', 'name': 'g', 'next_steps': ['$steps.nobody']}",
            "$steps.nobody names no step");
    }
    void refusalsSayWhereAndWhy() {
        QFETCH(std::string, steps);
        QFETCH(std::string, message);
        VERIFY_CONTAINS(messageOf<DefinitionError>([&] { compileToy(steps); }), message);
    }

    void allProblemsComeAtOnceAndNoneEchoes() {
        const std::string message = messageOf<DefinitionError>([] {
            compileToy(
                "{'type': 'nope', 'name': 'a'}, {'type': 'add@v1', 'name': 'b', 'a': '$steps.a.x', 'b': "
                "'two'},"
                "{'type': 'add@v1', 'name': 'c', 'a': '$steps.b.value'}",
                "$steps.c.vlaue", "{'type': 'WorkflowImage', 'name': 'other'}");
        });
        VERIFY_CONTAINS(message, "has 4 problems");
        for (const char* part :
             {"exactly one image input", "Step 'a'", "Step 'b', field 'b'", "Output 'out'"})
            VERIFY_CONTAINS(message, part);
    }

    void parametersAreCheckedAgainstTheirFields() {
        const auto compile = [](const Value& supplied) {
            return compileToy("{'type': 'count@v1', 'name': 's', 'value': '$inputs.size'}", "",
                              "{'type': 'WorkflowParameter', 'name': 'size', 'default_value': 3}",
                              {.parameters = {{"size", supplied}, {"sise", 1}}});
        };
        VERIFY_CONTAINS(messageOf<DefinitionError>([&] { compile(-2); }),
                        "Step 's', field 'value': expected at least 0, but got the number -2. The value is "
                        "that of $inputs.size");
        VERIFY_CONTAINS(messageOf<DefinitionError>([&] { compile({}); }), "but got null");
        VERIFY_CONTAINS(compile("2").warnings.at(0).text(), "Did you mean 'size'?");
    }

    void misspeltFieldsGetAWarning() {
        const Workflow workflow = compileToy(
            "{'type': 'scale@v1', 'name': 's', 'image': '$inputs.image', 'facter': 2},"
            "{'type': 'OldWidth', 'name': 'w', 'images': '$inputs.image'}");
        QCOMPARE(workflow.warnings.size(), 1U);
        QCOMPARE(
            workflow.warnings[0].text(),
            "Step 's', field 'facter': scale@v1 has no such field, so it is ignored. Did you mean 'factor'?");
    }

    void everyWrapperOpens() {
        const Value stored = Value::Object{{"specification", json(bare())}, {"inputs", json("{}")}};
        const Value reply =
            Value::Object{{"workflow", Value::Object{{"id", "x"}, {"config", toJson(stored)}}}};
        QCOMPARE(refusalOf(stored), "");
        QCOMPARE(refusalOf(reply), "");
        QCOMPARE(refusalOf(Value::Object{{"config", {}}, {"lastVersionConfig", stored}}), "");
        VERIFY_CONTAINS(refusalOf(json("{'config': '{oops'}")), "not valid JSON");
        VERIFY_CONTAINS(refusalOf(json("[1]")), "'steps'");
    }

    void versionsUpToOursPass() {
        for (const char* version : {"'1'", "'1.0.0'", "'1.9'", "'1.17.0'"})
            QCOMPARE(refusalOf(json(bare(version))), "");
        for (const char* version : {"'1.17.1'", "'2.0'", "'0.9'", "'one'", "''", "1.0"})
            VERIFY_CONTAINS(refusalOf(json(bare(version))), "'version'");
    }

    void pythonIsRefusedOnlyWhereUsed() {
        const auto withSteps = [](const std::string& steps) {
            return json(
                "{'version': '1.0', 'inputs': [{'type': 'WorkflowImage', 'name': 'i'}], 'outputs': [], "
                "'steps': [" +
                steps + "], 'dynamic_blocks_definitions': [{'manifest': {'block_type': 'Mine'}}]}");
        };
        QCOMPARE(refusalOf(withSteps("")), "");
        VERIFY_CONTAINS(refusalOf(withSteps("{'type': 'Mine', 'name': 's'}")), "Python block 'Mine'");
    }

    void stepsAreOrderedAndMarked() {
        const Workflow workflow = compileToy(
            "{'type': 'add@v1', 'name': 'late', 'a': '$steps.sum.value'},"
            "{'type': 'total@v1', 'name': 'sum', 'value': '$steps.w.value'}," +
                width + "{'type': 'add@v1', 'name': 'idle'}",
            "$steps.late.value");
        std::string summary;
        for (const Workflow::Step& step : workflow.steps)
            summary += step.name + (step.isOrdered ? "+ordered" : "") + (step.isUsed ? " " : "+unused");
        QCOMPARE(summary, "w sum+ordered late+ordered idle+unused");
    }
};

FRAMEMILL_TEST(CompilerTest)
#include "compiler_test.moc"
