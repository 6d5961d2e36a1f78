#include "engine/workflow/stream_state.h"

#include <algorithm>

#include "engine/workflow/snapshot.h"

namespace framemill::inline workflow {
namespace {

/// No step's name has a dollar sign.
std::string ownerOf(const Workflow::Step& step) {
    const std::string_view shared = step.type->info.sharedState;
    return shared.empty() ? step.name : "$" + std::string(shared);
}

}  // namespace

StreamState::StreamState(const Workflow& workflow, std::string_view saved) {
    try {
        const Value entries = restoreSnapshot(saved);
        for (const Value& entry : entries.asList()) {
            const Value::List& parts = entry.asList();
            const auto step = std::ranges::find(workflow.steps, parts.at(0).asString(), ownerOf);
            std::unique_ptr<BlockState> state =
                step == workflow.steps.end() ? nullptr : step->block->newState();
            if (!state) throw StepError("it belongs to another Workflow.");
            state->restore(parts.at(2));
            m_states[{ownerOf(*step), parts.at(1).asString()}] = std::move(state);
        }
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& error) {
        throw InputError(Cause::BadCheckpoint,
                         std::string("The video's saved state cannot be read: ") + error.what());
    }
}

std::string StreamState::save() const {
    Value::List entries;
    for (const auto& [key, state] : m_states)
        entries.emplace_back(Value::List{key.first, key.second, state->save()});
    return takeSnapshot(entries);
}

BlockState* StreamState::find(const Workflow::Step& step, const Block& block) {
    // A still, a slice or a dynamic crop is never seen again, so nothing is kept for it.
    const VideoMetadata* video = block.video();
    if (video && !video->fromVideoFile) return nullptr;

    std::pair key(ownerOf(step), video ? video->identifier : "");
    if (const auto found = m_states.find(key); found != m_states.end()) return found->second.get();
    std::unique_ptr<BlockState> state = step.block->newState();
    return state ? m_states.emplace(std::move(key), std::move(state)).first->second.get() : nullptr;
}

}  // namespace framemill::inline workflow
