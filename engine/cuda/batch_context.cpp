#include "engine/cuda/batch_context.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/models/class_scores.h"

namespace framemill::cuda {
namespace {

/// Masks are computed in turns of at most so many cells and words, unless a single one has more.
constexpr int64_t maskTurnLength = 2 << 20;

/// The buffer's memory, with room for `size`; its contents are lost if it has to grow.
template <class Buffer, class... Arguments>
auto* withRoom(Buffer& buffer, size_t size, const Arguments&... arguments) {
    if (buffer.size() < size) {
        buffer = Buffer();
        buffer = Buffer(std::bit_ceil(std::max<size_t>(size, 4096)), arguments...);
    }
    return buffer.data();
}

cudaEvent_t newSleepingEvent() {
    cudaEvent_t event = nullptr;
    checkCuda(cudaEventCreateWithFlags(&event, cudaEventBlockingSync | cudaEventDisableTiming));
    return event;
}

}  // namespace

BatchContext::BatchContext(const models::ModelSpec& spec, const Network& network, int capacity)
    : m_spec(spec), m_done(newSleepingEvent()), m_runner(network, capacity, m_stream) {
    for (const int index : spec.outputs) {
        const NetworkOutput& output = m_runner.output(index);
        m_outputs.push_back(
            {output.data, output.type == onnx::ElementType::Float16, output.shape, output.strides});
    }
}

BatchContext::~BatchContext() {
    cudaStreamSynchronize(m_stream);
}

void BatchContext::enqueueNetwork(std::span<const InputPicture> pictures) {
    const Size size = m_spec.info.inputSize;
    fillNetworkInput(pictures, m_spec.colors, size.width, size.height, m_runner.input(), m_stream);
    m_runner.run(int(pictures.size()));
}

void BatchContext::sleepUntilDone() {
    checkCuda(cudaEventRecord(m_done.get(), m_stream));
    checkCuda(cudaEventSynchronize(m_done.get()));
}

std::vector<std::optional<Detections>> BatchContext::detect(std::span<const InputPicture> pictures,
                                                            std::span<const models::Placement> placements,
                                                            const models::DetectOptions& options) {
    const auto [head, masks] = models::interpretDetector(m_spec, m_outputs);
    const SelectionRule rule = models::selectionRule(m_spec, head, options);
    const size_t images = pictures.size(), room = size_t(capacity()) * rule.limit,
                 extras = head.extras.columns;
    const SelectedObjects selected{withRoom(m_counts, capacity()), withRoom(m_objects, room),
                                   withRoom(m_values, room * extras)};
    void* workspace = withRoom(m_workspace, selectObjectsWorkspaceBytes(head, rule, capacity()), m_stream);
    enqueueNetwork(pictures);
    selectObjects(head, rule, int(images), workspace, selected, m_stream);
    sleepUntilDone();

    std::vector<std::optional<Detections>> results(images);
    std::vector<MaskOrder> orders;
    for (size_t image = 0; image < images; ++image) {
        if (selected.counts[image] == SelectedObjects::notFinite) continue;
        size_t place = image * rule.limit;
        for (Detection& detection : results[image].emplace(selected.counts[image])) {
            const Candidate& object = selected.objects[place];
            detection = placements[image].toDetection(object, {selected.extras + place++ * extras, extras});
            if (masks) orders.push_back({placements[image].planMask(*masks, int(image), object), &detection});
        }
    }
    if (orders.empty()) return results;

    std::fill_n(withRoom(m_notFinite, capacity()), images, 0);
    addMasks(*masks, orders);
    for (size_t image = 0; image < images; ++image)
        if (m_notFinite.data()[image] != 0) results[image].reset();
    return results;
}

void BatchContext::addMasks(const MaskHead& head, std::span<const MaskOrder> orders) {
    MaskPlan* plans = withRoom(m_plans, orders.size());
    while (!orders.empty()) {
        MaskBatch batch{.notFinite = m_notFinite.data()};
        for (const MaskOrder& order : orders) {
            const int64_t cellEnd = batch.cellCount + order.plan.cellCount();
            const int64_t wordEnd = batch.wordCount + order.plan.wordCount();
            if (batch.planCount > 0 && std::max(cellEnd, wordEnd) > maskTurnLength) break;
            MaskPlan& plan = plans[batch.planCount++] = order.plan;
            plan.firstCell = std::exchange(batch.cellCount, cellEnd);
            plan.firstWord = std::exchange(batch.wordCount, wordEnd);
        }
        batch.plans = withRoom(m_devicePlans, batch.planCount, m_stream);
        batch.cells = withRoom(m_cells, batch.cellCount, m_stream);
        batch.words = withRoom(m_words, batch.wordCount);
        checkCuda(cudaMemcpyAsync(m_devicePlans.data(), plans, batch.planCount * sizeof(MaskPlan),
                                  cudaMemcpyHostToDevice, m_stream));
        computeMasks(head, batch, m_stream);
        sleepUntilDone();

        for (int i = 0; i < batch.planCount; ++i) {
            const uint32_t* words = batch.words + plans[i].firstWord;
            orders[i].object->mask = models::toMask(plans[i], {words, words + plans[i].wordCount()});
        }
        orders = orders.subspan(batch.planCount);
    }
}

std::vector<std::optional<std::vector<float>>> BatchContext::classify(std::span<const InputPicture> pictures,
                                                                      models::Labels labels) {
    const MatrixView scores = models::interpretClassifier(m_spec, m_outputs);
    const size_t elementBytes = scores.isHalf ? 2 : 4;
    MatrixView copy = scores;
    copy.imageStride = (scores.columns - 1) * scores.columnStride + 1;
    copy.data = withRoom(m_values, capacity() * copy.imageStride);
    enqueueNetwork(pictures);
    checkCuda(cudaMemcpy2DAsync(m_values.data(), copy.imageStride * elementBytes, scores.data,
                                scores.imageStride * elementBytes, copy.imageStride * elementBytes,
                                pictures.size(), cudaMemcpyDeviceToHost, m_stream));
    sleepUntilDone();

    std::vector<std::optional<std::vector<float>>> results;
    for (int image = 0; image < std::ssize(pictures); ++image) {
        std::vector<float> outputs = models::rowOf(copy, image, 0);
        // Here even minus infinity may be an overflow.
        const bool allFinite = std::ranges::all_of(outputs, [](float value) { return isFinite(value); });
        results.push_back(allFinite ? models::classScores(m_spec, std::move(outputs), labels) : std::nullopt);
    }
    return results;
}

}  // namespace framemill::cuda
