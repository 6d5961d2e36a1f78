#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "engine/workflow/workflow.h"

namespace framemill::inline workflow {

/// What all stateful steps remember of one video.
class StreamState {
public:
    /// The state before the first frame.
    StreamState() = default;
    /// Continues exactly where save() was called. Throws InputError (BadCheckpoint).
    StreamState(const Workflow& workflow, std::string_view saved);

    /// Binary; the same state gives the same bytes.
    std::string save() const;

    /// The state of a step for the video that `block` is looking at; null if it keeps none.
    BlockState* find(const Workflow::Step& step, const Block& block);

private:
    /// By step name (or BlockInfo::sharedState), then video identifier.
    std::map<std::pair<std::string, std::string>, std::unique_ptr<BlockState>> m_states;
};

}  // namespace framemill::inline workflow
