// Each model is fed, scored and named as its publisher does it.

#include "engine/models/heads/model_settings.h"
#include "engine/models/heads/placement.h"
#include "engine/models/library/checkpoint.h"
#include "engine/models/library/inspection.h"
#include "engine/models/library/name_lists.h"
#include "tests/models/model_folder.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::models;

namespace {

const std::vector<CannedOutput> queryOutputs{{"dets", {1, 2, 4}, {0.5, 0.5, 1, 1, 0.25, 0.25, 0.5, 0.5}},
                                             {"labels", {1, 2, 3}, {-9, -9, 9, -9, 5, -9}}};
const std::vector<CannedOutput> gridOutputs{{"output0", {1, 3 * 84, 7}, {32, 32, 8, 8, 0.5, 0, 0.9}}};
const std::vector<CannedOutput> scoreOutputs{{"logits", {1, 3}}};

/// "left top width height padding filter channels" for a picture of 200 x 100, with one file beside the
/// network.
QString feedingOf(const std::vector<CannedOutput>& outputs, const std::string& file,
                  const std::string& text) {
    const ModelFolder folder;
    const std::string name = file == "preprocessor_config.json" ? "model" : "weights";
    folder.addCanned(name, outputs);
    folder.write(file, text);
    const ModelSpec spec = readModelSpec(folder.path(name + ".onnx"), "m");
    const InputWindow window = Placement(spec, {200, 100}).window();
    const std::array filters{"linear", "antialiased", "bicubic"};
    return QString::asprintf("%d %d %d %d %d %s %s", window.left, window.top, window.width, window.height,
                             spec.colors.padding, filters.at(size_t(spec.colors.filter)),
                             spec.colors.isRgb ? "rgb" : "bgr");
}

/// As PyTorch writes the texts of a checkpoint.
std::string pickleOf(const std::vector<std::string>& texts) {
    std::string bytes = "cultralytics.nn.tasks\nDetectionModel\n";
    for (const std::string& text : texts) bytes += std::string{'X', char(text.size()), 0, 0, 0} + text;
    return bytes;
}

}  // namespace

class PublishersTest : public QObject {
    Q_OBJECT
private slots:
    void onlyARoboflowPackageLeavesOutTheObjectness() {
        ModelFolder folder;
        for (const char* id : {"bare/weights", "package/weights"}) folder.addCanned(id, gridOutputs);
        folder.write("package/environment.json", "{}");
        ModelStore& store = folder.store();
        const std::vector pictures{blankImage({64, 64})};
        QCOMPARE(summary(store.load("bare").detect(pictures, {}, {})[0]), "1 0.45 28 28 36 36");
        QCOMPARE(summary(store.load("package").detect(pictures, {}, {})[0]), "1 0.90 28 28 36 36");
        VERIFY_CONTAINS(store.changeSinceFirstRelease("bare"), "objectness");
        QCOMPARE(store.changeSinceFirstRelease("package"), "");
    }

    void rfDetrsLastColumnIsNoObject() {
        ModelFolder folder;
        folder.addCanned("m", queryOutputs);
        const auto found = [&](const std::string& settings) {
            folder.write("m.json", settings);
            return summary(folder.store().load("m").detect({{blankImage({64, 64})}}, {}, {})[0]);
        };
        QCOMPARE(found("{}"), "1 0.99 0 0 32 32");
        QCOMPARE(found("{'class_names': ['a', 'b']}"), "b 0.99 0 0 32 32");
        QCOMPARE(found("{'class_names': ['a', 'b', 'c']}"), "c 1.00 0 0 64 64; b 0.99 0 0 32 32");

        folder.addCanned("m", {{"dets", {1, 1, 4}}, {"labels", {1, 1, 91}}});
        VERIFY_CONTAINS(messageOf<MissingSetting>([&] { found("{'class_names': 'coco'}"); }), "coco-91");
    }

    void packagesAreResizedAsRoboflowDoes() {
        const auto packaged = [](const std::vector<CannedOutput>& outputs, const std::string& mode,
                                 const std::string& more = "") {
            return feedingOf(outputs, "inference_config.json",
                             "{'network_input': {'resize_mode': '" + mode + "'" + more + "}}");
        };
        const std::string dataset = ", 'dataset_version_resize_dimensions': {'width': 400, 'height': 100}";
        QCOMPARE(packaged(gridOutputs, "fit-longer-edge"), "0 16 64 32 127 linear rgb");
        QCOMPARE(packaged(scoreOutputs, "fit-longer-edge"), "0 0 64 64 0 linear rgb");
        QCOMPARE(packaged(queryOutputs, "fit-longer-edge", dataset), "0 0 64 64 0 antialiased rgb");
        QCOMPARE(packaged(queryOutputs, "letterbox"), "0 0 64 64 0 antialiased rgb");
        QCOMPARE(packaged(queryOutputs, "letterbox", dataset), "16 0 32 64 0 antialiased rgb");
        for (const std::string format : {"Fit within", "Fill (with center crop) in"})
            QCOMPARE(feedingOf(gridOutputs, "environment.json",
                               "{'PREPROCESSING': {'resize': {'format': '" + format + "'}}}"),
                     "0 16 64 32 0 linear rgb");
    }

    void aPackageNamesItsKeypoints() {
        const ModelFolder folder;
        folder.addCanned("weights", {{"output0", {1, 4 + 2 + 6, 84}}});
        folder.write("keypoints_metadata.json",
                     "[{'object_class_id': 1, 'keypoints': {'1': 'tail', '0': 'head'}, 'edges': []},"
                     " {'object_class_id': 0, 'keypoints': {'0': 'tip'}, 'edges': []}]");
        const ModelSpec spec = readModelSpec(folder.path("weights.onnx"), "m");
        QCOMPARE(spec.info.task, Task::Keypoints);
        QCOMPARE(spec.outputClassCount, 2);
        QCOMPARE(spec.keypointNames.at(1), (std::vector<std::string>{"head", "tail"}));
    }

    void aProcessorsConfigurationIsFollowed() {
        const auto processed = [](const std::string& text) {
            return feedingOf(scoreOutputs, "preprocessor_config.json", text);
        };
        const std::string sizes =
            "'size': {'width': 80, 'height': 80}, 'crop_size': {'width': 64, 'height': 64}";
        QCOMPARE(processed("{'resample': 3, " + sizes + "}"), "-8 -8 80 80 0 bicubic rgb");
        QCOMPARE(processed("{'do_center_crop': false, " + sizes + "}"), "0 0 64 64 0 antialiased rgb");
        QCOMPARE(processed("{'size': 80, 'crop_size': 64, 'do_flip_channel_order': true}"),
                 "-48 -8 160 80 0 antialiased bgr");
        QCOMPARE(processed("{'size': {'shortest_edge': 64}, 'crop_pct': 0.5}"),
                 "-96 -32 256 128 0 antialiased rgb");
        QCOMPARE(processed("{'size': 64}"), "0 0 64 64 0 antialiased rgb");
    }

    void namesAreReadAsTheyAreWritten_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("names");
        QTest::newRow("numbered") << "a.txt" << "0 cat\n1 snow owl\n2 dog\n" << "cat|snow owl|dog";
        QTest::newRow("out of order") << "a.txt" << "2: 'dog'\r\n0: 'cat'\r\n1: 'owl'" << "cat|owl|dog";
        QTest::newRow("from 1") << "a.txt" << "1. cat\n2. owl\n3. dog" << "cat|owl|dog";
        QTest::newRow("from 1, after the background") << "a.txt" << "1,cat\n2,owl" << "0|cat|owl";
        QTest::newRow("numbers that are names")
            << "a.txt" << "30 km/h\n50 km/h\n70 km/h" << "30 km/h|50 km/h|70 km/h";
        QTest::newRow("coins") << "a.txt" << "1 cent\n2 cent\n5 cent" << "1 cent|2 cent|5 cent";
        QTest::newRow("a stray blank") << "a.txt" << "cat\n\nowl\ndog\n\n" << "cat|owl|dog";
        QTest::newRow("a blank for a class") << "a.txt" << "cat\n\ndog\n" << "cat|1|dog";
        QTest::newRow("YAML list") << "data.yaml" << "nc: 3\nnames: [cat, no, 7]" << "cat|no|7";
        QTest::newRow("YAML map") << "data.yml" << "names:\n  2: dog\n  0: cat # ours\n  1: owl"
                                  << "cat|owl|dog";
    }
    void namesAreReadAsTheyAreWritten() {
        QFETCH(QString, file);
        QFETCH(QString, text);
        const ModelFolder folder;
        folder.addCanned("m", scoreOutputs);
        folder.write(file.toStdString(), text.toStdString());
        const SettingValues settings{{"class_names", readClassNames(folder.path(file.toStdString()))}};
        QStringList names;
        for (const std::string& name :
             inspectModel(folder.path("m.onnx"), settings, GpuCheck::Skip).classNames)
            names << QString::fromStdString(name);
        QTEST(names.join('|'), "names");
    }

    void namesAreCountedWhereverAModelIsLoaded() {
        ModelFolder folder;
        folder.addCanned("m", scoreOutputs);
        folder.write("m.json", "{'class_names': ['a', 'b']}");
        VERIFY_CONTAINS(messageOf<MissingSetting>([&] { folder.store().describe("m"); }), "has 3 classes");
        folder.addCanned("m", {{"output0", {1, 300, 6}}});
        folder.write("m.json", "{'layout': 'end-to-end', 'class_names': ['a', '', 'b']}");
        VERIFY_CONTAINS(messageOf<MissingSetting>([&] { folder.store().describe("m"); }), "blank line");
    }

    void aCheckpointsResizingIsWorkedOutOrAsked() {
        const ModelFolder folder;
        const auto modeOf = [&](const std::string& name,
                                const std::vector<std::string>& texts) -> std::string {
            folder.write(name, pickleOf(texts));
            if (questionOnCheckpoint(folder.path(name), {})) return "asked";
            return settingsOfCheckpoint(folder.path(name)).at("resize_mode");
        };
        folder.write("birds-3/README.roboflow.txt", "* Resize to 640x640 (Stretch)");
        folder.write("birds-4/README.roboflow.txt", "* Auto-orientation of pixel data");
        QCOMPARE(modeOf("a.pt", {"yolov8n.yaml", folder.path("birds-3/data.yaml")}), "stretch");
        QCOMPARE(modeOf("a.pt", {folder.path("birds-4/data.yaml")}), "letterbox");
        QCOMPARE(modeOf("a.pt", {"yolo11n-obb.yaml", "cfg/datasets/DOTAv1.yaml"}), "letterbox");
        QCOMPARE(modeOf("a.pt", {"yolov8n-obb.yaml", "runs/DOTAv1.0-ms.yaml"}), "letterbox");
        QCOMPARE(modeOf("MDV6-yolov9-c.pt", {}), "letterbox");
        QCOMPARE(modeOf("a.pt", {"coco.yaml", "/content/birds-5/data.yaml"}), "asked");
        QVERIFY(!questionOnCheckpoint(folder.path("a.pt"), {{"resize_mode", "stretch"}}));
        QCOMPARE(modeOf("md_v1000.0.0-larch.pt", {}), "letterbox");
        QCOMPARE(suggestedModelId(folder.path("md_v1000.0.0-larch.pt")), "megadetector");
    }
};

FRAMEMILL_TEST(PublishersTest)
#include "publishers_test.moc"
