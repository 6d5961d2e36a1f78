#include "engine/blocks/blocks.h"

#include "engine/blocks/refused_blocks.h"

namespace framemill::blocks {

// CMake writes block_list.inc from the lists in the families' folders.
#define BLOCK(family, add) void add(BlockRegistry& registry);
#include "block_list.inc"
#undef BLOCK

const BlockRegistry& builtInBlocks() {
    static const BlockRegistry blocks = [] {
        BlockRegistry registry;
#define BLOCK(family, add)         \
    registry.beginFamily(#family); \
    add(registry);
#include "block_list.inc"
#undef BLOCK
        addRefusedBlocks(registry);
        return registry;
    }();
    return blocks;
}

}  // namespace framemill::blocks
