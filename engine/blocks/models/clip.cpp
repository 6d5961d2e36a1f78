#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/blocks/models/versioned_model.h"

namespace framemill::blocks {
namespace {

VersionedModel clipModel(const char* version) {
    return {"clip/", "ViT-B-32|ViT-B-16|ViT-L-14|ViT-L-14-336px|RN50|RN101|RN50x4|RN50x16|RN50x64",
            models::Task::Embedding, version};
}

double cosineBetween(const std::vector<float>& first, const std::vector<float>& second) {
    if (first.size() != second.size())
        throw UnsupportedModel(
            "The model's vectors for images and for texts differ in length. Get it again, with --replace.");
    const auto product = [](const std::vector<float>& left, const std::vector<float>& right) {
        return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
    };
    return product(first, second) / std::sqrt(product(first, first) * product(second, second));
}

struct ClipEmbedding {
    VersionedModel model = clipModel("ViT-B-32");
    Value data;

    void fields(Fields& f) {
        f("data", data,
          {.help = FM_TR("block", "An image, or a text in English."),
           .kinds = kind::image | kind::string,
           .required = true});
        model.declareVersion(f);
    }

    struct Output {
        std::vector<double> embedding;
        void fields(Fields& f) {
            f("embedding", embedding, {.help = FM_TR("block", "The numbers, not normalised.")});
        }
    };

    bool hasText() const { return data.is(Value::Type::String); }

    void check(const Services& services) const {
        if (!hasText() && !data.is(Value::Type::Image))
            throw FieldError("data", "expected an image or a text, but got " + data.describe() + '.');
        model.check(services);
    }

    static std::vector<Output> runBatch(std::span<ClipEmbedding* const> blocks, std::span<Call> calls) {
        const auto canShareCall = [](const ClipEmbedding& first, const ClipEmbedding& other) {
            return first.model.version == other.model.version && first.hasText() == other.hasText();
        };
        std::vector<Output> outputs;
        forEachRun(blocks, canShareCall, [&](size_t first, size_t count) {
            for (const std::vector<float>& vector : embed(blocks.subspan(first, count), calls[first]))
                outputs.push_back({std::vector<double>(vector.begin(), vector.end())});
        });
        return outputs;
    }

    static models::Vectors embed(std::span<ClipEmbedding* const> alike, Call& call) {
        std::vector<std::string> texts;
        std::vector<Image> images;
        for (const ClipEmbedding* block : alike)
            block->hasText() ? texts.push_back(block->data.asString())
                             : images.push_back(block->data.asImage());
        const models::Model& loaded = alike.front()->model.load(call);
        return texts.empty() ? loaded.embedImages(images, call.stop())
                             : loaded.embedTexts(textsFor(call, std::move(texts)), call.stop());
    }
};

struct ClipComparison {
    VersionedModel model = clipModel("ViT-B-16");
    TextList candidates;

    void fields(Fields& f) {
        constexpr std::string_view help =
            FM_TR("block", "Descriptions in English, such as “a photo of a fox”.");
        model.declareImage(f);
        if (f.version() == 1)
            f("texts", candidates, {.help = help, .alias = "text", .required = true});
        else
            f("classes", candidates, {.help = help, .required = true});
        // Roboflow's first version has no such field, and ignores a `version`.
        model.declareVersion(f, f.version() == 1 ? "clip_version" : "version");
    }

    struct Output {
        std::vector<double> similarities;
        ClassScore most, least;
        Classification classification;
        std::string parentId, rootId, predictionType = "classification";

        void fields(Fields& f) {
            f(f.version() == 1 ? "similarity" : "similarities", similarities,
              {.help = FM_TR("block",
                             "For each description the cosine between it and the image, from -1 to 1.")});
            if (f.version() > 1) declareExtremes(f);
            f("parent_id", parentId, {.help = FM_TR("block", "The id of the image, slice or crop.")});
            f("root_parent_id", rootId, {.help = FM_TR("block", "The id of the image that it came from.")});
            if (f.version() == 1)
                f("prediction_type", predictionType, {.help = FM_TR("block", "Always “classification”.")});
        }

        void declareExtremes(Fields& f) {
            f("max_similarity", most.confidence, {.help = FM_TR("block", "The highest of them.")});
            f("most_similar_class", most.className,
              {.help = FM_TR("block", "The description that fits best.")});
            f("min_similarity", least.confidence, {.help = FM_TR("block", "The lowest of them.")});
            f("least_similar_class", least.className,
              {.help = FM_TR("block", "The description that fits worst.")});
            f("classification_predictions", classification,
              {.help = FM_TR("block", "The descriptions as classes, with the cosines for confidences.")});
        }
    };

    void check(const Services& services) const { model.check(services); }
    static void prepare(const Preparation& preparation) { prepareTokenizer(preparation); }

    static std::vector<Output> runBatch(std::span<ClipComparison* const> blocks, std::span<Call> calls) {
        const auto canShareCall = [](const ClipComparison& first, const ClipComparison& other) {
            return first.model.version == other.model.version &&
                   first.candidates.texts == other.candidates.texts;
        };
        std::vector<Output> outputs;
        forEachRun(blocks, canShareCall, [&](size_t first, size_t count) {
            Call& call = calls[first];
            const models::Model& loaded = blocks[first]->model.load(call);
            const models::Vectors texts =
                loaded.embedTexts(textsFor(call, blocks[first]->candidates.texts), call.stop());
            for (const std::vector<float>& image :
                 loaded.embedImages(imagesOf(blocks.subspan(first, count)), call.stop()))
                outputs.push_back(blocks[outputs.size()]->compare(image, texts, calls[outputs.size()]));
        });
        return outputs;
    }

    Output compare(const std::vector<float>& image, const models::Vectors& texts, Call& call) const {
        const std::shared_ptr<const Provenance>& provenance = model.image.provenance();
        Output output{.classification = {.inferenceId = call.newId(), .provenance = provenance},
                      .parentId = provenance->parent.id,
                      .rootId = provenance->root.id};
        std::vector<ClassScore>& scores = output.classification.scores;
        for (int id = 0; id < std::ssize(texts); ++id) {
            output.similarities.push_back(cosineBetween(image, texts[id]));
            scores.push_back({id, candidates.texts[id], output.similarities.back()});
        }
        output.most = output.classification.top();
        output.least = *std::ranges::min_element(scores, {}, &ClassScore::confidence);
        return output;
    }
};

}  // namespace

void addClip(BlockRegistry& registry) {
    addBlock<ClipEmbedding>(
        registry,
        {.type = "roboflow_core/clip",
         .title = FM_TR("block", "CLIP Embedding"),
         .help = FM_TR("block",
                       "Describes an image or a text by numbers that are alike where the meanings are.")});
    addBlock<ClipComparison>(
        registry, {.type = "roboflow_core/clip_comparison",
                   .lastVersion = 2,
                   .title = FM_TR("block", "CLIP Comparison"),
                   .help = FM_TR("block", "Says how well each of your descriptions fits an image."),
                   .aliases = "ClipComparison",
                   .hasScalarSettings = true});
}

}  // namespace framemill::blocks
