#include <cfloat>

#include "kernels/block_top_k.cuh"
#include "kernels/cuda_check.h"
#include "kernels/select_objects.h"

namespace framemill {
namespace {

constexpr int threads = BlockTopK::threads;

struct Workspace {
    /// [image, limit]
    Candidate* kept;
    /// [image, contender]
    Candidate* contenders;
    /// [image, candidate]: minus infinity for one that does not pass, and NaN for one that is not finite.
    float* scores;
    int* classIds;
};

__global__ void scoreKernel(const __grid_constant__ DetectionHead head, float threshold,
                            Workspace workspace) {
    const int index = int(blockIdx.x * blockDim.x + threadIdx.x), image = int(blockIdx.y);
    if (index >= head.candidates()) return;
    const CandidateScore scored = scoreCandidate(head, image, index, threshold);
    const size_t place = size_t(image) * head.candidates() + index;
    workspace.scores[place] = !scored.isFinite ? NAN : scored.passes ? scored.score : -INFINITY;
    workspace.classIds[place] = scored.classId;
}

/// Greedy suppression among one candidate for each thread, best first. Appends the survivors to the `count`
/// objects in `kept`, and returns the new count.
__device__ int suppress(const Candidate& own, bool isAlive, const SelectionRule& rule, bool isOriented,
                        Candidate* kept, int count) {
    // Two of each, so that one barrier a step is enough.
    __shared__ Candidate warpBest[2][BlockTopK::warps];
    __shared__ bool warpHasAny[2][BlockTopK::warps];
    const int lane = int(threadIdx.x) % 32, warp = int(threadIdx.x) / 32;
    for (int i = 0; i < count && isAlive; ++i) isAlive = !rule.hides(kept[i], own, isOriented);

    for (; count < rule.limit; ++count) {
        const int side = count % 2;
        const uint32_t aliveLanes = __ballot_sync(~0U, isAlive);
        const bool leadsWarp = lane == __ffs(int(aliveLanes)) - 1;
        if (leadsWarp) warpBest[side][warp] = own;
        if (lane == 0) warpHasAny[side][warp] = aliveLanes != 0;
        __syncthreads();
        const int bestWarp = __ffs(int(__ballot_sync(~0U, warpHasAny[side][lane % BlockTopK::warps]))) - 1;
        if (bestWarp < 0) break;
        if (leadsWarp && warp == bestWarp) {
            kept[count] = own;
            isAlive = false;
        }
        isAlive = isAlive && !rule.hides(warpBest[side][bestWarp], own, isOriented);
    }
    return count;
}

/// Fast NMS: whether this thread's candidate, which `rank` others are better than, takes part and is hidden
/// by none of them. The block's earlier calls have left theirs in `contenders`.
__device__ bool survivesAllBetter(const Candidate& own, bool hasOwn, int rank, const SelectionRule& rule,
                                  bool isOriented, Candidate* contenders) {
    bool isAlive = hasOwn && rank < rule.contenders;
    if (isAlive) contenders[rank] = own;
    __syncthreads();
    for (int i = 0; i < rank && isAlive; ++i) isAlive = !rule.hides(contenders[i], own, isOriented);
    return isAlive;
}

/// Copies an image's objects out in whole lines, as pinned memory likes. False if this thread met NaN.
__device__ bool deliver(const DetectionHead& head, int image, const Candidate* kept, int count,
                        Candidate* objects, float* extras) {
    bool allFinite = true;
    for (int i = int(threadIdx.x); i < count; i += threads) allFinite &= isFinite(kept[i]);
    for (size_t i = threadIdx.x; i < count * sizeof(Candidate) / sizeof(int); i += threads)
        reinterpret_cast<int*>(objects)[i] = reinterpret_cast<const int*>(kept)[i];
    const int columns = head.extras.columns;
    for (int i = int(threadIdx.x); i < count * columns; i += threads) {
        const float value = head.extras.at(image, kept[i / columns].row, i % columns);
        allFinite &= isFinite(value);
        extras[i] = value;
    }
    return allFinite;
}

/// A block takes an image's candidates in rounds, each the best of those that are left.
__global__ __launch_bounds__(threads) void selectKernel(const __grid_constant__ DetectionHead head,
                                                        SelectionRule rule, Workspace workspace,
                                                        SelectedObjects selected) {
    constexpr int capacity = 8 * threads;
    __shared__ RankKey keys[capacity];
    __shared__ BlockTopK::Scratch scratch;
    BlockTopK selection(scratch, keys, capacity);
    const int image = int(blockIdx.x);
    const size_t firstCandidate = size_t(image) * head.candidates(), firstObject = size_t(image) * rule.limit;
    Candidate* kept = workspace.kept + firstObject;
    Candidate* contenders = workspace.contenders + size_t(image) * rule.contenders;
    const bool isOriented = head.angles.columns > 0;

    int count = 0, ranked = 0;
    for (RankKey most = ~RankKey{0};; most = keys[threads - 1] - 1) {
        selection.start(threads, rankKey(-FLT_MAX, ~0U), most);
        selection.offerValues(workspace.scores + firstCandidate, 0, head.candidates());
        if (__syncthreads_or(selection.sawNan())) break;
        const int found = selection.finish();
        selection.sort(found);

        const bool hasOwn = int(threadIdx.x) < found;
        Candidate own{};
        if (hasOwn) {
            const int index = int(indexOf(keys[threadIdx.x]));
            own = decodeCandidate(head, image, index, valueOf(keys[threadIdx.x]),
                                  workspace.classIds[firstCandidate + index]);
        }
        if (rule.suppresses) {
            const bool isAlive =
                rule.contenders == 0
                    ? hasOwn
                    : survivesAllBetter(own, hasOwn, ranked + int(threadIdx.x), rule, isOriented, contenders);
            count = suppress(own, isAlive, rule, isOriented, kept, count);
        } else {
            if (hasOwn && count + int(threadIdx.x) < rule.limit) kept[count + threadIdx.x] = own;
            count = min(count + found, rule.limit);
        }
        ranked += found;
        if (found < threads || count == rule.limit || (rule.contenders > 0 && ranked >= rule.contenders))
            break;
    }
    __syncthreads();
    const bool allFinite = deliver(head, image, kept, count, selected.objects + firstObject,
                                   selected.extras + firstObject * head.extras.columns);
    if (__syncthreads_or(!allFinite || selection.sawNan())) count = SelectedObjects::notFinite;
    if (threadIdx.x == 0) selected.counts[image] = count;
}

}  // namespace

size_t selectObjectsWorkspaceBytes(const DetectionHead& head, const SelectionRule& rule, int images) {
    return images * ((size_t(rule.limit) + rule.contenders) * sizeof(Candidate) +
                     head.candidates() * (sizeof(float) + sizeof(int)));
}

void selectObjects(const DetectionHead& head, const SelectionRule& rule, int images, void* memory,
                   const SelectedObjects& selected, cudaStream_t stream) {
    if (images == 0) return;
    Workspace workspace{.kept = static_cast<Candidate*>(memory)};
    workspace.contenders = workspace.kept + size_t(images) * rule.limit;
    workspace.scores = reinterpret_cast<float*>(workspace.contenders + size_t(images) * rule.contenders);
    workspace.classIds = reinterpret_cast<int*>(workspace.scores + size_t(images) * head.candidates());
    constexpr int scoreThreads = 128;
    if (head.candidates() > 0)
        scoreKernel<<<dim3(ceilDiv(head.candidates(), scoreThreads), images), scoreThreads, 0, stream>>>(
            head, rule.threshold, workspace);
    selectKernel<<<images, threads, 0, stream>>>(head, rule, workspace, selected);
    checkCuda(cudaGetLastError());
}

}  // namespace framemill
