#include <opencv2/core/mat.hpp>

#include "engine/blocks/blocks.h"
#include "engine/blocks/python/state_analysis.h"
#include "engine/vision/pixels.h"
#include "engine/workflow/compiler.h"
#include "engine/workflow/executor.h"
#include "engine/workflow/json.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::blocks;

namespace {

/// A custom block on a crop whose corner is at (10, 20).
Workflow pythonOnACrop(const std::string& body) {
    const std::string definition =
        R"({"version": "1.0", "inputs": [{"type": "WorkflowImage", "name": "image"}],
        "outputs": [], "steps": [
            {"type": "roboflow_core/absolute_static_crop@v1", "name": "crop", "images": "$inputs.image",
             "x_center": 30, "y_center": 40, "width": 40, "height": 40},
            {"type": "Mine", "name": "mine", "image": "$steps.crop.crops"}],
        "dynamic_blocks_definitions": [{
            "manifest": {"block_type": "Mine", "outputs": {"out": {}},
                         "inputs": {"image": {"selector_types": ["step_output_image"]}}},
            "code": {"run_function_code": )" +
        quotedJson("def run(self, image):\n    return {'out': " + body + "}") + "}}]}";
    return compileWorkflow(parseJson(definition), builtInBlocks(), {.services = {.allowPython = true}});
}

struct PythonOutcome {
    Value value;
    std::string failure;
    bool hasReadPixels = false;
};

PythonOutcome outcomeOfPython(const std::string& body, const Services& services = {.allowPython = true}) {
    const auto hasRead = std::make_shared<bool>(false);
    const Workflow workflow = pythonOnACrop(body);
    WorkItem item(workflow, {.pixels = deferredPixels({100, 80}, 3, [hasRead] {
                                 *hasRead = true;
                                 return cv::Mat(80, 100, CV_8UC3, cv::Scalar(1, 2, 3));
                             })});
    WorkItem* const only = &item;
    Executor(workflow, services).runIndependentSteps({&only, 1});
    return {item.columns.back().at(0), item.failure ? item.failure->message : "", *hasRead};
}

}  // namespace

class PythonTest : public QObject {
    Q_OBJECT
private slots:
    void stateIsAssumedWhereverItMayBe_data() {
        QTest::addColumn<QString>("code");
        QTest::addColumn<bool>("keepsState");
        const QString run = "def run(self, x):\n    return {'y': x}\n";
        QTest::newRow("plain") << run << false;
        QTest::newRow("imports, constants and helpers") << "import re\nLIMIT = 0.5  # a share\nRED = (0, 0, "
                                                           "255)\ndef half(x, by=2):\n    return x / by\n" +
                                                               run
                                                        << false;
        QTest::newRow("signature on several lines")
            << "def run(\n    self,\n    x: Batch[int],\n) -> BlockResult:\n    pass" << false;
        QTest::newRow("context") << "def run(self):\n    return self.get_workflow_context()" << false;
        QTest::newRow("attribute") << "def run(self):\n    self.count = 1" << true;
        QTest::newRow("self by another name") << "def run(me):\n    me.count = 1" << true;
        QTest::newRow("module's list") << "seen = []\n" + run << true;
        QTest::newRow("module's object") << "tracker = sv.ByteTrack()\n" + run << true;
        QTest::newRow("after an import") << "import re; seen = []\n" + run << true;
        QTest::newRow("global") << "N = 0\ndef run(self):\n    global N\n    N += 1" << true;
        QTest::newRow("globals") << "def run(self):\n    globals['n'] = 1" << true;
        QTest::newRow("default") << "def run(self, x,\n        seen=set()):\n    seen.add(x)" << true;
        QTest::newRow("function's attribute") << "def run(self):\n    run.count = 1" << true;
        QTest::newRow("later function's attribute")
            << "def run(self):\n    np.abs(tally .count)\ndef tally():\n    pass" << true;
        QTest::newRow("class") << "class Memory:\n    seen = []\n" + run << true;
        const auto inRun = [](const char* name, const char* body, bool keepsState) {
            QTest::newRow(name) << QString("import numpy as numbers\ndef run(self, found):\n    ") + body
                                << keepsState;
        };
        QTest::newRow("own module") << "import re, tally\n" + run << true;
        QTest::newRow("from an own module") << "from tally import (\n    add,\n)\n" + run << true;
        QTest::newRow("named like a library") << "import mathematics\n" + run << true;
        QTest::newRow("from libraries")
            << "from shapely.geometry import (\n    Point,\n)\nimport re, scipy.signal as s  # ok\n" + run
            << false;
        inRun("import in a function", "import tally\n", true);
        inRun("import after a colon", "if found: import tally\n", true);
        inRun("import by a call", "__import__('tally').add()\n", true);
        inRun("library's attribute", "np.count = 1\n", true);
        inRun("library's attribute, added to", "numbers.count += 1\n", true);
        inRun("library's item", "numbers.typecodes[str(1)] = 1\n", true);
        inRun("library by another name", "m = np\n    a, m.count = 1, 2\n", true);
        inRun("library's setting", "cv2.setRNGSeed(1)\n", true);
        inRun("file", "return np.load('last.npy')\n", true);
        inRun("fields of detections",
              "found.xyxy[:, [0, 2]] += np.pi\n    found.class_id = np.zeros(found.size, dtype=int)\n"
              "    if found.area == 1 or np.pi >= 3: found['a'] = sv.Color(found.r, g=1)\n",
              false);
    }
    void stateIsAssumedWhereverItMayBe() {
        QFETCH(QString, code);
        QFETCH(bool, keepsState);
        QCOMPARE(mayKeepState(code.toStdString(), "run"), keepsState);
    }

    void pixelsAreFetchedOnlyIfTheyAreRead() {
        const PythonOutcome unread =
            outcomeOfPython("[image.parent_metadata.origin_coordinates.left_top_y, image]");
        QCOMPARE(unread.failure, "");
        QCOMPARE(unread.value.asList().at(0).asInteger(), 20);
        QCOMPARE(unread.value.asList().at(1).asImage().size().width, 40);
        QVERIFY(!unread.hasReadPixels);

        const PythonOutcome read = outcomeOfPython("image.numpy_image.sum(axis=(0, 1))");
        QCOMPARE(toJson(read.value), "[1600,3200,4800]");
        QVERIFY(read.hasReadPixels);
    }

    void whatComesBackKnowsItsWayToTheInput() {
        const auto cornerOf = [](const Transform& transform) {
            const PointF corner = transform.map(PointF{0, 0});
            return transform.isKnown() ? toJson(Value::List{corner.x, corner.y}) : "unknown";
        };
        const auto ofImage = [&](const std::string& body) {
            return cornerOf(outcomeOfPython(body).value.asImage().toInput());
        };
        QCOMPARE(ofImage("WorkflowImageData.copy_and_replace(image, numpy_image=255 - image.numpy_image)"),
                 "[10.0,20.0]");
        QCOMPARE(ofImage("WorkflowImageData.create_crop(image, 'part', image.numpy_image[7:, 5:], 5, 7)"),
                 "[15.0,27.0]");
        QCOMPARE(ofImage("WorkflowImageData.copy_and_replace(image, numpy_image=image.numpy_image[::2])"),
                 "unknown");
        const Value rows = outcomeOfPython("sv.Detections(np.array([[1, 2, 3, 4]]))").value;
        QCOMPARE(cornerOf(rows.asDetections().at(0).toInput()), "[10.0,20.0]");
    }

    void anExecutorWithoutConsentRunsNothing() {
        VERIFY_CONTAINS(outcomeOfPython("1", {}).failure, "--allow-python");
    }
};

FRAMEMILL_TEST(PythonTest)
#include "python_test.moc"
