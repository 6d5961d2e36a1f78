#include "kernels/jpeg/decoder_cpu.h"

#include <memory>
#include <numeric>
#include <vector>

#include "kernels/jpeg/colours.h"
#include "kernels/jpeg/preparation.h"
#include "kernels/jpeg/subsequences.h"

namespace framemill::jpeg {
namespace {

/// In this order each thread finds its neighbour's last exit, on which the kernel's rounds end too.
void synchronise(const Task& task, int pass) {
    for (uint32_t index = 0; index < task.subsequenceCount; ++index) {
        const Subsequence subsequence = subsequenceAt(task, index);
        const uint32_t group = index / groupSize;
        const bool beginsGroup = index % groupSize == 0;
        const Guess guess = pass == 0 ? guessEntry(task, task.tables, subsequence)
                                      : Guess{task.entries[index], subsequence.beginsSegment};
        const Position entry = guess.isFirm || (beginsGroup && pass == 0) ? guess.entry
                               : beginsGroup ? task.groupExits[(pass - 1) % 2][group - 1]
                                             : task.exits[index - 1];
        if (pass == 0 || entry != task.entries[index]) {
            const Passage passage = skim(task, task.tables, entry, subsequence.endBit);
            task.entries[index] = entry;
            task.exits[index] = passage.exit;
            task.blockCounts[index] = passage.blocks;
        }
        task.groupExits[pass % 2][group] = task.exits[index];
    }
}

bool findAllBlocks(const Task& task) {
    const uint32_t count = task.subsequenceCount;
    for (int pass = 0; pass < passes; ++pass) synchronise(task, pass);
    std::exclusive_scan(task.blockCounts, task.blockCounts + count, task.blockCounts, 0U);
    // The kernel's threads do not stop at another's refusal either.
    bool isSound = true;
    for (uint32_t index = 0; index < count; ++index) isSound &= findBlocks(task, task.tables, index);
    std::exclusive_scan(task.dcSums, task.dcSums + count, task.dcSums, DcSums{});
    return isSound;
}

bool decodePlane(const Task& task, int component) {
    Dequantisers dequantisers;
    for (int place = 0; place < blockArea; ++place)
        setDequantiser(dequantisers, task.quantisers[component], place);
    std::array<int16_t, blockArea> coefficients;
    bool isSound = true;
    for (uint32_t index = 0; index < task.planes[component].blocks; ++index)
        isSound &= decodeBlock<1>(task, component, index, task.tables.of(component > 0, true), dequantisers,
                                  coefficients.data());
    return isSound;
}

}  // namespace

bool decodeOnCpu(const Picture& picture, const BgrSurface& target) {
    // Each array by itself and full of rubbish, so that tests and sanitizers see what a kernel would get
    // away with.
    std::vector<std::vector<uint8_t>> arrays;
    const Allocate allocate = [&](size_t bytes) { return arrays.emplace_back(bytes, 0xa5).data(); };
    const auto task = std::make_unique<Task>();
    layOut(picture, allocate, allocate, *task);
    task->target = target;
    packScan(picture, const_cast<uint32_t*>(task->words), const_cast<Segment*>(task->segments), *task);

    if (task->isRefused || !findAllBlocks(*task)) return false;
    for (int component = 0; component < 3; ++component)
        if (!decodePlane(*task, component)) return false;
    for (int y = 0; y < task->height; ++y)
        for (int x = 0; x < task->width; x += runLength) paintRun(*task, x, y);
    return true;
}

}  // namespace framemill::jpeg
