#include <algorithm>
#include <cmath>

#include "engine/blocks/models/model_fields.h"

namespace framemill::blocks {
namespace {

void keepLikelyClasses(Classification& result, const std::vector<float>& scores,
                       const models::ModelInfo& info, double threshold) {
    for (int id = 0; id < std::ssize(scores); ++id)
        if (scores[id] >= threshold)
            result.scores.push_back({id, info.className(id), std::nearbyint(scores[id] * 1e4) / 1e4});
    std::ranges::stable_sort(result.scores, std::greater(), &ClassScore::confidence);
}

void keepAllClasses(Classification& result, const std::vector<float>& scores, const models::ModelInfo& info,
                    double threshold) {
    for (int id = 0; id < std::ssize(scores); ++id) {
        result.scores.push_back({id, info.className(id), scores[id]});
        if (scores[id] >= threshold) result.predictedClasses.push_back(info.className(id));
    }
}

struct ClassificationModel {
    models::Labels labels = models::Labels::Single;
    ModelFields model;

    void fields(Fields& f) { model.declare(f, labels == models::Labels::Multiple); }

    struct Output {
        Classification predictions;
        ModelOutputs common;

        void fields(Fields& f) {
            f("predictions", predictions, {.help = FM_TR("block", "The classes, each with its confidence.")});
            common.declare(f);
        }
    };

    void check(const Services& services) const { model.check(services, models::Task::Classification); }

    static std::vector<Output> runBatch(std::span<ClassificationModel* const> blocks, std::span<Call> calls) {
        models::ModelSource& models = *calls.front().services().models;
        const auto canShareCall = [](const ClassificationModel& first, const ClassificationModel& other) {
            return first.model.modelId == other.model.modelId;
        };
        std::vector<Output> outputs;
        forEachRun(blocks, canShareCall, [&](size_t first, size_t count) {
            const ClassificationModel& settings = *blocks[first];
            const models::ModelInfo& info = models.describe(settings.model.modelId);
            const models::Model& loaded = models.load(settings.model.modelId);
            for (const auto& scores : loaded.classify(imagesOf(blocks.subspan(first, count)), settings.labels,
                                                      calls[first].stop()))
                outputs.push_back(blocks[outputs.size()]->finish(scores, info, calls[outputs.size()]));
        });
        return outputs;
    }

    Output finish(const std::vector<float>& scores, const models::ModelInfo& info, Call& call) const {
        Classification result{.multiLabel = labels == models::Labels::Multiple,
                              .inferenceId = call.newId(),
                              .provenance = model.image.provenance()};
        const double threshold = model.threshold(call.version(), result.multiLabel ? 0.4 : 0.5);
        (result.multiLabel ? keepAllClasses : keepLikelyClasses)(result, scores, info, threshold);
        ModelOutputs common{result.inferenceId, model.modelId};
        return {std::move(result), std::move(common)};
    }
};

}  // namespace

void addClassificationModels(BlockRegistry& registry) {
    addBlock(registry,
             {.type = "roboflow_core/roboflow_classification_model",
              .lastVersion = 3,
              .title = FM_TR("block", "Single-Label Classification Model"),
              .help = FM_TR("block", "Says which one class an image shows."),
              .aliases = "RoboflowClassificationModel|ClassificationModel",
              .hasScalarSettings = true},
             ClassificationModel{models::Labels::Single});
    addBlock(registry,
             {.type = "roboflow_core/roboflow_multi_label_classification_model",
              .lastVersion = 3,
              .title = FM_TR("block", "Multi-Label Classification Model"),
              .help = FM_TR("block", "Says which classes an image shows, of which there may be several."),
              .aliases = "RoboflowMultiLabelClassificationModel|MultiLabelClassificationModel",
              .hasScalarSettings = true},
             ClassificationModel{models::Labels::Multiple});
}

}  // namespace framemill::blocks
