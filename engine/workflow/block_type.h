#pragma once

// The engine's view of a block, with its C++ type erased. To write a block, see block.h.

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/workflow/call.h"
#include "engine/workflow/fields.h"

namespace framemill::inline workflow {

class WorkflowDraft;

/// Text must be string literals. Outside engine/blocks, ask for a trait below or a FieldRole, never for
/// `type`.
struct BlockInfo {
    /// As in a definition, without the version: "roboflow_core/image_slicer".
    std::string_view type;
    /// The versions that this struct implements, from the first to the last.
    int firstVersion = 1;
    int lastVersion = firstVersion;
    std::string_view title;
    /// One sentence on what the block does.
    std::string_view help;
    /// Older names of the first version, as "First|Second".
    std::string_view aliases;
    /// The step runs where an input is null, and null children stay in their list.
    bool runsOnNulls = false;
    /// Only data may vary from image to image; Roboflow refuses per-image settings in such a block.
    bool hasScalarSettings = false;
    /// It fans out into slices, its first output, whose places depend on the picture's size alone.
    bool isSlicer = false;
    /// It pairs objects from frame to frame, and loses them if frames are too far apart.
    bool isTracker = false;
    /// It sends something, so no forecast or sample may run it.
    bool usesNetwork = false;
    /// It works in a Python process, which is too slow to start for a forecast or a rehearsal.
    bool runsPython = false;
    /// The Workflow defines it, and its code runs only with the user's consent. A batch is one item's calls.
    bool isCustom = false;
    /// Its state cannot be saved, so a video that goes on is first replayed up to there.
    bool hasUnsavedState = false;
    /// The steps of all blocks that give the same name have one state between them, saved under that name.
    std::string_view sharedState;
    /// For a block that stands for other steps: replaces all of its steps before the definition is compiled.
    /// Throws DefinitionError.
    void (*expand)(WorkflowDraft& draft) = nullptr;
};

/// What a stateful block remembers between the frames of one video.
class BlockState {
public:
    virtual ~BlockState() = default;
    virtual Value save() const = 0;
    virtual void restore(const Value& saved) = 0;
};

/// What Block::prepare() is given.
struct Preparation {
    const Services& services;
    const std::string& stepName;
    /// May be empty.
    const std::function<bool()>& isStopped;
};

/// A block with its fields filled in.
class Block {
public:
    virtual ~Block() = default;

    virtual std::unique_ptr<Block> clone() const = 0;
    /// The struct that FieldInfo::assign() writes to.
    virtual void* fields() = 0;
    virtual void check(const Services& services) const = 0;
    /// Sets up what takes too long for check(), once before a job. Throws StepError and Stopped.
    virtual void prepare(const Preparation& preparation) const = 0;
    /// Outputs whose names depend on the fields.
    virtual std::vector<std::string> outputNames() const = 0;

    /// Null for a block that keeps nothing between frames.
    virtual std::unique_ptr<BlockState> newState() const = 0;
    /// The video that the state belongs to; null if the step has one state.
    virtual const VideoMetadata* video() const = 0;

    /// Gives the values of `outputs`, once or for each child in turn; a gate gives its open targets' names.
    virtual Value::List run(Call& call, BlockState* state, std::span<const FieldInfo> outputs) = 0;
    /// The same for many blocks of this type at once, if the type is batched.
    virtual std::vector<Value::List> runBatch(std::span<const std::unique_ptr<Block>> blocks,
                                              std::span<Call> calls,
                                              std::span<const FieldInfo> outputs) const = 0;
};

enum class BlockShape {
    /// One result for each call.
    Single,
    /// Any number of results for each call, one level deeper.
    FanOut,
    /// No outputs; it decides which steps run.
    Gate,
};

/// One version of a block.
struct BlockType {
    /// With the version: "roboflow_core/image_slicer@v2".
    std::string name;
    int version = 1;
    BlockInfo info;
    /// The folder of engine/blocks that it comes from.
    std::string family;
    BlockShape shape = BlockShape::Single;
    bool isBatched = false;
    std::vector<FieldInfo> fields;
    std::vector<std::string> ignoredFields;
    std::vector<FieldInfo> outputs;
    /// Holds the defaults.
    std::shared_ptr<const Block> prototype;

    /// Null if no field has the role.
    const FieldInfo* field(FieldRole role) const;
};

}  // namespace framemill::inline workflow
