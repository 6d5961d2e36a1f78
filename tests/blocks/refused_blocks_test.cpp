#include <fmt/ranges.h>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/blocks/blocks.h"
#include "engine/workflow/compiler.h"
#include "engine/workflow/editing/mending.h"
#include "tests/support/block_runner.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::blocks;

namespace {

WorkflowDraft draftWithRefusedSteps() {
    return WorkflowDraft::ofDocument(builtInBlocks(), json(R"({'version': '1.0',
        'inputs': [{'type': 'WorkflowImage', 'name': 'image'}],
        'steps': [
            {'type': 'roboflow_core/sam3@v3', 'name': 'sam', 'images': '$inputs.image',
             'model_id': 'sam3/sam3_final', 'class_names': ['seal'], 'confidence': 0.6},
            {'type': 'BlurVisualization', 'name': 'blur', 'image': '$inputs.image',
             'predictions': '$steps.sam.predictions'},
            {'type': 'roboflow_core/image_blur@v1', 'name': 'soft', 'image': '$inputs.image'},
            {'type': 'roboflow_core/s3_sink@v1', 'name': 'sink', 'content': '$steps.soft.image'}],
        'outputs': [{'type': 'JsonField', 'name': 'hidden', 'selector': '$steps.blur.image'},
                    {'type': 'JsonField', 'name': 'extra', 'selector': '$steps.sam.unheard_of'},
                    {'type': 'JsonField', 'name': 'sent', 'selector': '$steps.sink.message'}]})"));
}

std::string listed(const std::vector<std::string>& names) {
    return fmt::format("{}", fmt::join(names, " "));
}

std::string problemsOfDraft(const WorkflowDraft& draft) {
    return messageOf<DefinitionError>([&] { compileWorkflow(draft.bare(), draft.blocks(), {}); });
}

}  // namespace

class RefusedBlocksTest : public QObject {
    Q_OBJECT
private slots:
    // The list is that of inference 1.8.3.
    void everyTypeOfRoboflowsIsRunOrRefused() {
        const std::vector<std::string> types =
            split(trimmed(readFile(testData("blocks/roboflow_types.txt"))), '\n');
        QCOMPARE_GT(types.size(), 260U);
        for (const std::string& type : types)
            QVERIFY2(
                (builtInBlocks().find(type) == nullptr) != (builtInBlocks().findRefused(type) == nullptr),
                type.c_str());
    }

    void aRefusalHasAReasonAndASubstituteThatRuns() {
        for (const RefusedBlock& block : builtInBlocks().refused()) {
            QVERIFY2(!builtInBlocks().find(block.name) && !block.reason.empty(), block.name.c_str());
            QVERIFY2(block.substitute.empty() || builtInBlocks().find(block.substitute), block.name.c_str());
        }
    }

    void aRemovedStepTakesItsFollowersAlong() {
        WorkflowDraft draft = draftWithRefusedSteps();
        const Mending model = removeRefusedStep(draft, {Problem::Place::Step, "sam"});
        QCOMPARE(listed(model.removedSteps), "blur");
        QCOMPARE(listed(model.removedOutputs), "extra hidden");
        const Mending sink = removeRefusedStep(draft, {Problem::Place::Step, "sink"});
        QCOMPARE(listed(sink.removedOutputs), "sent");
        QCOMPARE(listed(sink.addedOutputs), "image");
        QCOMPARE(show(draft.entries(Problem::Place::Output)),
                 "[{'type':'JsonField','name':'image','selector':'$steps.soft.image'}]");
        QCOMPARE(problemsOfDraft(draft), "");
    }

    void aSubstituteKeepsWhatFits() {
        WorkflowDraft draft = draftWithRefusedSteps();
        const EntryId sam{Problem::Place::Step, "sam"}, sink{Problem::Place::Step, "sink"};
        QVERIFY(!substituteFor(draft, sink));
        removeRefusedStep(draft, sink);
        const Mending mending = substituteRefusedStep(draft, sam);
        QCOMPARE(listed(mending.unsetFields), "");
        QCOMPARE(listed(mending.addedSteps), "finder");
        QCOMPARE(listed(mending.droppedFields), "model_id");
        QCOMPARE(listed(mending.removedSteps), "");
        QCOMPARE(listed(mending.removedOutputs), "extra");
        QCOMPARE(show(draft.entry({Problem::Place::Step, "finder"})),
                 "{'type':'roboflow_core/"
                 "yolo_world_model@v1','name':'finder','confidence':0.6,'iou_threshold':0.5,"
                 "'images':'$inputs.image','class_names':['seal']}");
        QCOMPARE(show(draft.entry(sam)),
                 "{'type':'framemill/outline_boxes@v1','name':'sam','images':'$inputs.image',"
                 "'boxes':'$steps.finder.predictions'}");
        QCOMPARE(problemsOfDraft(draft), "");
    }
};

FRAMEMILL_TEST(RefusedBlocksTest)
#include "refused_blocks_test.moc"
