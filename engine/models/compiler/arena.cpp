#include <algorithm>

#include "engine/models/compiler/plan_passes.h"

namespace framemill::network {
namespace {

constexpr int64_t alignment = 256;

int64_t alignedEnd(const Buffer& buffer) {
    return (buffer.offset + buffer.bytes + alignment - 1) / alignment * alignment;
}

/// The first and the last operation that need a buffer.
struct Lifetime {
    size_t first = SIZE_MAX;
    size_t last = 0;

    void include(size_t operation) {
        first = std::min(first, operation);
        last = std::max(last, operation);
    }
    bool isEmpty() const { return first > last; }
    bool overlaps(Lifetime other) const { return first <= other.last && other.first <= last; }
};

std::vector<Lifetime> findLifetimes(const Plan& plan) {
    std::vector<Lifetime> lifetimes(plan.buffers.size());
    const size_t end = plan.operations.size();
    for (size_t index = 0; index < end; ++index) {
        lifetimes[plan.operations[index].output.buffer].include(index);
        for (const View& input : plan.operations[index].inputs) lifetimes[input.buffer].include(index);
    }
    for (const PlanPort& output : plan.outputs) lifetimes[output.view.buffer].include(end);
    for (const PlanPort& input : plan.inputs) lifetimes[input.view.buffer] = {0, end};
    return lifetimes;
}

/// Largest first, each goes into the lowest gap that is free for its whole life.
void placeInArena(Plan& plan, std::vector<size_t> waiting, const std::vector<Lifetime>& lifetimes) {
    std::ranges::stable_sort(waiting, std::greater{},
                             [&](size_t index) { return plan.buffers[index].bytes; });
    std::vector<size_t> placed;  // by offset
    const auto offsetOf = [&](size_t index) { return plan.buffers[index].offset; };
    for (const size_t index : waiting) {
        Buffer& buffer = plan.buffers[index];
        for (const size_t other : placed) {
            if (!lifetimes[index].overlaps(lifetimes[other])) continue;
            if (buffer.offset + buffer.bytes <= offsetOf(other)) break;
            buffer.offset = std::max(buffer.offset, alignedEnd(plan.buffers[other]));
        }
        placed.insert(std::ranges::upper_bound(placed, buffer.offset, {}, offsetOf), index);
        plan.arenaBytes = std::max(plan.arenaBytes, alignedEnd(buffer));
    }
}

}  // namespace

void placeBuffers(Plan& plan) {
    const std::vector<Lifetime> lifetimes = findLifetimes(plan);
    std::vector<size_t> inArena;
    for (size_t index = 0; index < plan.buffers.size(); ++index) {
        Buffer& buffer = plan.buffers[index];
        if (lifetimes[index].isEmpty()) {
            buffer = {};
        } else if (buffer.storage == Storage::Constant) {
            buffer.offset = plan.constantBytes;
            plan.constantBytes = alignedEnd(buffer);
        } else {
            inArena.push_back(index);
        }
    }
    placeInArena(plan, std::move(inArena), lifetimes);
}

}  // namespace framemill::network
