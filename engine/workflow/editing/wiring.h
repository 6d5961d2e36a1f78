#pragma once

// What is connected to what in a draft, and what could be.

#include <string>
#include <vector>

#include "engine/workflow/editing/workflow_draft.h"

namespace framemill::inline workflow {

/// Something that a selector can name.
struct Source {
    Selector selector;
    Kinds kinds = kind::any;
    bool isParameter = false;
};

/// `to` runs after `from`. A gate's link leads to the step that it controls.
struct Link {
    EntryId from;
    EntryId to;
    bool isGate = false;

    bool operator==(const Link&) const = default;
};

/// One way to feed a field of a step, or the `selector` of an output.
struct Connection {
    EntryId to;
    std::string key;
    Selector selector;
    /// The field's whole value once it is made: a list or an object gains an element.
    Value value;
};

/// What the step's first data field of these kinds reads; empty if there is none.
std::string dataSelectorOf(const BlockType& block, const Value& step, Kinds kinds);

/// Each once. An end may name an entry that does not exist.
std::vector<Link> linksOf(const WorkflowDraft& draft);
/// An input itself, or a step's outputs.
std::vector<Source> sourcesIn(const WorkflowDraft& draft, const EntryId& id);
/// All that `reader` could read without making a cycle: the inputs, then the steps' outputs.
std::vector<Source> sourcesFor(const WorkflowDraft& draft, const EntryId& reader);
/// The steps that `gate` could control without making a cycle.
std::vector<Selector> targetsFor(const WorkflowDraft& draft, const EntryId& gate);

/// Those of `sources` that are of the field's kind.
std::vector<Connection> connectionsFor(const Value& step, const FieldInfo& field,
                                       const std::vector<Source>& sources);
/// What a line drawn from one entry to another may mean. If it can carry data, it means nothing else.
std::vector<Connection> connectionsBetween(const WorkflowDraft& draft, const EntryId& from,
                                           const EntryId& to);

/// Adds a step, and feeds the data that it requires: from `after` where that fits, else the input image and
/// the latest step that fits.
EntryId addStep(WorkflowDraft& draft, const BlockType& block, const EntryId& after = {});

}  // namespace framemill::inline workflow
