#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "engine/workflow/problems.h"
#include "engine/workflow/registry.h"
#include "engine/workflow/selector.h"

namespace framemill::inline workflow {

/// An input, a step or an output; by default, the Workflow as a whole.
struct EntryId {
    Problem::Place place = Problem::Place::Document;
    std::string name;

    bool operator==(const EntryId&) const = default;
    bool is(Problem::Place other) const { return place == other; }
    /// What a selector refers to.
    static EntryId of(const Selector& selector);
};

/// A definition that is being edited. It need not be valid, and whatever an edit does not touch stays as it
/// is: unknown keys, the order of keys, and Roboflow's wrapper. A value, and cheap to copy. Every change to a
/// definition goes through it. The registry must outlive it.
class WorkflowDraft {
public:
    /// Gives what stands for a selector, or nothing to drop it. Only in a list can it be other than one
    /// value.
    using Rewrite = std::function<std::optional<Value::List>(const Selector&)>;

    /// With an image input and nothing else.
    explicit WorkflowDraft(const BlockRegistry& blocks);
    /// Throws InputError for what is not JSON, and DefinitionError for what holds no Workflow.
    WorkflowDraft(const BlockRegistry& blocks, std::string_view text);
    static WorkflowDraft ofDocument(const BlockRegistry& blocks, const Value& document);

    const BlockRegistry& blocks() const { return *m_blocks; }
    /// Null for one that Framemill does not run.
    const BlockType* blockOf(const Value& step) const;

    /// The whole document, indented.
    std::string text() const;
    const Value& bare() const { return m_bare; }
    /// What the wrapper calls it; may be empty.
    std::string givenName() const;

    /// Those that have a name, in order.
    Value::List entries(Problem::Place place) const;
    /// Null if there is none.
    Value entry(const EntryId& id) const;
    /// `wanted`, made valid, and numbered if it is taken.
    std::string freeName(Problem::Place place, std::string_view wanted) const;
    /// Throws Refusal if the name is taken.
    void requireFreeName(const EntryId& id) const;

    /// Nothing removes the key.
    void set(const EntryId& id, std::string_view key, const std::optional<Value>& value);
    /// Appends an entry under freeName(). `fields` follow its type and name.
    EntryId add(Problem::Place place, std::string_view type, std::string_view name,
                const Value::Object& fields = {});
    EntryId addParameter(std::string_view name, const Value& defaultValue);
    /// Named after what it writes.
    EntryId addOutput(const Selector& selector);
    /// Its selectors follow. Throws Refusal for a name that is taken or not valid.
    void rename(const EntryId& id, const std::string& name);
    /// Its links go too, and the outputs that wrote it. A parameter leaves its default where it was used.
    void remove(const EntryId& id);

    /// Lets `change` work on the whole list, malformed entries included. No selector follows.
    void changeEntries(Problem::Place place, const std::function<void(Value::List&)>& change);
    /// A step or an output with its selectors rewritten. Throws StepError.
    Value rewritten(const Value& entry, const Rewrite& rewrite) const;
    /// Rewrites those that name `id`.
    void rewriteSelectorsOf(const EntryId& id, const Rewrite& rewrite,
                            std::initializer_list<Problem::Place> readers = {Problem::Place::Step,
                                                                             Problem::Place::Output});

private:
    const BlockRegistry* m_blocks;
    Value m_document;
    Value m_bare;
};

/// Letters, digits, `_` and `-`: what Roboflow allows in a selector.
bool isValidEntryName(std::string_view name);
bool isParameter(const Value& input);
/// Nothing for any other value.
std::optional<Selector> selectorIn(const Value& value);

/// The field's name, or its alias if the step uses that.
std::string keyOf(const Value& step, const FieldInfo& field);
/// False where a leading `$` is mere text. `block` may be null.
bool mayHoldSelectors(const BlockType* block, const std::string& key);

}  // namespace framemill::inline workflow
