#pragma once

// The engine of a job. It knows nothing of the store: inputs come from a function, and results go to a row
// file and to checkpoints.

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/jobs/pipeline/item_source.h"

namespace framemill::jobs {

/// How far work has run ahead of the last checkpoint, at most. Whatever ended it lies within the first
/// `inputs` pending inputs, and within the first `frames` pending frames of each.
struct Reach {
    int64_t inputs = 0;
    int64_t frames = 0;
};

struct PipelineContext {
    PreparedJob& job;
    const ItemSource& source;
    Recorder& recorder;
    InputPages pendingAfter;
    /// Takes a checkpoint from the recorder and keeps it. Called on the caller's thread only.
    std::function<void()> commit;
    std::stop_token stop;
};

struct PipelineHooks {
    /// Told before work goes further ahead than it has said so far. Called on any thread, one at a time.
    std::function<void(Reach)> reaching;
    /// Called after each commit while work goes on. It may throw to end the run.
    std::function<void()> check;
};

/// Works through all pending inputs: decoder threads feed worker threads through a queue bounded by the
/// plan, while the caller's thread commits a few times a second. On Stopped, OutOfMemory or any other error
/// that is no single input's, it commits what is finished, frees everything and throws.
void runPipeline(const PipelineContext& context, const ResourcePlan& plan, const PipelineHooks& hooks);

/// Works through the pending inputs within `reach`, one item at a time with a commit after each, so that an
/// error has exactly one suspect. `starting` is told its path and first possible frame beforehand. Throws
/// as runPipeline() does.
void runOneByOne(const PipelineContext& context, const ResourcePlan& plan, Reach reach,
                 const std::function<void(const std::string& path, int64_t frame)>& starting);

/// Runs `action`, and gives the reason if memory runs out.
std::optional<std::string> memoryShortage(const std::function<void()>& action);

}  // namespace framemill::jobs
