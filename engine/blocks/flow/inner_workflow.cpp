// A Workflow as one step. Before compiling, each is replaced by its own steps, named `<step>__<inner step>`.

#include "engine/blocks/flow/inner_workflow.h"

#include <algorithm>
#include <map>
#include <set>

#include "engine/base/text.h"
#include "engine/workflow/block.h"
#include "engine/workflow/definition.h"
#include "engine/workflow/editing/json_values.h"

namespace framemill::blocks {
namespace {

using Place = Problem::Place;

// Roboflow's limits.
constexpr int maxInnerDepth = 4;
constexpr int maxInnerWorkflows = 32;

constexpr const char* innerWorkflowType = "roboflow_core/inner_workflow";
constexpr const char* definitionField = "workflow_definition";
constexpr const char* bindingsField = "parameter_bindings";
constexpr const char* idField = "workflow_id";
constexpr const char* workspaceField = "workflow_workspace_id";
constexpr const char* versionField = "workflow_version_id";
constexpr const char* modeField = "execution_mode";
constexpr const char* pythonBlocksKey = "dynamic_blocks_definitions";

/// Serves the reference and forms; it never runs.
struct InnerWorkflow {
    std::optional<Value::Object> definition;
    std::optional<std::string> id;
    Value::Object bindings;

    void fields(Fields& f) {
        f(definitionField, definition,
          {.help = FM_TR("block", "A whole Workflow. Its outputs are this step's."),
           .supply = Supply::Literal});
        f(idField, id,
          {.help =
               FM_TR("block", "In place of a definition, the name or the Roboflow id of a saved Workflow."),
           .supply = Supply::Literal});
        for (const char* field : {workspaceField, versionField, modeField, "remote_target"}) f.ignore(field);
        f(bindingsField, bindings,
          {.help = FM_TR("block", "A selector for each of its inputs that has no default."),
           .required = true});
    }

    std::vector<std::string> outputNames() const {
        std::vector<std::string> names;
        for (const Value& output : listMember(definition.value_or(Value::Object()), "outputs"))
            names.push_back(textMember(output, "name"));
        return names;
    }

    Value::List run() const { throw std::logic_error("An inner Workflow was not expanded."); }
};

bool isInnerWorkflow(const WorkflowDraft& draft, const Value& step) {
    const BlockType* block = draft.blockOf(step);
    return block && block->info.type == innerWorkflowType;
}

/// A definition while its inner Workflows are being replaced.
class OuterWorkflow {
public:
    explicit OuterWorkflow(WorkflowDraft& draft) : m_draft(draft) {
        for (const Place place : {Place::Input, Place::Step})
            for (const Value& entry : draft.entries(place)) m_names.insert(textMember(entry, "name"));
    }

    /// Null if none is left.
    Value takeInnerStep() {
        Value step;
        m_draft.changeEntries(Place::Step, [&](Value::List& steps) {
            const auto found = std::ranges::find_if(
                steps, [this](const Value& each) { return isInnerWorkflow(m_draft, each); });
            if (found == steps.end()) return;
            step = *found;
            steps.erase(found);
        });
        return step;
    }

    /// `inner` is the step's definition, checked and with no inner Workflows of its own.
    void insert(const Value& step, const WorkflowDraft& inner) {
        const std::string name = textMember(step, "name");
        const std::map<std::string, Value> bound = bindInputs(step, inner);
        std::map<std::string, std::string> renamed;
        for (const Value& each : inner.entries(Place::Step))
            renamed[textMember(each, "name")] = newName(name, textMember(each, "name"));

        bool readsAStep = false;
        const WorkflowDraft::Rewrite toOutside = [&](Selector selector) {
            // Left as it is, it could reach something of that name in the outer Workflow.
            if (selector.isInput ? !bound.contains(selector.name) : !renamed.contains(selector.name))
                throw FieldError(definitionField,
                                 selector.text() + " names none of its own inputs or steps.");
            if (selector.isInput) return Value::List(1, bound.at(selector.name));
            readsAStep |= !selector.output.empty();
            selector.name = renamed.at(selector.name);
            return Value::List(1, selector.text());
        };

        Value::List firstSteps;
        m_draft.changeEntries(Place::Step, [&](Value::List& steps) {
            for (const Value& each : inner.entries(Place::Step)) {
                const Selector target{.name = renamed.at(textMember(each, "name"))};
                readsAStep = false;
                steps.push_back(withMember(inner.rewritten(each, toOutside), "name", target.name));
                if (!readsAStep) firstSteps.emplace_back(target.text());
            }
        });
        Value::Object outputs;
        for (const Value& output : inner.entries(Place::Output))
            if (const Value outside = inner.rewritten(output, toOutside); outside.find("selector"))
                outputs.emplace_back(textMember(output, "name"), *outside.find("selector"));
        redirect(name, outputs, firstSteps);

        Value::List pythonBlocks = listMember(m_draft.bare(), pythonBlocksKey);
        std::ranges::copy(listMember(inner.bare(), pythonBlocksKey), std::back_inserter(pythonBlocks));
        m_draft.set({}, pythonBlocksKey, Value(pythonBlocks));
    }

private:
    std::string newName(const std::string& step, const std::string& innerName) {
        const std::string plain = step + "__" + innerName;
        std::string name = plain;
        for (int number = 2; !m_names.insert(name).second; ++number)
            name = plain + "__" + std::to_string(number);
        return name;
    }

    /// What stands for each inner input. A parameter that keeps its default becomes one of the outer
    /// Workflow.
    std::map<std::string, Value> bindInputs(const Value& step, const WorkflowDraft& inner) {
        const Value* bindings = step.find(bindingsField);
        if (!bindings || !bindings->is(Value::Type::Object))
            throw FieldError(bindingsField, "expected an object with a selector for each inner input.");
        std::map<std::string, Value> bound;
        std::vector<std::string> names;
        m_draft.changeEntries(Place::Input, [&](Value::List& inputs) {
            for (const Value& input : inner.entries(Place::Input)) {
                const std::string& name = names.emplace_back(textMember(input, "name"));
                const Value* fallback = input.find("default_value");
                if (const Value* binding = bindings->find(name)) {
                    bound[name] = *binding;
                } else if (fallback && !fallback->isNull()) {
                    const Selector outer{true, newName(textMember(step, "name"), name)};
                    inputs.push_back(withMember(input, "name", outer.name));
                    bound[name] = outer.text();
                } else {
                    throw FieldError(bindingsField,
                                     "the inner input '" + name + "' has no default. Bind it.");
                }
            }
        });
        for (const auto& [name, binding] : bindings->asObject())
            if (!bound.contains(name))
                throw FieldError(bindingsField,
                                 "there is no inner input '" + name + "'." + didYouMean(name, names));
        return bound;
    }

    /// Points all that named the step at what replaces it. A gate gets the steps that nothing inside feeds.
    void redirect(const std::string& step, const Value::Object& outputs, const Value::List& firstSteps) {
        m_draft.rewriteSelectorsOf({Place::Step, step}, [&](const Selector& selector) {
            if (selector.output.empty()) return firstSteps;
            if (const Value* output = findMember(outputs, selector.output)) return Value::List(1, *output);
            std::vector<std::string> names;
            for (const auto& output : outputs) names.push_back(output.first);
            throw StepError(
                selector.text() + " names none of the inner Workflow's outputs." +
                (selector.output == "*" ? " Select them one by one." : didYouMean(selector.output, names)));
        });
    }

    WorkflowDraft& m_draft;
    std::set<std::string> m_names;
};

/// Roboflow's editor leaves an empty object where there is none.
bool hasOwnDefinition(const Value& step) {
    const Value* given = step.find(definitionField);
    return given && !given->isNull() && !(given->is(Value::Type::Object) && given->asObject().empty());
}

std::string innerIdOf(const Value& step) {
    return std::string(trimmed(textMember(step, idField)));
}

void requireEmbeddedMode(const Value& step) {
    const Value* mode = step.find(modeField);
    if (!mode || textMember(step, modeField) == "embedded") return;
    if (textMember(step, modeField) != "remote_dispatch")
        throw FieldError(modeField, "expected 'embedded', but got " + mode->describe() + '.');
    throw FieldError(modeField,
                     "'remote_dispatch' sends the step's inputs over the network to another server, which "
                     "Framemill does not do. "
                     "Set it to 'embedded' to run the Workflow here, or remove the step.");
}

Value innerDefinitionOf(const Value& step) {
    requireEmbeddedMode(step);
    const std::string id = innerIdOf(step), workspace = textMember(step, workspaceField);
    if (id.empty() && !hasOwnDefinition(step))
        throw FieldError(definitionField, "it is required, unless 'workflow_id' names a saved Workflow.");
    if (id.empty()) return *step.find(definitionField);
    if (hasOwnDefinition(step))
        throw FieldError(idField, "the step has a 'workflow_definition' too. Keep one of the two.");
    throw FieldError(idField, "no saved Workflow has the id '" + id +
                                  "'. Copy its JSON from Roboflow's editor" +
                                  (workspace.empty() ? "" : " (workspace '" + workspace + "')") +
                                  " and import it under that name, or save it as workflows/" + id +
                                  ".json in the data folder.");
}

/// Stops at the limits, which expandAtDepth() then reports.
class Embedder {
public:
    explicit Embedder(const WorkflowFinder& find) : m_find(find) {}

    bool embedInto(WorkflowDraft& draft) {
        bool hasChanged = false;
        for (const Value& step : draft.entries(Place::Step)) {
            if (!isInnerWorkflow(draft, step) || m_trail.size() == maxInnerDepth ||
                ++m_count > maxInnerWorkflows)
                continue;
            const EntryId entry{Place::Step, textMember(step, "name")};
            const std::optional<Value> definition = embeddedDefinitionOf(draft, step);
            if (!definition) continue;
            draft.set(entry, definitionField, definition);
            for (const char* field : {idField, workspaceField, versionField})
                draft.set(entry, field, std::nullopt);
            hasChanged = true;
        }
        return hasChanged;
    }

private:
    /// Nothing if the step stays as it is.
    std::optional<Value> embeddedDefinitionOf(const WorkflowDraft& draft, const Value& step) {
        const std::string id = innerIdOf(step);
        if (id.empty() != hasOwnDefinition(step)) return std::nullopt;
        const auto failure = [&](const std::string& message) {
            return DefinitionError(
                {{Place::Step, textMember(step, "name"), id.empty() ? definitionField : idField, message}});
        };
        try {
            const std::optional<Value> document =
                id.empty() ? *step.find(definitionField) : savedDocument(id);
            if (!document) return std::nullopt;
            WorkflowDraft inner = WorkflowDraft::ofDocument(draft.blocks(), *document);
            m_trail.push_back(id);
            const bool hasChanged = embedInto(inner);
            m_trail.pop_back();
            return hasChanged || !id.empty() ? std::optional(inner.bare()) : std::nullopt;
        } catch (const DefinitionError& error) {
            throw failure((id.empty() ? "" : "the saved Workflow '" + id + "' is at fault. ") +
                          error.problems().front().text());
        } catch (const StepError& error) {
            throw failure(error.what());
        }
    }

    std::optional<Value> savedDocument(const std::string& id) const {
        if (std::ranges::count(m_trail, id) > 0)
            throw StepError("the Workflow '" + id + "' would run inside itself. Remove this step.");
        const std::optional<std::string> text = m_find(id);
        return text ? std::optional(Value(*text)) : std::nullopt;
    }

    const WorkflowFinder& m_find;
    /// The ids of the inner Workflows that are being looked into, outermost first.
    std::vector<std::string> m_trail;
    int m_count = 0;
};

/// `count` is the number of inner Workflows met so far in the whole definition.
void expandAtDepth(WorkflowDraft& draft, int depth, int& count) {
    std::vector<Problem> problems;
    readDefinition(draft.bare(), problems);
    if (!problems.empty()) throw DefinitionError(std::move(problems));

    OuterWorkflow outer(draft);
    for (Value step = outer.takeInnerStep(); !step.isNull(); step = outer.takeInnerStep()) {
        const auto report = [&](const char* field, const std::string& message) {
            problems.push_back({Place::Step, textMember(step, "name"), field, message});
        };
        try {
            if (depth == maxInnerDepth)
                throw StepError("inner Workflows are nested more than 4 deep. Flatten some.");
            if (++count > maxInnerWorkflows)
                throw StepError("there are more than 32 inner Workflows. Flatten some.");
            WorkflowDraft inner = WorkflowDraft::ofDocument(draft.blocks(), innerDefinitionOf(step));
            expandAtDepth(inner, depth + 1, count);
            outer.insert(step, inner);
        } catch (const DefinitionError& error) {
            report(definitionField, error.problems().front().text());
        } catch (const FieldError& error) {
            report(error.field(), error.what());
        } catch (const StepError& error) {
            report("", error.what());
        }
        if (count > maxInnerWorkflows) break;
    }
    if (!problems.empty()) throw DefinitionError(std::move(problems));
}

bool runHere(WorkflowDraft& draft, int depth) {
    bool hasChanged = false;
    for (const Value& step : draft.entries(Place::Step)) {
        if (!isInnerWorkflow(draft, step)) continue;
        const EntryId entry{Place::Step, textMember(step, "name")};
        if (textMember(step, modeField) == "remote_dispatch") {
            draft.set(entry, modeField, "embedded");
            hasChanged = true;
        }
        if (!hasOwnDefinition(step) || depth == maxInnerDepth) continue;
        try {
            WorkflowDraft inner = WorkflowDraft::ofDocument(draft.blocks(), *step.find(definitionField));
            if (!runHere(inner, depth + 1)) continue;
            draft.set(entry, definitionField, inner.bare());
            hasChanged = true;
        } catch (const DefinitionError&) {
            continue;  // The compiler reports it.
        }
    }
    return hasChanged;
}

void expandInnerWorkflows(WorkflowDraft& draft) {
    int count = 0;
    expandAtDepth(draft, 0, count);
}

}  // namespace

bool embedInnerWorkflows(WorkflowDraft& draft, const WorkflowFinder& find) {
    return Embedder(find).embedInto(draft);
}

bool runInnerWorkflowsHere(WorkflowDraft& draft) {
    return runHere(draft, 0);
}

void addInnerWorkflow(BlockRegistry& registry) {
    addBlock<InnerWorkflow>(registry, {.type = innerWorkflowType,
                                       .title = FM_TR("block", "Inner Workflow"),
                                       .help = FM_TR("block", "Runs another Workflow as one step."),
                                       .expand = expandInnerWorkflows});
}

}  // namespace framemill::blocks
