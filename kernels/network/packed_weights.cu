// The GPU rounds and reorders a large model's weights in a fraction of the time that a core would take.

#include "kernels/network/convolution_layout.h"
#include "kernels/network/device.cuh"

namespace framemill::network {
namespace {

struct PackingJob {
    const float* weights;
    const WeightReader::Run* steps;
    uint16_t* packed;
    int outputChannels;
    int rowLength;
    int stepCount;
    int warpWidth;
    int sliceWidth;
    int groups;
};

__global__ void packingKernel(const PackingJob job) {
    const int group = globalThread();
    if (group >= job.groups) return;
    const int column = group % job.sliceWidth;
    const int half = group / job.sliceWidth % 2;
    const int step = group / job.sliceWidth / 2;
    const int inWarp = column % job.warpWidth;
    const int channel =
        step / job.stepCount * job.sliceWidth + column - inWarp + channelOfColumn(inWarp, job.warpWidth);
    const WeightReader::Run run = job.steps[step % job.stepCount];
    const int count = channel < job.outputChannels ? run.length - half * channelGroup : 0;
    const float* weights = job.weights + int64_t{channel} * job.rowLength + run.start + half * channelGroup;
    for (int i = 0; i < channelGroup; ++i)
        job.packed[int64_t{group} * channelGroup + i] = __half_as_ushort(i < count ? weights[i] : 0.F);
}

}  // namespace

PackedWeights::PackedWeights(const ConvolutionProblem& problem, std::span<const WeightBlock> steps,
                             int warpWidth, int warps, cudaStream_t stream)
    : slices(ceilDiv(static_cast<int>(problem.bias.size()), warpWidth * warps)),
      weights(steps.size() * stepDepth * slices * warpWidth * warps, stream) {
    std::vector<float> padded(problem.bias.begin(), problem.bias.end());
    padded.resize(slices * warpWidth * warps);
    bias = {padded, stream};

    const WeightReader reader(problem);
    std::vector<WeightReader::Run> runs;
    for (const WeightBlock& step : steps) runs.push_back(reader.locate(step));
    const DeviceBuffer<WeightReader::Run> deviceRuns(runs, stream);
    const DeviceBuffer<float> plain(problem.weights, stream);
    const PackingJob job{.weights = plain.data(),
                         .steps = deviceRuns.data(),
                         .packed = weights.data(),
                         .outputChannels = static_cast<int>(problem.bias.size()),
                         .rowLength = reader.rowLength(),
                         .stepCount = static_cast<int>(steps.size()),
                         .warpWidth = warpWidth,
                         .sliceWidth = warpWidth * warps,
                         .groups = static_cast<int>(weights.size() / channelGroup)};
    constexpr int threads = 256;
    Launch(packingKernel, job, dim3(ceilDiv(job.groups, threads)), threads).enqueue(stream);
}

}  // namespace framemill::network
