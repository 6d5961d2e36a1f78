#pragma once

#include <string>
#include <vector>

#include "engine/workflow/kinds.h"
#include "engine/workflow/value.h"

namespace framemill::blocks {

/// A `DynamicBlockDefinition`, read and checked.
struct PythonManifest {
    struct Input {
        std::string name;
        /// What a selector may give; 0 if it takes none.
        Kinds kinds = 0;
        /// The one kind of its literals, kind::any for several, or 0 if it takes none.
        Kinds literalKinds = 0;
        bool isOptional = false;
        bool hasDefault = false;
        Value defaultValue;
        /// Its values lie one level below the block's results.
        bool isBelow = false;
        /// It is a Batch even where it has one value for all images.
        bool isAlwaysBatch = false;
    };

    /// Throws StepError.
    explicit PythonManifest(const Value& definition);

    std::string blockType;
    std::vector<Input> inputs;
    Named<Kinds> outputs;
    int outputOffset = 0;
    bool takesBatches = false;
    bool takesNulls = false;
    bool keepsState = false;
    /// The code and what Python must know of the above, as JSON. Empty if the definition has no code.
    std::string program;
};

}  // namespace framemill::blocks
