#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/base/cause.h"
#include "engine/workflow/workflow.h"

namespace framemill::inline workflow {

/// What a job hands to a Workflow: one image or one frame.
struct ItemInput {
    /// The path relative to the job's input. With the frame number, it seeds every id.
    std::string path;
    std::shared_ptr<const Pixels> pixels;
    /// For a still, only `timestamp` is set.
    VideoMetadata video;
    /// The values of CompileOptions::perItemInputs.
    Value::Object values;
};

struct ItemFailure {
    Cause cause;
    /// Names the step.
    std::string message;
};

/// An item on its way through a Workflow, with every value made for it so far. Use it from one thread at a
/// time. Destroying it releases the pixels.
struct WorkItem {
    /// An element of a lineage: a slice or a crop, say.
    struct Element {
        /// Its index in the parent lineage. Elements are ordered by it.
        int parent = 0;
        Seed seed;
    };

    WorkItem(const Workflow& workflow, ItemInput input);

    /// The first and one past the last element of `lineage` that belong to element `parent` above it.
    std::pair<int, int> childrenOf(int lineage, int parent) const;

    Image image;
    /// By lineage.
    std::vector<std::vector<Element>> elements;
    /// By column, then by element.
    std::vector<Value::List> columns;
    /// Once set, no further step runs, and the item has no row.
    std::optional<ItemFailure> failure;
    /// For the user, from blocks; may repeat.
    std::vector<std::string> notes;
    /// See Call::noteCrowding().
    bool isCrowded = false;
};

}  // namespace framemill::inline workflow
