// tests/ui/new_job_test.cpp takes the rest of engine/preview through the window.

#include "engine/workflow/editing/shapes.h"

#include <QTemporaryDir>

#include "engine/blocks/templates.h"
#include "engine/jobs/example.h"
#include "engine/plan/edits.h"
#include "engine/plan/preview/outlook.h"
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
    void set(const std::string& step, const std::string& field, const Value& value) {
        editDraft([&](WorkflowDraft& draft) { draft.set({Problem::Place::Step, step}, field, value); });
    }
    std::string valueOf(const std::string& step, FieldRole role) const {
        const Outline outline = plan::outlineOf(m_settings);
        return toJson(outline.settingOf(*outline.find(step), role)->value);
    }

    std::filesystem::path dataFolder() const { return m_folder.path().toStdString(); }
    plan::Outlook outlook() const {
        plan::DraftInputs inputs;
        inputs.survey.inputs = {{.input = {"a.jpg"}, .size = fourK, .decodedBytes = 3 * fourK.area()}};
        return plan::outlookOf(m_settings, dataFolder(), {.machine = {.freeMemory = int64_t{8} << 30}},
                               &inputs, nullptr);
    }
    std::vector<Shape> shapes() const {
        const plan::Outlook seen = outlook();
        return shapesOf(plan::outlineOf(m_settings), fourK,
                        seen.plan ? &seen.plan->forecast.groups[0].work.pictures : nullptr);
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
             {"null", "[]", "[[1,2]]", "[[1,2],[3,\"x\"]]", "7", "[[1,2],[3,4],[5,6]]", "[[[1,2],[3,4]]]"}) {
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
        QCOMPARE(outlook().plan.value().forecast.groups[0].work.pictures.at("crop"),
                 (Rect{0, 333, 1000, 1826}));
    }

    void aZoneInSlicesHasNoPlaceInTheInput() {
        use("time-in-zone");
        set("zone", "zone", "$steps.count.output");
        insert(stepOf("image_slicer@v2", "slicer", {{"image", "$inputs.image"}}), "$steps.slicer.slices");
        QVERIFY(shapes().empty());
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
