#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/cuda/network.h"
#include "engine/models/model_outputs.h"
#include "engine/models/placement.h"
#include "kernels/device_buffer.h"
#include "kernels/pinned_buffer.h"
#include "kernels/stream.h"

namespace framemill::cuda {

/// All that one batch needs on the GPU: a stream, the network's arena, and buffers that grow to what is asked
/// of them. For one thread at a time, which sleeps while it waits. Throws OutOfMemory and GpuError.
class BatchContext {
public:
    /// `spec` and `network` must outlive it.
    BatchContext(const models::ModelSpec& spec, const Network& network, int capacity);
    /// Waits for work that an exception left running.
    ~BatchContext();

    int capacity() const { return m_runner.capacity(); }

    /// One result for each picture, or nothing for one whose outputs hold NaN or infinity.
    std::vector<std::optional<Detections>> detect(std::span<const InputPicture> pictures,
                                                  std::span<const models::Placement> placements,
                                                  const models::DetectOptions& options);
    std::vector<std::optional<std::vector<float>>> classify(std::span<const InputPicture> pictures,
                                                            models::Labels labels);

private:
    struct EventDestroyer {
        void operator()(cudaEvent_t event) const noexcept { cudaEventDestroy(event); }
    };
    /// A mask to compute, and the object that gets it.
    struct MaskOrder {
        MaskPlan plan;
        Detection* object;
    };

    void enqueueNetwork(std::span<const InputPicture> pictures);
    void sleepUntilDone();
    /// Sets m_notFinite for the images whose masks are spoilt.
    void addMasks(const MaskHead& head, std::span<const MaskOrder> orders);

    const models::ModelSpec& m_spec;
    Stream m_stream;
    std::unique_ptr<CUevent_st, EventDestroyer> m_done;
    NetworkRunner m_runner;
    std::vector<models::OutputTensor> m_outputs;

    DeviceBuffer<std::byte> m_workspace;
    DeviceBuffer<MaskPlan> m_devicePlans;
    DeviceBuffer<float> m_cells;
    PinnedBuffer<int> m_counts;
    PinnedBuffer<int> m_notFinite;
    PinnedBuffer<Candidate> m_objects;
    /// Keypoints, or a classifier's outputs.
    PinnedBuffer<float> m_values;
    PinnedBuffer<MaskPlan> m_plans;
    PinnedBuffer<uint32_t> m_words;
};

}  // namespace framemill::cuda
