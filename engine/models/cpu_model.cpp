#include "engine/models/cpu_model.h"

#include <fmt/format.h>
#include <opencv2/core/mat.hpp>

#include "engine/base/errors.h"
#include "engine/models/class_regions.h"
#include "engine/models/class_scores.h"
#include "engine/models/cpu_pool.h"
#include "engine/models/onnx_session.h"
#include "engine/models/placement.h"

namespace framemill::models {
namespace {

class CpuModel : public Model {
public:
    CpuModel(const ModelSpec& spec, CpuPool& pool) : m_spec(spec), m_session(spec), m_pool(pool) {}

    std::vector<Detections> detect(std::span<const Image> images, const DetectOptions& options,
                                   const std::stop_token& stop) const override {
        std::vector<Detections> results(images.size());
        run(images, stop, [&](size_t index, std::span<const OutputTensor> outputs, int slot) {
            const Size picture = images[index].size();
            if (m_spec.layout != Layout::Semantic)
                results[index] = objectsOf(interpretDetector(m_spec, outputs), slot, picture, options);
            else if (auto regions = classRegions(m_spec, outputs[0], slot, picture, options.confidence, stop))
                results[index] = std::move(*regions);
            else
                failNotFinite("class scores");
        });
        return results;
    }

    std::vector<std::vector<float>> classify(std::span<const Image> images, Labels labels,
                                             const std::stop_token& stop) const override {
        std::vector<std::vector<float>> results(images.size());
        run(images, stop, [&](size_t index, std::span<const OutputTensor> outputs, int slot) {
            auto scores = classScores(m_spec, rowOf(interpretClassifier(m_spec, outputs), slot, 0), labels);
            if (!scores) failNotFinite("class scores");
            results[index] = std::move(*scores);
        });
        return results;
    }

private:
    /// Takes an image's index, the outputs of its batch, and its place in that batch.
    using Reader = std::function<void(size_t, std::span<const OutputTensor>, int)>;

    void run(std::span<const Image> images, const std::stop_token& stop, const Reader& read) const {
        const size_t batchSize = m_session.batchSize();
        const size_t imageLength = m_spec.info.inputSize.area() * m_spec.colors.channels;
        const auto runBatch = [&](size_t batch) {
            const size_t first = batch * batchSize, count = std::min(batchSize, images.size() - first);
            // Kept, because fresh pages for every image would cost more than filling them.
            thread_local std::vector<float> input;
            input.resize(batchSize * imageLength);
            for (size_t slot = 0; slot < count; ++slot)
                fill(images[first + slot], &input[slot * imageLength]);
            std::fill(input.data() + count * imageLength, input.data() + input.size(), 0.0F);
            const OnnxSession::Outputs outputs = m_session.run(input, stop);
            for (const OutputTensor& output : outputs.tensors)
                if (output.shape.empty() || output.shape[0] != int64_t(batchSize)) failNotBatched();
            for (size_t slot = 0; slot < count; ++slot) read(first + slot, outputs.tensors, int(slot));
        };
        m_pool.forEach((images.size() + batchSize - 1) / batchSize, runBatch, stop);
    }

    void fill(const Image& image, float* input) const {
        const Placement placement(m_spec, image.size());
        const cv::Mat pixels = image.readBgr();
        const Size size = m_spec.info.inputSize;
        fillNetworkInputOnCpu({pixels.data, pixels.step, pixels.cols, pixels.rows, placement.window()},
                              m_spec.colors, size.width, size.height, input);
    }

    Detections objectsOf(const DetectorOutputs& outputs, int slot, Size picture,
                         const DetectOptions& options) const {
        const auto objects =
            selectObjectsOnCpu(outputs.head, selectionRule(m_spec, outputs.head, options), slot);
        if (!objects) failNotFinite("boxes, scores or keypoints");
        const Placement placement(m_spec, picture);
        Detections detections;
        detections.reserve(objects->size());
        for (const Candidate& object : *objects) {
            detections.push_back(placement.toDetection(object, rowOf(outputs.head.extras, slot, object.row)));
            if (!outputs.masks) continue;
            const MaskPlan plan = placement.planMask(*outputs.masks, slot, object);
            std::vector<uint32_t> words(plan.wordCount());
            if (!computeMaskOnCpu(*outputs.masks, plan, words.data())) failNotFinite("masks");
            detections.back().mask = toMask(plan, std::move(words));
        }
        return detections;
    }

    [[noreturn]] void failNotFinite(std::string_view part) const {
        throw StepError(
            fmt::format("Model '{}' gave NaN or infinity in its {} for this image. Its weights may be "
                        "damaged, or its pre-processing settings wrong. `framemill models check` names the "
                        "first layer at fault.",
                        m_spec.id, part));
    }

    [[noreturn]] void failNotBatched() const {
        throw UnsupportedModel(fmt::format(
            "The outputs of model '{}' do not start with the batch dimension. Export it again without "
            "post-processing.",
            m_spec.id));
    }

    const ModelSpec& m_spec;
    OnnxSession m_session;
    CpuPool& m_pool;
};

}  // namespace

std::unique_ptr<Model> loadCpuModel(const ModelSpec& spec, CpuPool& pool) {
    return std::make_unique<CpuModel>(spec, pool);
}

}  // namespace framemill::models
