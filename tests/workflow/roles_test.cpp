// What the rest of the program learns from a block's declarations.

#include <set>

#include "engine/blocks/blocks.h"
#include "engine/blocks/templates.h"
#include "engine/workflow/block.h"
#include "engine/workflow/compiler.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/editing/shapes.h"
#include "engine/workflow/editing/wiring.h"
#include "engine/workflow/json.h"
#include "tests/support/test.h"

using namespace framemill;

namespace {

/// None of its names is Roboflow's.
struct Tripwire {
    Image image;
    std::vector<PointF> ends;

    void fields(Fields& f) {
        f("image", image, {});
        f("wire", ends, {.role = FieldRole::Line});
    }

    struct Output {
        int trips = 0;
        void fields(Fields& f) { f("trips", trips, {}); }
    };
    Output run() const { return {}; }
};

/// A step of this type, named `inner`, that runs `workflow` on the input image.
EntryId addInnerStep(WorkflowDraft& draft, const WorkflowDraft& workflow) {
    return draft.add(Problem::Place::Step, "roboflow_core/inner_workflow@v1", "inner",
                     {{"workflow_definition", workflow.bare()},
                      {"parameter_bindings", Value::Object{{"image", "$inputs.image"}}}});
}

std::string confidenceOfFirstStep(const WorkflowDraft& draft) {
    return toJson(
        compileWorkflow(draft.bare(), draft.blocks(), {}).steps.at(0).constant(FieldRole::Confidence));
}

}  // namespace

class RolesTest : public QObject {
    Q_OBJECT
private slots:
    void aNewBlocksLineIsDrawnAndRepeated() {
        BlockRegistry registry;
        addBlock<Tripwire>(registry, {.type = "framemill/tripwire"});
        WorkflowDraft draft(registry);
        draft.addOutput({false, addStep(draft, registry.types().front()).name, "trips"});
        Outline outline(registry, draft.text(), "{}");

        Shape line = shapesOf(outline, SeenPictures(outline, {800, 600})).at(0);
        line.points = {{1, 2}, {3, 4}};
        setShape(outline, line);
        QCOMPARE(toJson(*outline.find("tripwire")->fields.find("wire")), "[[1,2],[3,4]]");

        QVERIFY(canBeRepeated(outline, line));
        addAnotherShape(outline, line, "gate");
        QCOMPARE(shapesOf(outline, SeenPictures(outline, {800, 600})).at(1).points.size(), 2U);
        QCOMPARE(textMember(outline.draft().entry({Problem::Place::Output, "gate_trips"}), "selector"),
                 "$steps.gate.trips");
    }

    void theConfidenceIsTheOneThatCounts() {
        WorkflowDraft draft(blocks::builtInBlocks());
        const EntryId model =
            draft.add(Problem::Place::Step, "roboflow_core/roboflow_object_detection_model@v3", "model",
                      {{"images", "$inputs.image"}, {"model_id", "cars/1"}, {"custom_confidence", 0.7}});
        QCOMPARE(confidenceOfFirstStep(draft), "null");
        draft.set(model, "confidence_mode", "custom");
        QCOMPARE(confidenceOfFirstStep(draft), "0.7");

        WorkflowDraft outer(blocks::builtInBlocks());
        addInnerStep(outer, draft);
        QCOMPARE(confidenceOfFirstStep(outer), "0.7");
    }

    void anInnerWorkflowOffersItsOutputs() {
        const WorkflowDraft detect(blocks::builtInBlocks(), blocks::findTemplate("detect")->definition);
        WorkflowDraft draft(blocks::builtInBlocks());
        const std::vector<Source> sources = sourcesIn(draft, addInnerStep(draft, detect));
        QCOMPARE(sources.at(0).selector.text(), "$steps.inner.predictions");
    }

    void noBlockGivesARoleTwice() {
        for (const BlockType& block : blocks::builtInBlocks().types()) {
            std::set<FieldRole> roles;
            for (const auto* fields : {&block.fields, &block.outputs})
                for (const FieldInfo& field : *fields)
                    QVERIFY2(field.options.role == FieldRole::None || roles.insert(field.options.role).second,
                             block.name.c_str());
        }
    }
};
FRAMEMILL_TEST(RolesTest)
#include "roles_test.moc"
