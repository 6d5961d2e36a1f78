#include "engine/models/heads/picture_model.h"

#include <utility>

#include "engine/models/heads/class_regions.h"
#include "engine/models/heads/class_scores.h"
#include "engine/models/heads/model_outputs.h"
#include "engine/models/heads/placement.h"
#include "engine/models/heads/query_keypoints.h"
#include "engine/models/heads/trial.h"
#include "engine/models/networks/network.h"
#include "engine/models/networks/network_batch.h"
#include "engine/vision/mosaic.h"

namespace framemill::models {
namespace {

class PictureModel : public Model {
public:
    PictureModel(const ModelSpec& spec, std::unique_ptr<Network> network)
        : m_spec(spec), m_network(std::move(network)) {}

    std::vector<Detections> detect(std::span<const Image> images, const DetectOptions& options,
                                   const std::stop_token& stop) const override {
        std::vector<Detections> results(images.size());
        const auto read = [&](NetworkBatch& batch, size_t first) {
            const auto found = std::span(results).subspan(first, batch.items);
            if (m_spec.layout == Layout::Semantic)
                readRegions(batch, images.subspan(first), options.confidence, found, stop);
            else
                readObjects(batch, images.subspan(first), options, found);
        };
        m_network->forEachBatch(itemsOf(images), read, stop);
        return results;
    }

    std::vector<std::vector<float>> classify(std::span<const Image> images, Labels labels,
                                             const std::stop_token& stop) const override {
        std::vector<std::vector<float>> results(images.size());
        const auto read = [&](NetworkBatch& batch, size_t first) {
            classesOfClassifier(m_spec, batch.outputs);  // Refuses outputs of another shape.
            const std::vector<Tensor> outputs = batch.copyOutput(0);
            for (int slot = 0; slot < batch.items; ++slot) {
                if (auto scores = classScores(m_spec, outputs[slot].values(), labels))
                    results[first + slot] = std::move(*scores);
                else
                    batch.reject(slot, "class scores");
            }
        };
        m_network->forEachBatch(itemsOf(images), read, stop);
        return results;
    }

private:
    std::vector<NetworkInputs> itemsOf(std::span<const Image> images) const {
        std::vector<NetworkInputs> items;
        items.reserve(images.size());
        for (const Image& image : images)
            items.emplace_back().emplace(
                m_spec.network.inputs.front().name,
                PlacedPicture{&sketchOrSelf(image), Placement(m_spec, image.size()).window()});
        return items;
    }

    void readObjects(NetworkBatch& batch, std::span<const Image> images, const DetectOptions& options,
                     std::span<Detections> found) const {
        const auto [head, masks] =
            interpretDetector(m_spec, batch.outputs, batch.suppressionLeft.has_value());
        const SelectionRule rule = selectionRule(m_spec, head, options, batch.suppressionLeft);
        const auto chosen = m_spec.layout == Layout::RfDetr && m_spec.keypointCount > 0
                                ? chooseWithKeypoints(batch, head, rule)
                                : batch.chooseObjects(head, rule);
        std::vector<MaskPlan> plans;
        for (int slot = 0; slot < batch.items; ++slot) {
            const Placement placement(m_spec, images[slot].size());
            found[slot].clear();
            found[slot].reserve(chosen[slot].size());
            for (const auto& [object, keypoints] : chosen[slot]) {
                if (m_spec.needsTrial) requirePossibleScore(m_spec, object.score);
                found[slot].push_back(placement.toDetection(object, keypoints));
                if (masks) plans.push_back(placement.planMask(*masks, slot, object));
            }
        }
        if (!masks || plans.empty()) return;
        std::vector<std::vector<uint32_t>> words = batch.makeMasks(*masks, plans);
        size_t next = 0;
        for (Detections& objects : found) {
            for (Detection& object : objects) {
                object.mask = toMask(plans[next], std::move(words[next]));
                ++next;
            }
        }
    }

    /// Sure keypoints raise a score, so the threshold comes after them.
    std::vector<std::vector<ChosenObject>> chooseWithKeypoints(NetworkBatch& batch, const DetectionHead& head,
                                                               SelectionRule rule) const {
        const float threshold = std::exchange(rule.threshold, 0.F);
        std::vector<std::vector<ChosenObject>> chosen = batch.chooseObjects(head, rule);
        const std::vector<Tensor> keypoints = batch.copyOutput(batch.outputs.size() - 1);
        for (int slot = 0; slot < batch.items; ++slot) {
            if (addQueryKeypoints(m_spec, keypoints[slot], threshold, chosen[slot])) continue;
            chosen[slot].clear();
            batch.reject(slot, "keypoints");
        }
        return chosen;
    }

    /// The logits are on the host, since requireGpuLayout() keeps this layout there.
    void readRegions(NetworkBatch& batch, std::span<const Image> images, float threshold,
                     std::span<Detections> found, const std::stop_token& stop) const {
        for (int slot = 0; slot < batch.items; ++slot) {
            if (auto regions =
                    classRegions(m_spec, batch.outputs[0], slot, images[slot].size(), threshold, stop))
                found[slot] = std::move(*regions);
            else
                batch.reject(slot, "class scores");
        }
    }

    const ModelSpec& m_spec;
    std::unique_ptr<Network> m_network;
};

}  // namespace

std::unique_ptr<Model> pictureModel(const ModelSpec& spec, std::unique_ptr<Network> network) {
    return std::make_unique<PictureModel>(spec, std::move(network));
}

}  // namespace framemill::models
