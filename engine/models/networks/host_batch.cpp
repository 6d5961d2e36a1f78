#include "engine/models/networks/host_batch.h"

namespace framemill::models {
namespace {

std::vector<float> rowOf(const MatrixView& matrix, int slot, int row) {
    std::vector<float> values(matrix.columns);
    for (int column = 0; column < matrix.columns; ++column) values[column] = matrix.at(slot, row, column);
    return values;
}

}  // namespace

std::vector<Tensor> HostBatch::copyOutput(size_t output) {
    const OutputTensor& whole = outputs[output];
    Shape shape = whole.shape;
    if (m_slots > 1) shape[0] /= m_slots;
    const auto length = int64_t(elementsIn(shape));
    const MatrixView rows{whole.data, whole.isHalf, 1, int(length), length, 0, 1};
    std::vector<Tensor> tensors;
    tensors.reserve(items);
    for (int slot = 0; slot < items; ++slot) tensors.emplace_back(shape, rowOf(rows, slot, 0));
    return tensors;
}

std::vector<std::vector<ChosenObject>> HostBatch::chooseObjects(const DetectionHead& head,
                                                                const SelectionRule& rule) {
    std::vector<std::vector<ChosenObject>> chosen(items);
    for (int slot = 0; slot < items; ++slot) {
        if (const auto objects = selectObjectsOnCpu(head, rule, slot)) {
            for (const Candidate& object : *objects)
                chosen[slot].push_back({object, rowOf(head.extras, slot, object.row)});
        } else {
            reject(slot, "boxes, scores or keypoints");
        }
    }
    return chosen;
}

std::vector<std::vector<uint32_t>> HostBatch::makeMasks(const MaskHead& head,
                                                        std::span<const MaskPlan> plans) {
    std::vector<std::vector<uint32_t>> masks;
    masks.reserve(plans.size());
    for (const MaskPlan& plan : plans)
        if (!computeMaskOnCpu(head, plan, masks.emplace_back(plan.wordCount()).data()))
            reject(plan.image, "masks");
    return masks;
}

}  // namespace framemill::models
