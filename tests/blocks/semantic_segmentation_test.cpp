// The semantic segmentation block, from a model's file to its rows.

#include <QTemporaryDir>
#include <fstream>
#include <limits>

#include <opencv2/imgcodecs.hpp>

#include "engine/models/model_store.h"
#include "tests/models/model_builder.h"
#include "tests/support/block_runner.h"
#include "tests/support/test.h"

using namespace framemill;

namespace {

/// A network of 48 x 32 pixels whose logits are sums of a pixel's red, green and blue.
struct Network {
    std::vector<float> weights{0, 0, 0, 5, -2, -2, -2, 5, -2, -2, -2, 5};
    std::vector<float> biases{0.5, 0, 0, 0};
    int64_t stride = 1;
    /// Members of its settings file, as for json().
    std::string classes = "'class_names': ['background', 'red', 'green', 'blue']";
    std::string fitting = "'resize_mode': 'stretch'";

    void save(const std::filesystem::path& folder) const {
        const int64_t planes = std::ssize(biases);
        models::ModelBuilder builder({1, 3, 32, 48});
        const std::string logits =
            builder.add("Conv",
                        {models::ModelBuilder::image, builder.floats(weights, {planes, 3, 1, 1}),
                         builder.floats(biases, {planes})},
                        {{"strides", models::ModelBuilder::Integers{stride, stride}}});
        builder.namedOutput("logits", logits, {1, planes, 32 / stride, 48 / stride});
        builder.save(folder / "colors.onnx");
        std::ofstream(folder / "colors.json")
            << toJson(json("{'normalization': [[0, 0, 0], [1, 1, 1]], " + classes + ", " + fitting + "}"));
    }
};

Detections segment(const Network& network, Size size, const std::string& settings = "{}",
                   const std::string& block = "semantic_segmentation_model@v2") {
    const QTemporaryDir temporary;
    const std::filesystem::path folder = temporary.path().toStdString();
    network.save(folder);
    models::ModelStore models({.folders = {folder}});
    const Image clouds = imageOf(cv::imread(testData("blocks/recorded/pictures/clouds.png")));
    return BlockRunner("roboflow_" + block, settings, {.models = &models})
        .run({{"images", clouds.cropped(Rect::covering(size), "part")}, {"model_id", "colors"}},
             "predictions")
        .asDetections();
}

/// For each row: its class, box, area and confidence.
QString summary(const Detections& rows) {
    QStringList parts;
    for (const Detection& row : rows)
        parts << QString::asprintf("%s %g %g %g %g %d %.4f", row.className.c_str(), row.box.x1, row.box.y1,
                                   row.box.x2, row.box.y2, int(row.mask->area()), row.confidence);
    return parts.join(", ");
}

std::string withThreshold(const std::string& number) {
    return "{'confidence_mode': 'custom', 'custom_confidence': " + number + "}";
}

}  // namespace

// Expected rows are those of inference 1.5.0 with inference-models 0.36.1, given the same networks as
// DeepLabV3+ packages.
class SemanticSegmentationTest : public QObject {
    Q_OBJECT
private slots:
    void eachVersionHasItsThreshold() {
        QCOMPARE(summary(segment({}, {80, 60}, "{}", "semantic_segmentation_model@v1")),
                 "red 0 0 79 59 958 0.5119, green 0 0 79 59 924 0.5247, blue 0 0 79 59 1086 0.5244");
        QCOMPARE(summary(segment({}, {80, 60})),
                 "red 0 0 79 59 465 0.5837, green 0 0 79 59 478 0.5986, blue 0 0 79 59 574 0.5938");
        QCOMPARE(summary(segment({}, {80, 60}, withThreshold("1"))), "");
    }

    void logitsAreAveragedForASmallerPicture() {
        QCOMPARE(summary(segment({}, {30, 20}, withThreshold("0.6"))),
                 "red 0 3 26 19 43 0.6627, green 7 1 29 16 40 0.6998, blue 0 0 14 19 14 0.7008");
    }

    void paddingAndCropsAreUndone() {
        QCOMPARE(summary(segment({.stride = 4, .fitting = "'resize_mode': 'letterbox'"}, {71, 27})),
                 "red 0 0 70 26 198 0.5852, green 27 0 70 26 104 0.5365, blue 0 4 50 26 32 0.5299");
        QCOMPARE(summary(segment({.stride = 4, .fitting = "'resize_mode': 'center-crop'"}, {21, 55},
                                 withThreshold("0.3"))),
                 "red 4 10 20 39 314 0.4336, green 3 11 20 44 107 0.4061, blue 4 11 17 44 82 0.4084");
        const Network cropping{.fitting =
                                   "'static_crop': {'x_min': 25, 'x_max': 75, 'y_min': 10, 'y_max': 60}"};
        QCOMPARE(summary(segment(cropping, {80, 60})),
                 "red 20 6 59 35 116 0.5819, green 20 6 59 35 159 0.6217, blue 20 6 59 35 184 0.6015");
    }

    void aSinglePlaneIsOneClassAgainstTheBackground() {
        const Network binary{
            .weights = {5, -2, -2}, .biases = {0}, .classes = "'class_names': ['background', 'red']"};
        QCOMPARE(summary(segment(binary, {80, 60}, withThreshold("0.8"))), "red 0 0 79 59 464 0.8369");
    }

    void whatCannotBeReadRightIsAnError() {
        const auto refusal = [](const Network& network,
                                const char* block = "semantic_segmentation_model@v2") {
            return messageOf<Error>([&] { segment(network, {80, 60}, "{}", block); });
        };
        VERIFY_CONTAINS(refusal({.classes = "'layout': 'semantic', 'class_names': ['road', 'a', 'b', 'c']"}),
                        "first class must be 'background'");
        VERIFY_CONTAINS(refusal({.fitting = "'removed_classes': ['red']"}), "none can be removed");
        VERIFY_CONTAINS(refusal({.biases = {0, std::numeric_limits<float>::quiet_NaN(), 0, 0}}), "NaN");
        VERIFY_CONTAINS(refusal({}, "object_detection_model@v2"), "is a model for semantic segmentation");
    }
};

FRAMEMILL_TEST(SemanticSegmentationTest)
#include "semantic_segmentation_test.moc"
