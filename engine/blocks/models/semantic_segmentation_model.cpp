#include "engine/blocks/models/model_fields.h"
#include "engine/vision/mosaic.h"

namespace framemill::blocks {
namespace {

struct SemanticSegmentationModel {
    ModelFields model;

    void fields(Fields& f) {
        model.declareInputs(f);
        if (f.version() >= 2) model.declareConfidenceMode(f, true);
    }

    struct Output {
        Detections predictions;
        ModelOutputs common;

        void fields(Fields& f) {
            f("predictions", predictions,
              {.help = FM_TR("block", "One mask for each class but the background, with all of its pixels."),
               .kinds = kind::runLengthMasks});
            common.declare(f, 1);
        }
    };

    void check(const Services& services) const { model.check(services, models::Task::SemanticSegmentation); }

    static std::vector<Output> runBatch(std::span<SemanticSegmentationModel* const> blocks,
                                        std::span<Call> calls) {
        const Call& call = calls.front();
        const auto canShareCall = [&](const SemanticSegmentationModel& first,
                                      const SemanticSegmentationModel& other) {
            return first.model.modelId == other.model.modelId && first.options(call) == other.options(call);
        };
        std::vector<Output> outputs;
        forEachRun(blocks, canShareCall, [&](size_t first, size_t count) {
            const SemanticSegmentationModel& settings = *blocks[first];
            const models::Model& loaded = call.services().models->load(settings.model.modelId);
            const auto detect = [&](std::span<const Image> views) {
                return loaded.detect(views, settings.options(call), call.stop());
            };
            for (Detections& rows : findInViews(imagesOf(blocks.subspan(first, count)), detect))
                outputs.push_back(blocks[outputs.size()]->finish(std::move(rows), calls[outputs.size()]));
        });
        return outputs;
    }

    models::DetectOptions options(const Call& call) const {
        if (call.version() == 1) return {.confidence = 0.4F};
        const models::ModelInfo& info = call.services().models->describe(model.modelId);
        return {.confidence = float(model.thresholdOfMode(info.defaultConfidence))};
    }

    Output finish(Detections rows, Call& call) const {
        Output output{std::move(rows), {call.newId(), model.modelId}};
        for (Detection& row : output.predictions) {
            row.id = call.newId();
            row.provenance = model.image.provenance();
        }
        output.predictions.recordSearchOf(*model.image.provenance());
        return output;
    }
};

}  // namespace

void addSemanticSegmentationModel(BlockRegistry& registry) {
    addBlock<SemanticSegmentationModel>(
        registry, {.type = "roboflow_core/roboflow_semantic_segmentation_model",
                   .lastVersion = 2,
                   .title = FM_TR("block", "Semantic Segmentation Model"),
                   .help = FM_TR("block", "Gives a class to every pixel. It runs on the CPU."),
                   .hasScalarSettings = true});
}

}  // namespace framemill::blocks
