#include "engine/base/errors.h"
#include "engine/models/heads/model_spec.h"
#include "engine/models/model_aliases.h"
#include "tests/models/model_folder.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::models;
using Names = std::vector<std::string>;

namespace {

/// The cells of the three grids of a 64 x 64 input.
constexpr int cells = 84;

ModelFolder::Metadata ultralytics(const std::string& task, ModelFolder::Metadata more = {}) {
    more.insert({{"task", task}, {"imgsz", "[64, 64]"}, {"names", "{0: 'cat', 1: 'dog', 2: 'owl'}"}});
    return more;
}

std::string refusal(ModelFolder& folder, const std::string& id) {
    return messageOf<UnsupportedModel>([&] { folder.store().describe(id); });
}

std::string layoutOf(const std::vector<CannedOutput>& outputs, const ModelFolder::Metadata& metadata = {},
                     const Names& operators = {}) {
    const ModelFolder folder;
    folder.addCanned("m", outputs, metadata, operators);
    try {
        return layoutName(readModelSpec(folder.path("m.onnx"), "m").layout);
    } catch (const UnsupportedModel& error) {
        return error.what();
    }
}

}  // namespace

class ModelStoreTest : public QObject {
    Q_OBJECT
private slots:
    void anAliasAndItsTargetAreOneModel() {
        QCOMPARE(modelNames("yolov8m-640"), (Names{"yolov8m-640", "coco/8"}));
        QCOMPARE(modelNames("coco-dataset-vdnr1/31"),
                 (Names{"coco-dataset-vdnr1/31", "yolo26l-seg-640", "yolov26l-seg-640"}));
        QCOMPARE(modelNames("mine/1"), Names{"mine/1"});

        ModelFolder folder;
        folder.addCanned("yolo11n-640", {{"output0", {1, 7, cells}}}, ultralytics("detect"));
        ModelStore& store = folder.store();
        QCOMPARE(&store.load("coco/25"), &store.load("yolov11n-640"));
    }

    void aGivenFileWinsOverTheFolders() {
        ModelStore store({.folders = {testData("conformance/models")},
                          .files = {{"shapes/1", testData("conformance/models/shapes-cls/1.onnx")},
                                    {"gone", "/no/such.onnx"}}});
        QCOMPARE(store.describe("shapes/1").task, Task::Classification);
        QCOMPARE(store.sourceFiles("shapes/1").back(), testData("conformance/models/shapes-cls/1.json"));
        VERIFY_CONTAINS(messageOf<UnsupportedModel>([&] { store.describe("gone"); }), "/no/such.onnx");
    }

    void aMissingModelSaysWhereItWasSoughtAndHowToSupplyIt() {
        ModelFolder folder;
        folder.write("shapes/1.onnx", "not a model");
        VERIFY_CONTAINS(refusal(folder, "yolov8n-640"),
                        "yolov8n-640.onnx or coco/3.onnx in " + folder.path().string());
        VERIFY_CONTAINS(refusal(folder, "yolov8n-640"), "--model yolov8n-640=");
        VERIFY_CONTAINS(refusal(folder, "shape/1"), "Did you mean 'shapes/1'?");
        VERIFY_CONTAINS(refusal(folder, "shapes/1"), "1.onnx");
        VERIFY_CONTAINS(refusal(folder, "shapes/../shapes/1"), "not a model id");
        VERIFY_CONTAINS(refusal(folder, folder.path("shapes/1")), "not a model id");
    }

    void metadataAreReadAsPythonWroteThem() {
        ModelFolder folder;
        folder.addCanned("m", {{"output0", {1, 8, cells}}},
                         ultralytics("detect", {{"names",
                                                 "{0: \"O'Hare\", 1: 'a \"b\": (c)', 2: '고양이\\xa0', "
                                                 "3: 'it\\'s \\\\ None'}"}}));
        const ModelInfo& info = folder.store().describe("m");
        QCOMPARE(info.classNames, (Names{"O'Hare", "a \"b\": (c)", "고양이\u00a0", "it's \\ None"}));
        QCOMPARE(info.inputSize, (Size{64, 64}));
    }

    void yolo26HasItsOwnThresholdWithEitherHead() {
        ModelFolder folder;
        folder.addCanned("list", {{"output0", {1, 300, 6}}}, ultralytics("detect", {{"end2end", "True"}}));
        folder.addCanned("grid", {{"output0", {1, 7, cells}}},
                         ultralytics("detect", {{"description", "Ultralytics YOLO26n model"}}));
        folder.addCanned("older", {{"output0", {1, 7, cells}}}, ultralytics("detect"));
        QCOMPARE(folder.store().describe("list").defaultConfidence, 0.25);
        QCOMPARE(folder.store().describe("grid").defaultConfidence, 0.25);
        QCOMPARE(folder.store().describe("older").defaultConfidence, 0.4);
    }

    void layoutsAreRecognised() {
        const CannedOutput prototypes{"output1", {1, 32, 16, 16}};
        QCOMPARE(layoutOf({{"output0", {1, 7, cells}}}, ultralytics("detect")), "yolov8");
        QCOMPARE(layoutOf({{"output0", {1, 8, cells}}}, ultralytics("obb")), "yolov8");
        QCOMPARE(layoutOf({prototypes, {"output0", {1, 39, cells}}}), "yolov8");
        QCOMPARE(layoutOf({{"output0", {1, 300, 6}}}, ultralytics("detect", {{"end2end", "True"}})),
                 "end-to-end");
        QCOMPARE(layoutOf({{"output0", {1, 300, 38}}, prototypes},
                          ultralytics("segment", {{"args", "{'half': False, 'nms': True}"}})),
                 "end-to-end");
        QCOMPARE(layoutOf({{"output0", {1, 300, 6}}},
                          ultralytics("detect", {{"description",
                                                  "Ultralytics YOLOv10n model trained on /detr/data.yaml"}})),
                 "yolov10");
        QCOMPARE(layoutOf({{"output0", {1, 300, 6}}}, ultralytics("detect", {{"head", "RTDETRDecoder"}})),
                 "rt-detr-list");
        QCOMPARE(layoutOf({{"output0", {1, 300, 7}}}, ultralytics("detect")), "rt-detr");
        QCOMPARE(layoutOf({{"output0", {1, 3 * cells, 6}}}), "yolov5");
        QCOMPARE(layoutOf({{"output", {1, cells, 6}}}, {}, {"Sigmoid"}), "yolox");
        QCOMPARE(layoutOf({{"output", {1, cells, 6}}}, {}, {"Sigmoid", "Exp"}), "yolox-decoded");
        QCOMPARE(layoutOf({{"labels", {1, 30, 4}}, {"dets", {1, 30, 4}}}), "rf-detr");
        QCOMPARE(layoutOf({{"labels", {1, 30}}, {"boxes", {1, 30, 4}}, {"scores", {1, 30}}}), "d-fine");
        QCOMPARE(layoutOf({{"output", {1, 10}}}), "classifier");
    }

    void whatIsAmbiguousIsAskedFor() {
        VERIFY_CONTAINS(layoutOf({{"output0", {1, 56, cells}}}), "Add \"task\"");
        VERIFY_CONTAINS(layoutOf({{"output0", {1, 300, 6}}}), "Add \"layout\"");
        VERIFY_CONTAINS(
            layoutOf({{"output0", {1, 300, 6}}}, ultralytics("detect", {{"names", "{0: 'a', 1: 'b'}"}})),
            "Add \"layout\"");
        VERIFY_CONTAINS(
            layoutOf({{"output0", {1, 300, 6}}},
                     ultralytics("detect", {{"head", "RTDETRDecoder"}, {"names", "{0: 'a', 1: 'b'}"}})),
            "rt-detr-list");
        VERIFY_CONTAINS(layoutOf({{"logits", {1, 30, 5}}, {"pred_boxes", {1, 30, 4}}}),
                        "Add \"layout\", one of 'detr', 'rf-detr'");
        VERIFY_CONTAINS(layoutOf({{"output0", {1, 16, cells}}}, ultralytics("pose")),
                        "Add \"keypoint_shape\"");
        VERIFY_CONTAINS(layoutOf({{"output0", {1, 9, cells}}}, ultralytics("detect")), "the file names 3");
        VERIFY_CONTAINS(layoutOf({{"output0", {1, 39, cells}}}, ultralytics("segment")), "lacks an output");

        ModelFolder folder;
        folder.addEcho("any-size", {-1, 3, -1, -1}, "'layout': 'classifier'");
        VERIFY_CONTAINS(refusal(folder, "any-size"), "Add \"input_size\"");
        folder.addEcho("five-bands", {1, 5, 8, 8}, "'layout': 'classifier'");
        VERIFY_CONTAINS(refusal(folder, "five-bands"), "[batch, 3, height, width]");
    }

    void badSettingsAreNamed_data() {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<QString>("message");
        QTest::newRow("syntax") << "{\n'layout': }" << "line 2";
        QTest::newRow("no object") << "[]" << "JSON object";
        QTest::newRow("misspelt") << "{'resize_mod': 'stretch'}" << "Did you mean 'resize_mode'?";
        QTest::newRow("choice") << "{'resize_mode': 'squash'}" << "one of 'stretch'";
        QTest::newRow("range") << "{'padding_value': 300}" << "from 0 to 255";
        QTest::newRow("names") << "{'class_names': {'9999999999': 'x'}}" << "class numbers";
        QTest::newRow("zero deviation") << "{'normalization': [[0, 0, 0], [1, 0, 1]]}" << "normalization";
        QTest::newRow("fixed size") << "{'input_size': 128}" << "64 x 64 pixels only";
        QTest::newRow("wrong layout") << "{'layout': 'yolox'}" << "do not fit the layout 'yolox'";
        QTest::newRow("wrong task") << "{'layout': 'rt-detr', 'task': 'pose'}" << "cannot do";
    }
    void badSettingsAreNamed() {
        QFETCH(QString, settings);
        QFETCH(QString, message);
        ModelFolder folder;
        folder.addCanned("m", {{"output0", {1, 7, cells}}}, ultralytics("detect"));
        folder.write("m.json", settings.toStdString());
        VERIFY_CONTAINS(refusal(folder, "m"), message.toStdString());
        VERIFY_CONTAINS(refusal(folder, "m"), "m.json");
    }

    void assumptionsAreNotedOnce() {
        ModelFolder folder;
        folder.addCanned("m", {{"output", {1, 10}}});
        folder.write("m.json", "\xEF\xBB\xBF{'remark': 'mine'}");
        ModelStore& store = folder.store();
        store.describe("m");
        store.load("m");
        VERIFY_CONTAINS(folder.notes, "ImageNet");
        VERIFY_CONTAINS(folder.notes, "does not name its classes");
        VERIFY_CONTAINS(folder.notes, "\"remark\"");
        QCOMPARE(std::ranges::count(folder.notes, '\n'), 3);
    }

    void cocoNamesHaveAShortcut() {
        ModelFolder folder;
        folder.addCanned("m", {{"output", {1, 80}}});
        folder.write("m.json", "{'class_names': 'coco'}");
        QCOMPARE(folder.store().describe("m").className(79), "toothbrush");
        folder.addCanned("m", {{"output", {1, 91}}});
        folder.write("m.json", "{'class_names': 'coco-91'}");
        const ModelInfo& sparse = folder.store().describe("m");
        QCOMPARE(
            (Names{sparse.className(1), sparse.className(18), sparse.className(67), sparse.className(90)}),
            (Names{"person", "dog", "dining table", "toothbrush"}));
    }

    void aRoboflowPackageIsHonoured() {
        ModelFolder folder;
        folder.addCanned("mine/2/weights", {{"dets", {1, 2, 4}, {0.5, 0.5, 1, 1, 0.25, 0.25, 0.5, 0.5}},
                                            {"labels", {1, 2, 3}, {9, -9, -9, -9, -9, 5}}});
        folder.write("mine/2/class_names.txt", "background\r\nbolt\r\nnut\r\n\r\n");
        folder.write(
            "mine/2/inference_config.json",
            "{'network_input': {'resize_mode': 'stretch', 'color_mode': 'bgr', 'scaling_factor': 255},"
            " 'image_pre_processing': {'static-crop': {'enabled': true, 'x_min': 50, 'x_max': 100,"
            " 'y_min': 0, 'y_max': 100}, 'grayscale': {'enabled': false}},"
            " 'class_names_operations': [{'type': 'class_name_removal', 'class_name': 'background'}]}");
        const ModelSpec spec = readModelSpec(folder.path("mine/2/weights.onnx"), "mine/2");
        QVERIFY(!spec.colors.isRgb && spec.colors.mean[0] == 0 && !spec.adjustments.grayscale);
        QCOMPARE(spec.sourceFiles.size(), 3U);

        const Detections found = folder.store().load("mine/2").detect({{blankImage({200, 100})}}, {}, {})[0];
        QCOMPARE(found.size(), 1U);
        QCOMPARE(found[0].className, "nut");
        QCOMPARE(found[0].classId, 1);
        QCOMPARE(found[0].box, (Box{100, 0, 150, 50}));
    }

    void anOlderRoboflowPackageIsHonoured() {
        const ModelFolder folder;
        folder.addCanned("weights", {{"output0", {1, 7, cells}}}, ultralytics("detect"));
        folder.write("environment.json",
                     "{'CLASS_MAP': {'0': 'a', '1': 'b', '2': 'c'}, 'PREPROCESSING': "
                     "'{\\'resize\\': {\\'format\\': \\'Fit (white edges) in\\'}}'}");
        const ModelSpec spec = readModelSpec(folder.path("weights.onnx"), "m");
        QCOMPARE(spec.resizeMode, ResizeMode::Letterbox);
        QCOMPARE(spec.colors.padding, 255);
        QCOMPARE(spec.info.classNames, (Names{"a", "b", "c"}));
    }

    void aTransformersFolderIsHonoured() {
        ModelFolder folder;
        folder.addCanned("hub/onnx/model", {{"logits", {1, 30, 2}}, {"pred_boxes", {1, 30, 4}}});
        folder.write("hub/config.json", "{'model_type': 'rt_detr', 'id2label': {'0': 'a', '1': 'b'}}");
        folder.write("hub/preprocessor_config.json",
                     "{'do_normalize': false, 'size': {'width': 64, 'height': 64}}");
        const ModelSpec spec = readModelSpec(folder.store().describe("hub").file, "hub");
        QCOMPARE(spec.layout, Layout::RfDetr);
        QCOMPARE(spec.network.outputs, (Names{"pred_boxes", "logits"}));
        QCOMPARE(spec.colors.deviation[0], 1.0F);
        QCOMPARE(spec.info.className(1), "b");
    }

    void externalWeightsBelongToTheModel() {
        ModelFolder folder;
        folder.write("m.data", std::string(8, '\0'));
        ModelBuilder builder({1, 3, 8, 8});
        builder.namedOutput("scores", builder.external({1, 2}, "m.data", 0), {1, 2});
        folder.save(builder, "m", {});
        ModelStore& store = folder.store();
        QCOMPARE(store.sourceFiles("m"), (std::vector{folder.path("m.onnx"), folder.path("m.data")}));
        QCOMPARE(store.load("m").classify({{blankImage({8, 8})}}, Labels::Single, {})[0],
                 (std::vector{0.5F, 0.5F}));
    }

    void theFootprintShrinksWithTheBatch() {
        ModelStore store({.folders = {testData("conformance/models")}, .cpuThreads = 8});
        const ModelFootprint busy = store.footprint("shapes/1");
        store.setMaxBatch(0);
        QCOMPARE(store.maxBatch(), 1);
        QCOMPARE_LT(store.footprint("shapes/1").hostBytes, busy.hostBytes / 2);
        QCOMPARE(busy.gpuBytes, 0U);
    }
};

FRAMEMILL_TEST(ModelStoreTest)
#include "model_store_test.moc"
