#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "engine/workflow/block_type.h"

namespace framemill::inline workflow {

/// A block of Roboflow's that we know and do not run.
struct RefusedBlock {
    /// With the version.
    std::string name;
    /// Older names, as "First|Second".
    std::string_view aliases;
    /// Why not, and the nearest alternative.
    std::string_view reason;
    /// The full name of a block that does a like job with like fields and outputs; empty if there is none.
    std::string_view substitute;
    /// A step, as JSON, to put before the substitute if that needs detections to work on. It gets those of
    /// the refused step's settings that fit it.
    std::string_view feeder;
};

/// The block types that definitions may use. Fill it once; after that it is thread-safe.
class BlockRegistry {
public:
    /// Names the family of the blocks that are added from now on.
    void beginFamily(std::string_view family) { m_family = family; }
    /// Blocks call addBlock() instead.
    void add(const BlockInfo& info, std::shared_ptr<const Block> prototype, BlockShape shape, bool isBatched,
             const Fields& fields, const Fields& outputs);
    void refuse(RefusedBlock block) { m_refused.push_back(std::move(block)); }

    /// Makes the block that an entry of `dynamic_blocks_definitions` describes, as `step` uses it. With a
    /// null step it serves for editing alone, and needs no code. It runs none, and throws StepError.
    using Definer = BlockType (*)(const Value& definition, const Value& step);
    void setDefiner(Definer definer) { m_definer = definer; }
    BlockType define(const Value& definition, const Value& step) const;
    /// For editing: the fields and outputs of such a block, for as long as the registry lives. Null if its
    /// manifest is not valid.
    const BlockType* describe(const Value& definition) const;

    const std::deque<BlockType>& types() const { return m_types; }
    const std::vector<RefusedBlock>& refused() const { return m_refused; }

    /// By full name or alias; nullptr if there is none.
    const BlockType* find(std::string_view name) const;
    /// The same among the refused ones.
    const RefusedBlock* findRefused(std::string_view name) const;
    /// Why find() gives nothing for `name`, and what to do about it.
    std::string explainAbsence(std::string_view name) const;

private:
    std::string m_family;
    std::deque<BlockType> m_types;
    /// Into `m_types`, by full name and by alias.
    std::map<std::string, size_t, std::less<>> m_places;
    std::vector<RefusedBlock> m_refused;

    Definer m_definer = nullptr;
    struct Described {
        std::mutex mutex;
        std::map<std::string, BlockType> byManifest;
    };
    std::shared_ptr<Described> m_described = std::make_shared<Described>();
};

}  // namespace framemill::inline workflow
