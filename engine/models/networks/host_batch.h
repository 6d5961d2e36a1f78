#pragma once

#include "engine/models/networks/network_batch.h"

namespace framemill::models {

/// Outputs that are dense and in host memory, read by the kernels' CPU twins.
class HostBatch : public NetworkBatch {
public:
    /// The outputs hold `slots` items, of which some may be padding.
    explicit HostBatch(int slots) : m_slots(slots) {}

    std::vector<Tensor> copyOutput(size_t output) override;
    std::vector<std::vector<ChosenObject>> chooseObjects(const DetectionHead& head,
                                                         const SelectionRule& rule) override;
    std::vector<std::vector<uint32_t>> makeMasks(const MaskHead& head,
                                                 std::span<const MaskPlan> plans) override;

private:
    int m_slots;
};

}  // namespace framemill::models
