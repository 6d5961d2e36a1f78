#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "engine/models/networks/tensor.h"
#include "engine/models/onnx/suppression.h"
#include "kernels/instance_masks.h"
#include "kernels/select_objects.h"

namespace framemill::models {

struct ChosenObject {
    Candidate candidate;
    /// Its row of DetectionHead::extras.
    std::vector<float> extras;
};

/// The outputs of some items, where the network left them, and the work that can be done on them there. A
/// slot is an item's place in the batch. For one thread.
class NetworkBatch {
public:
    virtual ~NetworkBatch() = default;

    /// Each item's part of one output. The GPU rejects an item that has NaN or infinity in it.
    virtual std::vector<Tensor> copyOutput(size_t output) = 0;
    /// Each item's objects. Rejects an item whose head is not finite.
    virtual std::vector<std::vector<ChosenObject>> chooseObjects(const DetectionHead& head,
                                                                 const SelectionRule& rule) = 0;
    /// The words of each plan's mask. Rejects an item whose masks are not finite.
    virtual std::vector<std::vector<uint32_t>> makeMasks(const MaskHead& head,
                                                         std::span<const MaskPlan> plans) = 0;

    /// Says that a part of an item's outputs, such as "masks", holds NaN or infinity. An item from the GPU is
    /// then run again on the CPU, and one from the CPU fails.
    void reject(int slot, const char* part) { rejected.try_emplace(slot, part); }

    int items = 0;
    /// In the order of NetworkSpec::outputs. They may have room for more items.
    std::vector<OutputTensor> outputs;
    /// Set if the back end stopped before the graph's own suppression. The first output is then the head.
    std::optional<onnx::Suppression> suppressionLeft;
    /// The part at fault, by slot.
    std::map<int, const char*> rejected;
};

}  // namespace framemill::models
