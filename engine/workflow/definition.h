#pragma once

#include <string>
#include <vector>

#include "engine/workflow/problems.h"
#include "engine/workflow/value.h"

namespace framemill::inline workflow {

/// A definition whose outer shape has been checked. Nothing in it is resolved yet.
struct Definition {
    /// An input, a step or an output.
    struct Entry {
        std::string name;
        std::string type;
        /// The whole object, name and type included.
        Value fields;
    };

    /// Far above what the editor can show, and low enough that any definition compiles in a moment.
    static constexpr size_t maxEntries = 2000;

    std::vector<Entry> inputs;
    std::vector<Entry> steps;
    std::vector<Entry> outputs;
};

/// Reads a bare definition. An entry that is malformed or repeats a name becomes a problem and is left out.
Definition readDefinition(const Value& bare, std::vector<Problem>& problems);

}  // namespace framemill::inline workflow
