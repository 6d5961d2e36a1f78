// tests/ui/new_job_test.cpp takes the rest of engine/plan through the window.

#include "engine/workflow/editing/shapes.h"

#include <QTemporaryDir>
#include <cmath>

#include "engine/blocks/templates.h"
#include "engine/jobs/example.h"
#include "engine/plan/edits.h"
#include "engine/plan/preview/outlook.h"
#include "engine/workflow/drawn_shape.h"
#include "engine/workflow/json.h"
#include "tests/support/test.h"

using namespace framemill;

namespace {

constexpr Size fourK{3840, 2160};

Value::List toList(std::initializer_list<Point> points) {
    Value::List list;
    for (const Point& point : points) list.emplace_back(Value::List{point.x, point.y});
    return list;
}

Value::Object stepOf(const std::string& block, const char* name, Value::Object fields) {
    fields.insert(fields.begin(), {{"type", "roboflow_core/" + block}, {"name", name}});
    return fields;
}

}  // namespace

class ShapesTest : public QObject {
    Q_OBJECT

    void use(const std::string& name) {
        m_settings = jobs::exampleJob();
        m_settings.definition = jobs::loadDefinition(name, dataFolder());
        setParameter("model_id", "aerial-demo/1");
    }
    void edit(const std::function<void(Outline&)>& change) { m_settings = plan::edited(m_settings, change); }
    void editDraft(const std::function<void(WorkflowDraft&)>& change) {
        edit([&](Outline& outline) { outline.edit(change); });
    }
    void setParameter(const std::string& name, const Value& value) {
        edit([&](Outline& outline) { outline.setParameter(name, value); });
    }
    void addAnother(const std::string& name) {
        edit([&](Outline& outline) { addAnotherShape(outline, shapes().at(0), name); });
    }
    /// Puts the step between the input and the model.
    void insert(const Value::Object& step, const std::string& output) {
        std::string& text = m_settings.definition = toJson(parseJson(m_settings.definition));
        text.insert(text.find("\"steps\":[") + 9, toJson(step) + ',');
        set("model", "images", output);
    }
    /// The same for a step called "change", whose other members are JSON with single quotes.
    void insertText(QString members, const QString& output) {
        insert(parseJson("{\"name\":\"change\"," + members.replace('\'', '"').toStdString() + "}").asObject(),
               "$steps.change." + output.toStdString());
    }
    void set(const std::string& step, const std::string& field, const Value& value) {
        editDraft([&](WorkflowDraft& draft) { draft.set({Problem::Place::Step, step}, field, value); });
    }
    std::string valueOf(const std::string& step, FieldRole role) const {
        const Outline outline = plan::outlineOf(m_settings);
        const Value shape = outline.settingOf(*outline.find(step), role)->value;
        return toJson(fittedPoints(shape, drawingSizeOf(shape)));
    }

    std::filesystem::path dataFolder() const { return m_folder.path().toStdString(); }
    plan::Outlook outlook() const {
        plan::DraftInputs inputs;
        inputs.survey.inputs = {{.input = {"a.jpg"}, .size = fourK, .decodedBytes = 3 * fourK.area()}};
        return plan::outlookOf(m_settings, dataFolder(), {.machine = {.freeMemory = int64_t{8} << 30}},
                               &inputs, nullptr);
    }
    std::vector<Shape> shapes(Size input = fourK) const {
        const Outline outline = plan::outlineOf(m_settings);
        return shapesOf(outline, SeenPictures(outline, input));
    }
    void draw(size_t index, std::vector<PointF> points) {
        Shape shape = shapes().at(index);
        shape.points = std::move(points);
        edit([&](Outline& outline) { setShape(outline, shape); });
    }

    QTemporaryDir m_folder;
    jobs::JobSettings m_settings;

private slots:
    void aParameterIsSetWithoutChangingTheWorkflow() {
        use("count-crossings");
        const std::string definition = m_settings.definition;
        QCOMPARE(shapes().size(), 1);
        QCOMPARE(shapes()[0].name, "line");
        draw(0, {{10.4, 20.6}, {300, 400}});
        QCOMPARE(valueOf("counter", FieldRole::Line), "[[10,21],[300,400]]");
        QCOMPARE(m_settings.definition, definition);
    }

    void defaultAndDrawnShapesFollowTheFrameAndPixelsStay() {
        using Points = std::vector<PointF>;
        use("time-in-zone");
        QCOMPARE(shapes({400, 200}).at(0).points, (Points{{100, 50}, {300, 50}, {300, 150}, {100, 150}}));
        use("count-crossings");
        QCOMPARE(shapes({640, 480}).at(0).points, (Points{{0, 240}, {640, 240}}));
        addAnother("gate");
        for (const size_t index : {0, 1}) {
            draw(index, {{400, 800}, {2000, 1200}});
            QCOMPARE(shapes({960, 540}).at(index).points, (Points{{100, 200}, {500, 300}}));
        }
        setParameter("line", toList({{400, 80}, {20, 12}}));
        QCOMPARE(shapes({960, 540}).at(0).points, (Points{{400, 80}, {20, 12}}));
    }

    void aParameterThatOthersReadStaysInPixels() {
        use("count-crossings");
        editDraft([](WorkflowDraft& draft) { draft.addOutput({true, "line"}); });
        draw(0, {{5, 6}, {7, 8}});
        QCOMPARE(toJson(*parseJson(m_settings.parameters).find("line")), "[[5,6],[7,8]]");
    }

    void onlyAShapeThatMissesThePictureIsRefused_data() {
        QTest::addColumn<QString>("points");
        QTest::addColumn<bool>("isRefused");
        QTest::newRow("below") << "[[0,2160],[3840,2160]]" << true;
        QTest::newRow("past a corner") << "[[-100,50],[50,-100]]" << true;
        QTest::newRow("across, with both ends outside") << "[[-9,50],[5000,50]]" << false;
        QTest::newRow("zone beside") << "[[4000,0],[5000,0],[5000,900]]" << true;
        QTest::newRow("zone around") << "[[-9,-9],[9999,-9],[-9,9999]]" << false;
    }
    void onlyAShapeThatMissesThePictureIsRefused() {
        QFETCH(QString, points);
        QFETCH(bool, isRefused);
        const Value value = parseJson(points.toStdString());
        const bool isLine = value.asList().size() == 2;
        use(isLine ? "count-crossings" : "time-in-zone");
        setParameter(isLine ? "line" : "zone", value);
        QCOMPARE(outlook().isRefused(), isRefused);
        if (isRefused) VERIFY_CONTAINS(outlook().refusal, "outside a.jpg, which has 3840 x 2160 pixels");
    }

    void aStepThatPaintsTheSameLineFollows() {
        use("count-crossings");
        set("counter", "line_segment", toList({{1, 2}, {3, 4}}));
        set("line", "zone", toList({{1, 2}, {3, 4}}));
        QCOMPARE(shapes().size(), 1);
        draw(0, {{5, 6}, {7, 8}});
        QCOMPARE(valueOf("line", FieldRole::Line), "[[5,6],[7,8]]");

        set("line", "zone", toList({{1, 2}, {3, 4}}));
        QCOMPARE(shapes().size(), 2);
    }

    void oneOfSeveralZonesChangesAlone() {
        use("time-in-zone");
        const Value triangle = toList({{0, 0}, {9, 0}, {9, 9}});
        setParameter("zone", Value::List{triangle, triangle});
        QCOMPARE(shapes().at(1).name, "zone 2");
        draw(1, {{1, 1}, {5000, 1}, {8, 8}});
        QCOMPARE(valueOf("timer", FieldRole::Zone), "[[[0,0],[9,0],[9,9]],[[1,1],[5000,1],[8,8]]]");
        QVERIFY(!shapes()[0].liesOutside());
        QVERIFY(shapes()[1].liesOutside());
    }

    void whatIsNoShapeCanBeDrawnAnew() {
        use("count-crossings");
        for (const char* value :
             {"null", "[]", "[[1,2]]", "[[1,2],[3,\"x\"]]", "7", "[[1,2],[3,4],[5,6]]", "[[[1,2],[3,4]]]",
              R"({"points":[[1,2],[3,4]]})", R"({"points":7,"size":[9,9]})"}) {
            setParameter("line", parseJson(value));
            QVERIFY2(shapes().at(0).points.empty(), value);
            draw(0, {{5, 6}, {7, 8}});
            QVERIFY2(!outlook().isRefused(), value);
        }
    }

    void aLineBehindAResizeAndACropIsKeptInTheirPixels() {
        use("count-crossings");
        insert(stepOf("absolute_static_crop@v1", "crop",
                      {{"images", "$inputs.image"},
                       {"x_center", 500},
                       {"y_center", 400},
                       {"width", 600},
                       {"height", 400}}),
               "$steps.crop.crops");
        editDraft([](WorkflowDraft& draft) { blocks::resizeFirst(draft, "image", 1920); });
        const std::vector<Shape> before = shapes();
        QCOMPARE(before.at(0).points, (std::vector<PointF>{{400, 400}, {1600, 1200}}));
        draw(1, {{400, 500}, {1000, 1200}});
        QCOMPARE(valueOf("counter", FieldRole::Line), "[[0,50],[300,400]]");
    }

    void aCropCutsWhatWasDrawn_data() {
        QTest::addColumn<QString>("block");
        QTest::newRow("absolute") << "absolute_static_crop@v1";
        QTest::newRow("relative") << "relative_statoic_crop@v1";
    }
    void aCropCutsWhatWasDrawn() {
        QFETCH(QString, block);
        use("detect");
        insert(stepOf(block.toStdString(), "crop", {{"images", "$inputs.image"}}), "$steps.crop.crops");
        QVERIFY(outlook().isRefused());
        draw(0, {{1001, 2160}, {0, 333}});
        // Its sides are of even length.
        const Outline outline = plan::outlineOf(m_settings);
        QCOMPARE(SeenPictures(outline, fourK).of(*outline.find("model")).room, (Box{0, 333, 1000, 2159}));
    }

    void aZoneInSlicesHasNoPlaceInTheInput() {
        use("time-in-zone");
        set("zone", "zone", toList({{0, 0}, {90, 0}, {0, 90}}));
        insert(stepOf("image_slicer@v2", "slicer", {{"image", "$inputs.image"}}), "$steps.slicer.slices");
        set("zone", "image", "$steps.slicer.slices");
        VERIFY_CONTAINS(shapes().at(1).on.toInput.obstacle, "each slice or crop apart");
    }

    void aLineFollowsWhatMovesThePicture_data() {
        QTest::addColumn<QString>("step");
        QTest::addColumn<QString>("output");
        QTest::addColumn<QString>("expected");
        // The line runs from (1000, 400) to (2000, 1400). A mirror must also swap its ends, to keep its "in"
        // side.
        QTest::newRow("mirror") << "'image_preprocessing@v1','task_type':'flip','flip_type':'horizontal'"
                                << "image" << "[[1840,1400],[2840,400]]";
        QTest::newRow("half turn") << "'image_preprocessing@v1','task_type':'flip','flip_type':'both'"
                                   << "image" << "[[2840,1760],[1840,760]]";
        // OpenCV turns about the pixel (1920, 1080), whose centre is half a pixel past the middle.
        QTest::newRow("quarter turn") << "'image_preprocessing@v1','task_type':'rotate','rotation_degrees':90"
                                      << "image" << "[[400,2841],[1400,1841]]";
        QTest::newRow("perspective")
            << "'perspective_correction@v1','warp_image':true,'perspective_polygons':"
               "[[1000,400],[2050,350],[2000,1400],[950,1500]]"
            << "warped_image" << "[[0,0],[999,999]]";
        QTest::newRow("lens") << "'camera-calibration@v1','fx':9,'fy':9,'cx':9,'cy':9,'k1':0,'k2':0,'k3':0,"
                                 "'p1':0,'p2':0"
                              << "calibrated_image" << "the step 'change' bends";
        QTest::newRow("auto rotate") << "'auto_rotate_on_edges@v1'" << "image" << "'change' gives differs";
    }
    void aLineFollowsWhatMovesThePicture() {
        QFETCH(QString, step);
        QFETCH(QString, output);
        QFETCH(QString, expected);
        use("count-crossings");
        insertText("'image':'$inputs.image','type':'roboflow_core/" + step.mid(1), output);
        if (!expected.startsWith('[')) {
            VERIFY_CONTAINS(shapes().at(0).on.toInput.obstacle, expected.toStdString());
            QVERIFY(shapes()[0].points.empty());
            return;
        }
        draw(0, {{1000, 400}, {2000, 1400}});
        QCOMPARE(valueOf("counter", FieldRole::Line), expected.toStdString());
        QCOMPARE_LT(std::hypot(shapes()[0].points.at(0).x - 1000, shapes()[0].points[0].y - 400), 3);
    }

    void aLineFollowsObjectsThatAreMovedWithoutTheirPicture() {
        use("count-crossings");
        editDraft([](WorkflowDraft& draft) {
            draft.add(
                Problem::Place::Step, "roboflow_core/perspective_correction@v1", "above",
                {{"images", "$inputs.image"},
                 {"predictions",
                  draft.entry({Problem::Place::Step, "counter"}).find("detections")->asString()},
                 {"perspective_polygons", toList({{1000, 400}, {2050, 350}, {2000, 1400}, {950, 1500}})}});
        });
        set("counter", "detections", "$steps.above.corrected_coordinates");
        draw(0, {{1000, 400}, {2000, 1400}});
        QCOMPARE(valueOf("counter", FieldRole::Line), "[[0,0],[999,999]]");

        set("above", "extend_perspective_polygon_by_detections_anchor", "ALL");
        VERIFY_CONTAINS(shapes().at(0).on.toInput.obstacle, "'above' gives differs");
    }

    void aLineOnAPanoramaOrBehindAVaryingTurnHasNoFixedPlace() {
        use("count-crossings");
        insertText(
            "'type':'roboflow_core/stitch_images@v1','image1':'$inputs.image','image2':'$inputs.image'",
            "stitched_image");
        const Outline outline = plan::outlineOf(m_settings);
        VERIFY_CONTAINS(SeenPictures(outline, {320, 240}).of(*outline.find("counter")).toInput.obstacle,
                        "'change' gives differs");

        use("count-crossings");
        insertText(
            "'type':'roboflow_core/image_preprocessing@v1','image':'$inputs.image','task_type':'rotate',"
            "'rotation_degrees':'$inputs.angle'",
            "image");
        editDraft([](WorkflowDraft& draft) { draft.addParameter("angle", 90); });
        QVERIFY(shapes().at(0).hasRoom());
        m_settings.metadataMapping["angle"] = "angle";
        VERIFY_CONTAINS(shapes().at(0).on.toInput.obstacle, "'change' gives differs");
    }

    void aLineIsPlacedBeforeAModelIsChosenAndBehindStitchedSlices() {
        use("count-crossings");
        insert(stepOf("image_slicer@v2", "slicer", {{"image", "$inputs.image"}}), "$steps.slicer.slices");
        editDraft([](WorkflowDraft& draft) {
            draft.add(Problem::Place::Step, "roboflow_core/detections_stitch@v1", "stitch",
                      {{"reference_image", "$inputs.image"}, {"predictions", "$steps.model.predictions"}});
            blocks::resizeFirst(draft, "image", 1920);
        });
        set("tracker", "detections", "$steps.stitch.predictions");
        setParameter("model_id", {});
        draw(0, {{1000, 400}, {2000, 1400}});
        QCOMPARE(valueOf("counter", FieldRole::Line), "[[500,200],[1000,700]]");
    }

    void anAddedZoneHasItsOwnOutputsAndLeavesNoTrace() {
        use("time-in-zone");
        const std::string original = toJson(parseJson(m_settings.definition));
        for (const char* name : {"a", "a_2"}) addAnother(name);
        QCOMPARE(shapes().size(), 3);
        QVERIFY(outlook().plan.value().warnings.empty());
        QCOMPARE(outlook().plan->forecast.totals.inferences, 1);
        VERIFY_CONTAINS(m_settings.definition, "\"a_count\",\"selector\":\"$steps.a_count.output\"");
        draw(1, {{1, 1}, {9, 1}, {9, 9}});
        QCOMPARE(valueOf("a_zone", FieldRole::Zone), "[[1,1],[9,1],[9,9]]");
        QVERIFY_THROWS_EXCEPTION(Refusal, addAnother("tracker"));

        while (shapes().size() > 1) edit([&](Outline& outline) { removeShape(outline, shapes().at(1)); });
        QCOMPARE(m_settings.definition, original);
    }

    void aMalformedWorkflowHasAnEmptyOutline() {
        for (const char* definition : {"", "[]", "{\"steps\": 3}", "{\"steps\": [{}], \"inputs\": [7]}"})
            QVERIFY2(plan::outlineOf({.definition = definition}).definition().isNull(), definition);
    }

    void aProposedFolderIsNewAndStaysInItsParent() {
        QCOMPARE(plan::unusedFolder(dataFolder(), "../My 사진/cars.").string(),
                 (dataFolder() / "my-사진-cars").string());
        std::filesystem::create_directory(dataFolder() / "job");
        QCOMPARE(plan::unusedFolder(dataFolder(), "..").string(), (dataFolder() / "job-2").string());
    }
};
FRAMEMILL_TEST(ShapesTest)
#include "shapes_test.moc"
