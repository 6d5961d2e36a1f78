#include "engine/cuda/batch_context.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/cuda/allocation_stream.h"
#include "kernels/copy_output.h"

namespace framemill::cuda {
namespace {

/// Masks are computed in turns of at most so many cells and words, unless a single one has more.
constexpr int64_t maskTurnLength = 2 << 20;

/// An output of more numbers for each item stays on the GPU: it is most likely the input of another network.
constexpr size_t longestHostOutput = 1 << 15;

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

const network::PlanPort& portNamed(const std::vector<network::PlanPort>& ports, const std::string& name) {
    return *std::ranges::find(ports, name, &network::PlanPort::name);
}

void downloadFloats(float* target, const float* source, size_t count) {
    checkCuda(
        cudaMemcpyAsync(target, source, count * sizeof(float), cudaMemcpyDeviceToHost, cudaStreamPerThread));
    checkCuda(cudaStreamSynchronize(cudaStreamPerThread));
}

}  // namespace

BatchContext::BatchContext(const models::NetworkSpec& spec, const network::Program& program, int capacity)
    : m_spec(spec), m_done(newSleepingEvent()), m_runner(program, capacity, m_stream) {
    suppressionLeft = program.plan().suppression;
    for (const std::string& name : spec.outputs) {
        const network::Tensor& tensor =
            m_outputs.emplace_back(m_runner.bind(portNamed(program.plan().outputs, name)));
        outputs.push_back({tensor.data,
                           tensor.type == network::DataType::Float16,
                           {tensor.shape, tensor.shape + tensor.rank},
                           {tensor.strides, tensor.strides + tensor.rank}});
        outputs.back().shape.front() = capacity;
        outputs.back().strides.front() = tensor.imageBytes / network::byteSize(tensor.type);
    }
}

BatchContext::~BatchContext() {
    cudaStreamSynchronize(m_stream);
}

void BatchContext::start(std::span<const models::NetworkInputs> inputs, const DevicePictures& pictures) {
    items = int(inputs.size());
    rejected.clear();
    m_isRunning = true;
    for (const models::InputSpec& input : m_spec.inputs) {
        if (!input.constant.empty()) continue;
        const network::Tensor target = m_runner.bind(portNamed(m_runner.plan().inputs, input.name));
        if (input.picture) {
            fillNetworkInput(pictures.of(input.name), *input.picture, target.width(), target.height(),
                             target.data, m_stream);
            continue;
        }
        for (int slot = 0; slot < items; ++slot) {
            const auto& source = std::get<models::Tensor>(inputs[slot].at(input.name));
            checkCuda(cudaMemcpyAsync(target.elements<float>(slot), source.data(),
                                      source.size() * sizeof(float), cudaMemcpyDefault, m_stream));
        }
    }
    m_runner.run(items);
}

void BatchContext::finish() {
    if (m_isRunning) sleepUntilDone();
}

void BatchContext::sleepUntilDone() {
    checkCuda(cudaEventRecord(m_done.get(), m_stream));
    checkCuda(cudaEventSynchronize(m_done.get()));
    m_isRunning = false;
}

int* BatchContext::clearNotFinite() {
    std::fill_n(withRoom(m_notFinite, capacity()), items, 0);
    return m_notFinite.data();
}

void BatchContext::rejectNotFinite(const char* part) {
    for (int slot = 0; slot < items; ++slot)
        if (m_notFinite.data()[slot] != 0) reject(slot, part);
}

std::vector<models::Tensor> BatchContext::copyOutput(size_t output) {
    const network::Tensor& source = m_outputs[output];
    const models::Shape shape(source.shape, source.shape + source.rank);
    const size_t length = source.count();
    std::shared_ptr<DeviceBuffer<float>> onDevice;
    if (length > longestHostOutput) {
        onDevice = std::make_shared<DeviceBuffer<float>>(items * length, allocationStream());
        allocationStream().wait();
    }
    float* target = onDevice ? onDevice->data() : withRoom(m_values, capacity() * length);
    // Even minus infinity may be an overflow.
    copyAsFloats(source, items, target, clearNotFinite(), m_stream);
    sleepUntilDone();
    rejectNotFinite("outputs");

    std::vector<models::Tensor> tensors;
    tensors.reserve(items);
    for (int slot = 0; slot < items; ++slot, target += length) {
        if (onDevice)
            tensors.emplace_back(shape, std::shared_ptr<const float>(onDevice, target), downloadFloats);
        else
            tensors.emplace_back(shape, std::vector<float>(target, target + length));
    }
    return tensors;
}

/// Pinned memory for every candidate of every picture would be nearly all waste. So the room follows the
/// fullest picture so far, and a batch that fills it is chosen again.
SelectedObjects BatchContext::selectWithRoom(const DetectionHead& head, SelectionRule& rule) {
    for (const int limit = rule.limit;; m_objectRoom *= 4) {
        rule.limit = std::min(limit, m_objectRoom);
        const size_t room = size_t(capacity()) * rule.limit;
        const SelectedObjects selected{withRoom(m_counts, capacity()), withRoom(m_objects, room),
                                       withRoom(m_values, room * head.extras.columns)};
        void* workspace =
            withRoom(m_workspace, selectObjectsWorkspaceBytes(head, rule, capacity()), m_stream);
        selectObjects(head, rule, items, workspace, selected, m_stream);
        sleepUntilDone();
        if (rule.limit == limit || std::count(selected.counts, selected.counts + items, rule.limit) == 0)
            return selected;
    }
}

std::vector<std::vector<models::ChosenObject>> BatchContext::chooseObjects(const DetectionHead& head,
                                                                           const SelectionRule& rule) {
    SelectionRule fitted = rule;
    const SelectedObjects selected = selectWithRoom(head, fitted);
    const size_t extras = head.extras.columns;

    std::vector<std::vector<models::ChosenObject>> chosen(items);
    for (int slot = 0; slot < items; ++slot) {
        if (selected.counts[slot] == SelectedObjects::notFinite) {
            reject(slot, "boxes, scores or keypoints");
            continue;
        }
        chosen[slot].resize(selected.counts[slot]);
        size_t place = size_t(slot) * fitted.limit;
        for (models::ChosenObject& object : chosen[slot]) {
            const float* values = selected.extras + place * extras;
            object = {selected.objects[place++], {values, values + extras}};
        }
    }
    return chosen;
}

std::vector<std::vector<uint32_t>> BatchContext::makeMasks(const MaskHead& head,
                                                           std::span<const MaskPlan> plans) {
    MaskPlan* turn = withRoom(m_plans, plans.size());
    int* notFinite = clearNotFinite();
    std::vector<std::vector<uint32_t>> masks;
    masks.reserve(plans.size());
    while (masks.size() < plans.size()) {
        MaskBatch batch{.notFinite = notFinite};
        for (const MaskPlan& next : plans.subspan(masks.size())) {
            const int64_t cellEnd = batch.cellCount + next.cellCount();
            const int64_t wordEnd = batch.wordCount + next.wordCount();
            if (batch.planCount > 0 && std::max(cellEnd, wordEnd) > maskTurnLength) break;
            MaskPlan& plan = turn[batch.planCount++] = next;
            plan.firstCell = std::exchange(batch.cellCount, cellEnd);
            plan.firstWord = std::exchange(batch.wordCount, wordEnd);
        }
        batch.plans = withRoom(m_devicePlans, batch.planCount, m_stream);
        batch.cells = withRoom(m_cells, batch.cellCount, m_stream);
        batch.words = withRoom(m_words, batch.wordCount);
        checkCuda(cudaMemcpyAsync(m_devicePlans.data(), turn, batch.planCount * sizeof(MaskPlan),
                                  cudaMemcpyHostToDevice, m_stream));
        computeMasks(head, batch, m_stream);
        sleepUntilDone();

        for (const MaskPlan& plan : std::span(turn, batch.planCount))
            masks.emplace_back(batch.words + plan.firstWord, batch.words + plan.firstWord + plan.wordCount());
    }
    rejectNotFinite("masks");
    return masks;
}

}  // namespace framemill::cuda
