#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/workflow/definition.h"
#include "engine/workflow/selector.h"
#include "engine/workflow/workflow.h"

namespace framemill::inline workflow {

/// A step whose own fields have been read, before it is linked to other steps.
struct StepDraft {
    /// A selector whose value is known only when the step runs.
    struct Reference {
        Selector selector;
        /// Into `bindings`.
        size_t binding = 0;
        /// The place within the binding's literal, or -1 for the whole value.
        int element = -1;

        Kinds wantedKinds(const FieldInfo& field) const {
            return element < 0 ? field.kinds() : field.elementKinds();
        }
    };

    std::string name;
    /// Null for a block that we do not run.
    const BlockType* type = nullptr;
    std::unique_ptr<Block> block;
    /// Without their sources.
    std::vector<Workflow::Binding> bindings;
    std::vector<Reference> references;
    /// Its outputs or, for a gate, its targets.
    std::vector<std::string> outputNames;
    bool checksEachCall = false;
    /// A problem was reported, so the steps after it say nothing about what they lack.
    bool isBroken = false;
};

/// Fills in the literals and parameters of `entry` and checks them. Adds to `problems`, and to the
/// workflow's warnings and models; its inputs must be in place.
StepDraft draftStep(const Definition::Entry& entry, const BlockType& type, const Services& services,
                    Workflow& workflow, std::vector<Problem>& problems);

/// The input that `selector` names. Throws StepError if there is none.
const Workflow::Input& findInput(const Workflow& workflow, const Selector& selector);

/// Throws StepError unless the sets of kinds intersect.
void requireKinds(const Selector& selector, Kinds given, Kinds wanted);

/// A list or an object with the elements at some places replaced.
Value withElements(const Value& collection, const std::vector<std::pair<int, Value>>& replacements);

}  // namespace framemill::inline workflow
