#include <QPlainTextEdit>

#include "engine/base/os/file.h"
#include "engine/blocks/blocks.h"
#include "engine/jobs/example.h"
#include "engine/jobs/saved_workflows.h"
#include "engine/workflow/custom_code.h"
#include "tests/ui/test_window.h"
#include "ui/new_job/new_job_page.h"

using namespace framemill;
using namespace framemill::ui;

namespace {

/// Its module leaves `trace` behind when it is loaded.
std::string workflowThatLeaves(const std::filesystem::path& trace) {
    return R"({"version": "1.0", "inputs": [{"type": "WorkflowImage", "name": "image"}],
        "steps": [{"type": "Mine", "name": "mine", "image": "$inputs.image"}],
        "outputs": [{"type": "JsonField", "name": "out", "selector": "$steps.mine.out"}],
        "dynamic_blocks_definitions": [{
            "manifest": {"block_type": "Mine", "outputs": {"out": {}},
                         "inputs": {"image": {"selector_types": ["input_image"]}}},
            "code": {"run_function_code": "open(')" +
           trace.string() + R"(', 'w').close()\ndef run(self, image):\n    return {'out': 1}"}}]})";
}

}  // namespace

class PythonTest : public QObject {
    Q_OBJECT
private slots:
    void codeRunsOnlyOnceItIsSeenAndAllowed() {
        TestWindow app;
        jobs::JobSettings settings;
        settings.input = jobs::exampleJob().input / "market.jpg";
        settings.definition = workflowThatLeaves(app.path("first"));
        emit app.shell().newJobRequested({.settings = settings});
        const JobDraft& draft = app.window().findChild<NewJobPage*>()->draft();
        app.click("reviewCode");
        QVERIFY(app.dialogs.questions.last().contains("def run(self, image):"));
        WAIT_FOR(draft.isSettled());
        QVERIFY(!app.find("createJob")->isEnabled() && !app.find("trySample")->isEnabled());
        app.review("python-unallowed");

        app.dialogs.answers = {0};
        app.click("reviewCode");
        WAIT_FOR(draft.isSettled() && app.find("createJob")->isEnabled());
        QVERIFY(!pathExists(app.path("first")));

        const std::string other = workflowThatLeaves(app.path("second"));
        emit app.shell().workflowEdited(settings.definition, other);
        QVERIFY(!draft.settings().allowPython);
        app.dialogs.answers = {0};
        app.click("reviewCode");
        app.click("createJob");
        WAIT_FOR(pathExists(app.path("second")));
    }

    void theEditorChangesTheCode() {
        TestWindow app;
        emit app.shell().workflowRequested("Mine", workflowThatLeaves(app.path("trace")), "mine");
        QVERIFY(app.find<QPlainTextEdit>("codePreview")->toPlainText().contains("def run"));
        app.review("python-step");
        app.click("editCode");
        app.find<QPlainTextEdit>("importsCode")->setPlainText("import re");
        auto* code = app.find<QPlainTextEdit>("runCode");
        code->clear();
        QTest::keyClicks(code, "def run(self, image):");
        QTest::keyClick(code, Qt::Key_Return);
        QTest::keyClicks(code, "return {'out': 2}");
        app.click("closeCode");
        app.click("saveWorkflow");
        WAIT_FOR(!jobs::savedWorkflows(app.dataFolder()).empty());
        QCOMPARE(
            codeToAllow(blocks::builtInBlocks(), jobs::savedWorkflows(app.dataFolder()).at(0).definition),
            "# Mine\nimport re\ndef run(self, image):\n    return {'out': 2}\n");
        QVERIFY(!pathExists(app.path("trace")));
    }
};

FRAMEMILL_TEST(PythonTest)
#include "python_test.moc"
