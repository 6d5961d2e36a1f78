#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/cuda/device_pictures.h"
#include "engine/cuda/network_runner.h"
#include "engine/models/networks/network_batch.h"
#include "kernels/device_buffer.h"
#include "kernels/pinned_buffer.h"
#include "kernels/stream.h"

namespace framemill::cuda {

/// All that one batch needs on the GPU: a stream, the network's arena, and buffers that grow to what is asked
/// of them. For one thread at a time, which sleeps while it waits. Throws OutOfMemory and GpuError.
class BatchContext : public models::NetworkBatch {
public:
    /// `spec` and `program` must outlive it.
    BatchContext(const models::NetworkSpec& spec, const network::Program& program, int capacity);
    /// Waits for work that an exception left running.
    ~BatchContext() override;

    int capacity() const { return m_runner.capacity(); }

    /// Begins a new batch. Both arguments must last until finish().
    void start(std::span<const models::NetworkInputs> inputs, const DevicePictures& pictures);
    /// Waits for whatever is still running.
    void finish();

    std::vector<models::Tensor> copyOutput(size_t output) override;
    std::vector<std::vector<models::ChosenObject>> chooseObjects(const DetectionHead& head,
                                                                 const SelectionRule& rule) override;
    std::vector<std::vector<uint32_t>> makeMasks(const MaskHead& head,
                                                 std::span<const MaskPlan> plans) override;

private:
    /// Lowers the limit of `rule` to the places that each picture has in the answer.
    SelectedObjects selectWithRoom(const DetectionHead& head, SelectionRule& rule);
    struct EventDestroyer {
        void operator()(cudaEvent_t event) const noexcept { cudaEventDestroy(event); }
    };

    void sleepUntilDone();
    /// A cleared flag for each item, for kernels to set.
    int* clearNotFinite();
    void rejectNotFinite(const char* part);

    const models::NetworkSpec& m_spec;
    Stream m_stream;
    std::unique_ptr<CUevent_st, EventDestroyer> m_done;
    bool m_isRunning = false;
    NetworkRunner m_runner;
    /// In the order of `outputs`.
    std::vector<network::Tensor> m_outputs;

    DeviceBuffer<std::byte> m_workspace;
    DeviceBuffer<MaskPlan> m_devicePlans;
    DeviceBuffer<float> m_cells;
    PinnedBuffer<int> m_counts;
    PinnedBuffer<int> m_notFinite;
    /// For each picture.
    int m_objectRoom = 512;
    PinnedBuffer<Candidate> m_objects;
    /// Keypoints, or a small output.
    PinnedBuffer<float> m_values;
    PinnedBuffer<MaskPlan> m_plans;
    PinnedBuffer<uint32_t> m_words;
};

}  // namespace framemill::cuda
