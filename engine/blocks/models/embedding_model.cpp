#include <fmt/format.h>

#include "engine/base/sha256.h"
#include "engine/blocks/models/model_fields.h"

namespace framemill::blocks {
namespace {

struct EmbeddingModel {
    ModelFields model;
    models::Cut cut = models::Cut::Features;

    void fields(Fields& f) {
        f("data", model.image, {.help = FM_TR("block", "The image, slice or crop to look at.")});
        model.declareModelId(f);
        f("output_type", cut,
          {.help = FM_TR("block",
                         "The numbers that go into the classifier's last layer, or those that come out."),
           .supply = Supply::Literal,
           .choices = "feature_vector|logits"});
    }

    struct Output {
        std::vector<double> embedding;
        Value::Object info;

        void fields(Fields& f) {
            f("embedding", embedding, {.help = FM_TR("block", "The numbers, not normalised.")});
            f("embedding_info", info,
              {.help =
                   FM_TR("block", "How they were made. Compare only embeddings with the same space_id.")});
        }
    };

    void check(const Services& services) const try {
        model.check(services, models::Task::Classification);
        if (services.models) services.models->embed(model.modelId, cut, {}, {});
    } catch (const UnsupportedModel& error) {
        throw FieldError("model_id", error.what());
    }

    static std::vector<Output> runBatch(std::span<EmbeddingModel* const> blocks, std::span<Call> calls) {
        const Call& call = calls.front();
        const auto canShareCall = [](const EmbeddingModel& first, const EmbeddingModel& other) {
            return first.model.modelId == other.model.modelId;
        };
        std::vector<Output> outputs;
        forEachRun(blocks, canShareCall, [&](size_t first, size_t count) {
            const EmbeddingModel& settings = *blocks[first];
            const models::Embeddings found = call.services().models->embed(
                settings.model.modelId, settings.cut, imagesOf(blocks.subspan(first, count)), call.stop());
            const Value::Object info = settings.describe(found);
            for (const std::vector<float>& vector : found.vectors)
                outputs.push_back({std::vector<double>(vector.begin(), vector.end()), info});
        });
        return outputs;
    }

    Value::Object describe(const models::Embeddings& found) const {
        const bool isLogits = cut == models::Cut::Logits;
        const char* definition = isLogits ? "classifier-linear-output@v1" : "classifier-linear-input@v1";
        const size_t dimension = found.vectors.front().size();
        const std::string space =
            fmt::format("{}\n{}\n{}\n{}", model.modelId, definition, dimension, found.preprocessing);
        return {{"model_id", model.modelId},
                {"feature_definition", definition},
                {"output_type", isLogits ? "logits" : "feature_vector"},
                {"dimension", dimension},
                {"normalization", "none"},
                {"space_id", sha256(space)}};
    }
};

}  // namespace

void addEmbeddingModel(BlockRegistry& registry) {
    addBlock<EmbeddingModel>(
        registry,
        {.type = "roboflow_core/embedding_model",
         .title = FM_TR("block", "Embedding Model"),
         .help = FM_TR(
             "block", "Describes an image by a classifier's inner numbers, which are alike for like images."),
         .hasScalarSettings = true});
}

}  // namespace framemill::blocks
