// The forms in which other exporters write a detector. Each has the same two objects, of classes 2 and 0.

#include <cmath>

#include "engine/models/heads/model_settings.h"
#include "engine/models/library/model_library.h"
#include "tests/models/model_folder.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::models;

namespace {

constexpr int64_t gridCells = 84;
const QString bothObjects = "2 0.90 8 16 24 48; 0 0.60 40 40 60 50";

/// Of 64 x 64 pixels, with outputs that do not depend on the picture.
class CannedExport : public ModelBuilder {
public:
    CannedExport() : ModelBuilder({1, 3, 64, 64}) {}

    /// The rows after `values` are zeros.
    std::string table(std::vector<float> values, const Integers& shape) {
        values.resize(elementsIn(shape));
        return floats(values, shape);
    }
    CannedExport& gives(const std::string& name, const Integers& shape, const std::vector<float>& values) {
        namedOutput(name, table(values, shape), shape);
        return *this;
    }
    CannedExport& givesIntegers(const std::string& name, const Integers& shape, const Integers& values) {
        namedOutput(name, integers(values, shape), shape, onnx::ElementType::Int64);
        return *this;
    }
    CannedExport& having(const std::string& type) {
        if (type == "NonMaxSuppression")
            add(type, {table({}, {1, 1, 4}), table({}, {1, 1, 1})});
        else
            add(type, {image});
        return *this;
    }

    /// "layout: objects", or the refusal.
    QString read(const std::string& settings = "{}", const ModelFolder::Metadata& metadata = {}) try {
        ModelFolder folder;
        folder.save(*this, "m", metadata);
        folder.write("m.json", settings);
        const Detections found = folder.store().load("m").detect({{blankImage({64, 64})}}, {}, {})[0];
        return QString::fromStdString(layoutName(readModelSpec(folder.path("m.onnx"), "m").layout)) + ": " +
               summary(found);
    } catch (const UnsupportedModel& error) {
        return error.what();
    }
};

// The third candidate is a double of the first.
const std::vector<float> threeCorners{8, 16, 24, 48, 40, 40, 60, 50, 9, 16, 24, 48};
const std::vector<float> threeCentres{16, 32, 16, 32, 50, 45, 20, 10, 17, 32, 16, 32};
const std::vector<float> threeScores{0, 0.1F, 0.9F, 0.6F, 0, 0, 0, 0, 0.7F};

CannedExport yoloV6Export() {
    CannedExport model;
    const std::string ones = model.floats(std::vector(gridCells, 1.F), {1, gridCells, 1});
    const std::string rows = model.add(
        "Concat",
        {model.table(threeCentres, {1, gridCells, 4}), ones, model.table(threeScores, {1, gridCells, 3})},
        {{"axis", -1}});
    model.having("Sigmoid").namedOutput("outputs", rows, {1, gridCells, 8});
    return model;
}

CannedExport deepStreamExport() {
    return CannedExport().having("ArgMax").gives(
        "output", {1, 3 * gridCells, 6},
        {8, 16, 24, 48, 0.9F, 2, 40, 40, 60, 50, 0.6F, 0, 9, 16, 24, 48, 0.7F, 2});
}

}  // namespace

class ExportersTest : public QObject {
    Q_OBJECT
private slots:
    void yoloV6IsNotTakenForYolox() { QCOMPARE(yoloV6Export().read(), "yolov6: " + bothObjects); }

    void eachOfDeepStreamsFormsIsRead() {
        QCOMPARE(deepStreamExport().read(), "deepstream: " + bothObjects);
        QCOMPARE(CannedExport()
                     .having("ArgMax")
                     .gives("output", {1, 3 * gridCells, 7},
                            {16, 32, 16, 32, 1, 2, 0.9F, 50, 45, 20, 10, 0.8F, 0, 0.75F})
                     .read(),
                 "deepstream: " + bothObjects);
        QCOMPARE(CannedExport()
                     .gives("boxes", {1, gridCells, 4}, threeCentres)
                     .gives("scores", {1, gridCells, 1}, {0.9F, 0.6F, 0.7F})
                     .gives("classes", {1, gridCells, 1}, {2, 0, 2})
                     .read(),
                 "deepstream: " + bothObjects);
    }

    void boxesMayHaveAnOutputOfTheirOwn() {
        QCOMPARE(CannedExport()
                     .gives("913", {1, gridCells, 4}, threeCorners)
                     .gives("904", {1, gridCells, 3}, threeScores)
                     .read(),
                 "yolo-nas: " + bothObjects);
        QCOMPARE(CannedExport()
                     .gives("boxes_xyxy", {1, 3, 4}, threeCorners)
                     .gives("obj_logits", {1, 3, 1}, {std::log(9.F), std::log(3.F), 1})
                     .gives("cls_logits", {1, 3, 3}, {-9, 0, 20, std::log(4.F), 0, 0, 0, 0, 20})
                     .read(),
                 "yolo-lite: " + bothObjects);
    }

    void listsOfObjectsAreRead() {
        QCOMPARE(CannedExport()
                     .having("NonMaxSuppression")
                     .gives("output", {2, 7}, {0, 8, 16, 24, 48, 2, 0.9F, 0, 40, 40, 60, 50, 0, 0.6F})
                     .read(),
                 "yolov7-list: " + bothObjects);
        QCOMPARE(CannedExport()
                     .having("NonMaxSuppression")
                     .gives("graph2_flat_predictions", {2, 7},
                            {0, 8, 16, 24, 48, 0.9F, 2, 0, 40, 40, 60, 50, 0.6F, 0})
                     .read(),
                 "yolo-nas-list: " + bothObjects);
        QCOMPARE(CannedExport()
                     .having("NonMaxSuppression")
                     .givesIntegers("num_dets", {1, 1}, {2})
                     .gives("det_boxes", {1, 3, 4}, threeCorners)
                     .gives("det_scores", {1, 3}, {0.9F, 0.6F, -1})
                     .givesIntegers("det_classes", {1, 3}, {2, 0, -1})
                     .read(),
                 "separate-lists: " + bothObjects);
        QCOMPARE(CannedExport()
                     .gives("2734", {2, 4}, threeCorners)
                     .givesIntegers("2712", {2}, {2, 0})
                     .gives("2711", {2}, {0.9F, 0.6F})
                     .read(),
                 "torchvision: " + bothObjects);
    }

    void tensorRtsPluginIsReplaced() {
        CannedExport model;
        const std::string boxes = model.add("Abs", {model.table(threeCentres, {1, gridCells, 1, 4})});
        const std::string scores = model.add("Abs", {model.table(threeScores, {1, gridCells, 3})});
        for (const std::string& output :
             model.addWithOutputs(4, "TRT.EfficientNMS_TRT", {boxes, scores}, {{"box_coding", 1}}))
            model.output(output);
        QCOMPARE(model.read(), "efficient-nms: " + bothObjects);
    }

    void yoloV9sAuxiliaryHeadIsPassedOver() {
        CannedExport model;
        model.gives("output0", {1, 5, gridCells}, {});
        const std::string rows = model.table({16, 32, 16, 32, 0.9F}, {1, gridCells, 5});
        model.namedOutput("1876", model.add("Transpose", {rows}, {{"perm", Shape{0, 2, 1}}}),
                          {1, 5, gridCells});
        QCOMPARE(model.read("{}", {{"stride", "32"}, {"names", "{0: 'cat'}"}}),
                 "yolov8: cat 0.90 8 16 24 48");
    }

    void aLayoutThatTheOutputsContradictIsRefused() {
        VERIFY_CONTAINS(yoloV6Export().read("{'layout': 'yolox'}").toStdString(), "decoded already");
        CannedExport centres;
        centres.gives("boxes", {1, gridCells, 4}, {50, 45, 20, 10})
            .gives("scores", {1, gridCells, 3}, {0.9F});
        VERIFY_CONTAINS(centres.read().toStdString(), "no pairs of corners");
        VERIFY_CONTAINS(deepStreamExport().read("{'layout': 'yolov5'}").toStdString(), "a score of 2");
        VERIFY_CONTAINS(deepStreamExport().read("{'layout': 'rt-detr-list'}").toStdString(),
                        "boxes in pixels");
        VERIFY_CONTAINS(CannedExport()
                            .gives("output", {1, 7}, {0, 8, 16, 24, 48, 0.9F, 1})
                            .read("{'layout': 'yolov7-list'}")
                            .toStdString(),
                        "a class of 0.9");

        ModelFolder folder;
        CannedExport model = deepStreamExport();
        folder.save(model, "m", {});
        const ModelLibrary library(folder.path("data"));
        VERIFY_CONTAINS(messageOf<UnusableModel>([&] {
                            library.add(folder.path("m.onnx"), {.settings = {{"layout", "yolov5"}}});
                        }),
                        "--set layout=");
    }

    void boxesAsFractionsAreAskedAbout() {
        CannedExport model;
        model.gives("output0", {1, 5, gridCells}, std::vector(5 * gridCells, 0.5F));
        VERIFY_CONTAINS(model.read("{'task': 'detect'}").toStdString(), "Add \"normalized_boxes\"");
        QCOMPARE(model.read("{'task': 'detect', 'normalized_boxes': true}"), "yolov8: 0 0.50 16 16 48 48");
    }

    void rfDetrsKeypointsAreNoMasks() {
        CannedExport model;
        // The first point is sure to a hundredth of the picture, which raises the score from 0.25.
        const float sure = std::log(100.F);
        model.gives("dets", {1, 1, 4}, {0.5, 0.5, 0.5, 0.5})
            .gives("labels", {1, 1, 2}, {-std::log(3.F), 9})
            .gives("keypoints", {1, 1, 3, 8},
                   {0.25, 0.5, 20, 0, sure, 0, sure, 0, 0.75, 0.125, -40, 0, 0, 0, 0, 0, 0, 0, -40});
        ModelFolder folder;
        folder.save(model, "m", {});
        const Detections found = folder.store().load("m").detect({{blankImage({128, 64})}}, {}, {})[0];
        // Odds of 0.25 * 0.0002 ^ -0.2.
        QCOMPARE(summary(found), "0 0.58 32 16 96 48");
        const std::vector<Keypoint> points = found[0].keypoints.value_or(std::vector<Keypoint>());
        QCOMPARE(points.size(), 3U);
        QCOMPARE(points[1].position, (PointF{96, 8}));
        QVERIFY(points[0].confidence > 0.99 && points[1].confidence < 0.01 && !found[0].mask);
    }
};

FRAMEMILL_TEST(ExportersTest)
#include "exporters_test.moc"
