#include "engine/blocks/color.h"
#include "engine/models/model.h"
#include "engine/vision/mask_outline.h"
#include "engine/vision/opencv.h"
#include "tests/support/block_runner.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::blocks;

namespace {

/// One model that gives the same answer for every image, and remembers what it was asked.
struct CannedModel : models::Model, models::ModelSource {
    explicit CannedModel(models::Task task)
        : info{.task = task, .classNames = {"cat", "dog", "owl"}, .defaultConfidence = 0.25} {}

    const models::ModelInfo& describe(const std::string& modelId) override {
        if (modelId != "canned") throw UnsupportedModel("no such model.");
        return info;
    }
    const models::Model& load(const std::string&) override { return *this; }
    std::vector<Detections> detect(std::span<const Image> images, const models::DetectOptions& options,
                                   const std::stop_token&) const override {
        asked = options;
        return {images.size(), rows};
    }
    std::vector<std::vector<float>> classify(std::span<const Image> images, models::Labels,
                                             const std::stop_token&) const override {
        return {images.size(), {0.41237F, 0.125F, 0.46263F}};
    }

    Value run(const std::string& block, const std::string& settings) {
        BlockRunner runner("roboflow_" + block, settings, {.models = this});
        const Value predictions =
            runner.run({{"images", blankImage({100, 100})}, {"model_id", "canned"}}, "predictions");
        notes = runner.notes();
        return predictions;
    }

    models::ModelInfo info;
    Detections rows;
    mutable models::DetectOptions asked;
    std::vector<std::string> notes;
};

Value::List cropsOf(const Image& image, const Detections& rows, const std::string& settings = "{}") {
    return BlockRunner("dynamic_crop@v1", settings)
        .run({{"images", image}, {"predictions", foundOn(image, rows)}})
        .asList();
}

Image preprocessed(const std::string& settings, const Image& image) {
    return BlockRunner("image_preprocessing@v1", settings).run({{"image", image}}, "image").asImage();
}

}  // namespace

class ModelsAndCropsTest : public QObject {
    Q_OBJECT
private slots:
    void versionThreeTakesItsThresholdFromTheMode() {
        CannedModel model(models::Task::Detection);
        model.run("object_detection_model@v2", "{'confidence': 0.7}");
        QCOMPARE(model.asked.confidence, 0.7F);
        model.run("object_detection_model@v3", "{'custom_confidence': 0.7}");
        QCOMPARE(model.asked.confidence, 0.25F);
        model.run("object_detection_model@v3", "{'confidence_mode': 'custom', 'custom_confidence': 0.7}");
        QCOMPARE(model.asked.confidence, 0.7F);
        QVERIFY_THROWS_EXCEPTION(StepError,
                                 model.run("object_detection_model@v3",
                                           "{'confidence_mode': 'custom', 'custom_confidence': null}"));
    }

    void idleSettingsAreStillChecked() {
        CannedModel model(models::Task::Segmentation);
        model.run("instance_segmentation_model@v2",
                  "{'class_agnostic_nms': null, 'mask_decode_mode': 'fast'}");
        QVERIFY(!model.asked.classAgnostic);
        QVERIFY_THROWS_EXCEPTION(StepError,
                                 model.run("instance_segmentation_model@v2", "{'mask_decode_mode': 'slow'}"));
    }

    void growthFromStepToStepIsBounded() {
        VERIFY_CONTAINS(messageOf<StepError>([] {
                            preprocessed("{'task_type': 'rotate', 'rotation_degrees': 45}",
                                         blankImage({30000, 30000}));
                        }),
                        "cannot be made");
        const Value half = Detections(500'001);
        VERIFY_CONTAINS(messageOf<StepError>([&] {
                            BlockRunner("detections_combine@v1")
                                .run({{"prediction_one", half}, {"prediction_two", half}});
                        }),
                        "Filter them first");
        const Value large = Value::List(1000, Value::List(5000));
        BlockRunner buffer("buffer@v1", "{'length': 2}");
        buffer.run({{"data", Value::List(2)}});
        QVERIFY_THROWS_EXCEPTION(StepError, buffer.run({{"data", Value::List{large, large}}}));
    }

    void aModelForAnotherTaskIsRefused() {
        VERIFY_CONTAINS(
            messageOf<StepError>(
                [] { CannedModel(models::Task::Detection).run("instance_segmentation_model@v2", "{}"); }),
            "is a model for object detection, but this block needs one for instance segmentation");
    }

    void limitsAndUnknownClassesAreMentioned() {
        CannedModel model(models::Task::Detection);
        model.rows = {{.className = "cat"}, {.className = "dog"}};
        const Value found =
            model.run("object_detection_model@v1", "{'class_filter': ['dog', 'Owl'], 'max_detections': 2}");
        QCOMPARE(found.asDetections().size(), 1U);
        VERIFY_CONTAINS(model.notes.at(0), "no class 'Owl', which class_filter names. Did you mean 'owl'?");
        VERIFY_CONTAINS(model.notes.at(1), "reached max_detections (2)");
    }

    void aNetworksOwnLimitIsToldFromTheSteps() {
        CannedModel model(models::Task::Detection);
        model.rows = {{.className = "cat"}, {.className = "dog"}};
        model.info.keepsWholeList = true;
        model.info.fullLists = {3};
        model.run("object_detection_model@v1", "{'max_detections': 2}");
        QVERIFY(model.notes.empty());
        model.info.fullLists = {2};
        model.run("object_detection_model@v1", "{'max_detections': 2}");
        VERIFY_CONTAINS(model.notes.at(0), "filled the network's own list");
    }

    void masksPassThroughAPolygonBeforeVersionFour() {
        cv::Mat ring = cv::Mat::ones(5, 5, CV_8UC1);
        ring.ptr(2)[2] = 0;
        CannedModel model(models::Task::Segmentation);
        model.rows = {{.mask = Mask::fromMatrix(ring, {10, 10})},
                      {.mask = fillPolygon({{1, 1}, {9, 1}}, {100, 100})}};
        const Detections old = model.run("instance_segmentation_model@v3", "{}").asDetections();
        QCOMPARE(old.size(), 1U);
        QCOMPARE(old[0].mask->area(), 25);
        const Detections exact = model.run("instance_segmentation_model@v4", "{}").asDetections();
        QCOMPARE(exact.size(), 2U);
        QCOMPARE(exact[0].mask->area(), 24);
    }

    void weakKeypointsAreLeftOut() {
        CannedModel model(models::Task::Keypoints);
        model.rows = {{.keypoints = {{{0, "nose", 0}, {1, "ear", 0.2}, {2, "tail", 0.5}}}}};
        QCOMPARE(model.run("keypoint_detection_model@v2", "{}").asDetections()[0].keypoints->size(), 2U);
        QCOMPARE(model.run("keypoint_detection_model@v2", "{'keypoint_confidence': 0.5}")
                     .asDetections()[0]
                     .keypoints->size(),
                 1U);
    }

    void classifiersRoundSortAndThreshold() {
        CannedModel model(models::Task::Classification);
        VERIFY_CONTAINS(show(model.run("classification_model@v2", "{}")),
                        "[{'class':'owl','class_id':2,'confidence':0.4626},{'class':'cat','class_id':0,'"
                        "confidence':0.4124}],'top':'owl'");
        VERIFY_CONTAINS(show(model.run("classification_model@v3", "{}")),
                        "'predictions':[],'top':'','confidence':0.0");
        const std::string multiple = show(model.run("multi_label_classification_model@v3", "{}"));
        VERIFY_CONTAINS(multiple, "'dog':{'confidence':0.125,'class_id':1}");
        VERIFY_CONTAINS(multiple, "'predicted_classes':['cat','owl']");
    }

    void cropsRoundAndEmptyOnesKeepTheirPlace() {
        const Value::List crops =
            cropsOf(blankImage({50, 40}), {{.box = {-3, 0, 9, 9}}, {.box = {10.5, 11.5, 70, 20}}});
        QCOMPARE(show(crops.at(0)), "{'crops':null,'predictions':null}");
        QCOMPARE(crops.at(1).find("crops")->asImage().region(), (Rect{10, 12, 40, 8}));
        QCOMPARE(crops.at(1).find("crops")->asImage().provenance()->parent.id, "row1");
        QCOMPARE(crops.at(1).find("predictions")->asDetections().at(0).box, (Box{0.5, -0.5, 60, 8}));
    }

    void theBackgroundFadesOutsideTheMask() {
        const Image image = imageOf(cv::Mat(10, 10, CV_8UC3, cv::Scalar::all(100)));
        const Detection row{.box = {2, 2, 6, 6}, .mask = fillPolygon({{2, 2}, {3, 2}}, {10, 10})};
        const cv::Mat crop = cropsOf(image, {row}, "{'mask_opacity': 0.5, 'background_color': '#c80000'}")[0]
                                 .find("crops")
                                 ->asImage()
                                 .read();
        QCOMPARE(crop.at<cv::Vec3b>(0, 1), cv::Vec3b(100, 100, 100));
        QCOMPARE(crop.at<cv::Vec3b>(1, 1), cv::Vec3b(50, 50, 150));
    }

    void staticCropsStayOneVideo() {
        BlockRunner cropper("absolute_static_crop@v1",
                            "{'x_center': 5, 'y_center': 20, 'width': 30, 'height': 5}");
        const Image first = cropper.run({{"images", asFrame(blankImage({50, 40}), 1)}}, "crops").asImage();
        const Image second = cropper.run({{"images", asFrame(blankImage({50, 40}), 2)}}, "crops").asImage();
        QCOMPARE(first.region(), (Rect{0, 18, 20, 5}));
        QCOMPARE(first.video().identifier, second.video().identifier);
        QCOMPARE(second.video().frameNumber, 2);
    }

    void anOpenSideKeepsTheProportions() {
        const Image image = blankImage({100, 75});
        QCOMPARE(preprocessed("{'task_type': 'resize', 'width': 30, 'height': null}", image).size(),
                 (Size{30, 22}));
        QCOMPARE(preprocessed("{'task_type': 'rotate', 'rotation_degrees': 30}", image).size(),
                 (Size{124, 114}));
        QVERIFY_THROWS_EXCEPTION(StepError,
                                 preprocessed("{'task_type': 'resize', 'width': 1, 'height': null}", image));
    }

    void coloursComeInManyForms() {
        for (const char* form : {"'#FF8800'", "'#f80'", "[255, 136, 0]", "'(255, 136,0)'", "'rgb(255,136,0)'",
                                 "'bgr(0, 136, 255)'"})
            QCOMPARE(Codec<Color>::decode(json(form)), (Color{255, 136, 0}));
        QCOMPARE(Codec<Color>::decode("Roboflow"), Color::fromHex(0xA351FB));
        for (const char* form : {"'#ff88'", "'#gg8800'", "[256, 0, 0]", "[1, 2]", "'mauve'", "7"})
            QVERIFY_THROWS_EXCEPTION(StepError, Codec<Color>::decode(json(form)));
    }
};

FRAMEMILL_TEST(ModelsAndCropsTest)
#include "models_and_crops_test.moc"
