#include "engine/workflow/compiler.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/ranges.h>

#include "engine/base/text.h"
#include "engine/workflow/block.h"
#include "engine/workflow/custom_code.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/editing/workflow_draft.h"
#include "engine/workflow/inputs.h"
#include "engine/workflow/lineage.h"
#include "engine/workflow/step_draft.h"

namespace framemill::inline workflow {
namespace {

using Place = Problem::Place;

/// Each takes a search for a likely name, or spells out a cycle.
constexpr size_t mostProblems = 200;

/// A step and its place in the graph.
struct Node {
    enum class Visit { NotYet, Underway, Done };

    StepDraft draft;
    /// The gates that name it, each with the target's position in that gate.
    std::vector<std::pair<const Node*, int>> gates;
    /// The steps that must run before it.
    std::vector<Node*> before;
    Visit visit = Visit::NotYet;
    /// Into Workflow::steps; -1 until it is linked, and for good if it or a step before it is broken.
    int step = -1;
    /// See depthOf(); 0 until it is known.
    int depth = 0;
};

/// The steps on the longest path that ends with `node`. A cycle is cut short, and reported elsewhere.
int depthOf(Node& node) {
    if (node.depth > 0) return node.depth;
    node.depth = 1;
    for (Node* earlier : node.before) node.depth = std::max(node.depth, depthOf(*earlier) + 1);
    return node.depth;
}

class Compiler {
public:
    Compiler(const BlockRegistry& registry, const CompileOptions& options)
        : m_registry(registry), m_options(options) {}

    Workflow run(const Value& bare) {
        const Definition definition = readDefinition(bare, m_problems);
        addInputs(definition, m_options, m_workflow, m_problems);
        m_nodes.reserve(definition.steps.size());  // nodes point at one another
        for (const Definition::Entry& entry : definition.steps) addNode(entry, bare);
        for (Node& node : m_nodes) connect(node);
        for (Node* node : nodesThatShareState()) visit(*node);
        for (Node& node : m_nodes) visit(node);
        for (const Definition::Entry& entry : definition.outputs) addOutput(entry);
        if (!m_problems.empty()) throw DefinitionError(std::move(m_problems));
        return std::move(m_workflow);
    }

private:
    void report(Node& node, const std::string& field, const std::string& message) {
        m_problems.push_back({Place::Step, node.draft.name, field, message});
        node.draft.isBroken = true;
        if (m_problems.size() >= mostProblems) throw DefinitionError(std::move(m_problems));
    }

    void addNode(const Definition::Entry& entry, const Value& bare) {
        Node& node = m_nodes.emplace_back(Node{.draft = {.name = entry.name}});
        m_nodesByName[entry.name] = &node;
        if (const BlockType* type = m_registry.find(entry.type))
            node.draft = draftStep(entry, *type, m_options.services, m_workflow, m_problems);
        else if (entry.type.empty())
            report(node, "type", "it is required, and names the step's block.");
        else if (const Value custom = customDefinitionOf(bare, entry.type); !custom.isNull())
            draftCustomStep(node, entry, custom);
        else
            report(node, "type", m_registry.explainAbsence(entry.type));
    }

    void draftCustomStep(Node& node, const Definition::Entry& entry, const Value& definition) {
        try {
            m_workflow.customTypes.push_back(
                std::make_shared<const BlockType>(m_registry.define(definition, entry.fields)));
        } catch (const StepError& error) {
            return report(node, "type",
                          fmt::format("the Python block '{}' is not valid: {}", entry.type, error.what()));
        }
        node.draft =
            draftStep(entry, *m_workflow.customTypes.back(), m_options.services, m_workflow, m_problems);
        if (!m_options.services.allowPython)
            report(node, "type",
                   fmt::format(
                       "'{}' is a custom Python block, whose code would run with your rights. Read it, and "
                       "pass --allow-python if you trust it.",
                       entry.type));
    }

    Node& findNode(const Selector& selector) {
        if (const auto found = m_nodesByName.find(selector.name); found != m_nodesByName.end())
            return *found->second;
        std::vector<std::string> names(m_nodes.size());
        std::ranges::transform(m_nodes, names.begin(), [](const Node& node) { return node.draft.name; });
        throw StepError(
            fmt::format("{} names no step.{}", selector.text(), didYouMean(selector.name, names)));
    }

    /// The position of the selected output among its step's.
    static int findOutput(const StepDraft& draft, const Selector& selector) {
        const auto names =
            draft.type->shape == BlockShape::Gate ? std::vector<std::string>() : draft.outputNames;
        const auto found = std::ranges::find(names, selector.output);
        if (found != names.end()) return int(found - names.begin());
        if (names.empty())
            throw StepError(fmt::format("{} names a step that has no outputs.", selector.text()));
        throw StepError(fmt::format("{} names none of the step's outputs, which are '{}'.{}", selector.text(),
                                    fmt::join(names, "', '"), didYouMean(selector.output, names)));
    }

    static Kinds kindsOfOutput(const BlockType& type, int position) {
        return position < std::ssize(type.outputs) ? type.outputs[position].kinds() : kind::any;
    }

    /// Checks all that does not depend on the order of steps, so that one fault hides no other.
    void connect(Node& node) {
        for (const StepDraft::Reference& reference : node.draft.references) {
            const FieldInfo& field = *node.draft.bindings[reference.binding].field;
            try {
                requireKinds(reference.selector, connectSource(node, reference.selector),
                             reference.wantedKinds(field));
            } catch (const StepError& error) {
                report(node, field.name, error.what());
            }
        }
        if (node.draft.type && node.draft.type->shape == BlockShape::Gate) connectTargets(node);
    }

    Kinds connectSource(Node& node, const Selector& selector) {
        if (selector.isInput) return m_workflow.columns[findInput(m_workflow, selector).column].kinds;
        Node& source = findNode(selector);
        node.before.push_back(&source);
        return source.draft.type ? kindsOfOutput(*source.draft.type, findOutput(source.draft, selector))
                                 : kind::any;
    }

    void connectTargets(Node& gate) {
        for (int position = 0; position < std::ssize(gate.draft.outputNames); ++position) {
            try {
                Node& target = findNode({.name = gate.draft.outputNames[position]});
                target.gates.emplace_back(&gate, position);
                target.before.push_back(&gate);
            } catch (const StepError& error) {
                report(gate, "", error.what());
            }
        }
    }

    /// These affect one another without a link, so they must run in Roboflow's order, which is by depth.
    std::vector<Node*> nodesThatShareState() {
        std::vector<Node*> nodes;
        for (Node& node : m_nodes)
            if (node.draft.type && !node.draft.type->info.sharedState.empty()) nodes.push_back(&node);
        std::ranges::stable_sort(nodes, {}, [](Node* node) { return depthOf(*node); });
        return nodes;
    }

    /// Links the steps before `node`, then `node`.
    void visit(Node& node) {
        if (node.visit == Node::Visit::Underway) reportCycle(node);
        if (node.visit != Node::Visit::NotYet) return;
        node.visit = Node::Visit::Underway;
        m_trail.push_back(node.draft.name);
        for (Node* earlier : node.before) visit(*earlier);
        m_trail.pop_back();
        node.visit = Node::Visit::Done;
        if (node.draft.isBroken ||
            std::ranges::any_of(node.before, [](Node* earlier) { return earlier->step < 0; }))
            return;
        try {
            link(node);
        } catch (const FieldError& error) {
            report(node, error.field(), error.what());
        } catch (const StepError& error) {
            report(node, "", error.what());
        }
    }

    void reportCycle(Node& node) {
        const auto start = std::ranges::find(m_trail, node.draft.name);
        report(node, "",
               fmt::format("it is part of a cycle: '{}' needs '{}'. Remove one of these links.",
                           fmt::join(start, m_trail.end(), "' needs '"), node.draft.name));
    }

    int columnOf(const Selector& selector) {
        if (selector.isInput) return findInput(m_workflow, selector).column;
        const Node& source = findNode(selector);
        return m_workflow.steps[source.step].firstColumn + findOutput(source.draft, selector);
    }

    void link(Node& node) {
        StepDraft& draft = node.draft;
        Workflow::Step step{.name = draft.name,
                            .type = draft.type,
                            .block = draft.block->clone(),
                            .bindings = draft.bindings,
                            .outputNames = draft.outputNames,
                            .checksEachCall = draft.checksEachCall};
        for (const StepDraft::Reference& reference : draft.references) {
            Workflow::Binding& binding = step.bindings[reference.binding];
            binding.sources.push_back({columnOf(reference.selector), reference.element});
            requireScalarSetting(*draft.type, binding, reference.selector);
        }
        for (const auto& [gate, position] : node.gates)
            step.gates.push_back(m_workflow.steps[gate->step].firstColumn + position);
        step.lineage = lineageOfStep(m_workflow, step);
        requireWholeFrames(step);
        step.isOrdered =
            step.block->newState() != nullptr || std::ranges::any_of(node.before, [&](Node* earlier) {
                return m_workflow.steps[earlier->step].isOrdered;
            });
        addColumns(step);
        node.step = int(m_workflow.steps.size());
        m_workflow.steps.push_back(std::move(step));
    }

    /// Slices and crops are new on every frame, so a step that follows objects would start afresh each time.
    void requireWholeFrames(const Workflow::Step& step) const {
        const auto isCount = [](const FieldInfo& output) {
            return output.options.role == FieldRole::CountIn ||
                   output.options.role == FieldRole::TimedObjects;
        };
        const Workflow::Lineage& lineage = m_workflow.lineages[step.lineage];
        if (lineage.level <= 1 ||
            !(step.type->info.isTracker || std::ranges::any_of(step.type->outputs, isCount)))
            return;
        throw StepError(
            fmt::format("it follows objects from frame to frame, but the parts that '{}' makes are new on "
                        "every frame, so "
                        "it would count nothing. Stitch the detections first, and give it the whole image.",
                        lineage.origin));
    }

    void requireScalarSetting(const BlockType& type, const Workflow::Binding& binding,
                              const Selector& selector) const {
        if (!type.info.hasScalarSettings || binding.field->traits().isData) return;
        if (m_workflow.columns[binding.sources.back().column].lineage == Workflow::scalarLineage) return;
        throw FieldError(
            binding.field->name.c_str(),
            fmt::format(
                "it takes one value for all images, but {} differs for each. Give a value or a parameter.",
                selector.text()));
    }

    void addColumns(Workflow::Step& step) {
        int lineage = step.lineage;
        if (step.type->shape == BlockShape::FanOut) {
            m_workflow.lineages.push_back({lineage, m_workflow.lineages[lineage].level + 1, step.name});
            lineage = int(m_workflow.lineages.size()) - 1;
        }
        step.firstColumn = int(m_workflow.columns.size());
        for (int position = 0; position < std::ssize(step.outputNames); ++position)
            m_workflow.columns.push_back({lineage, kindsOfOutput(*step.type, position)});
    }

    void addOutput(const Definition::Entry& entry) {
        const auto fail = [&](const char* field, const std::string& message, bool isUnset = false) {
            m_problems.push_back({Place::Output, entry.name, field, message, isUnset});
        };
        if (entry.type != "JsonField")
            fail("type", fmt::format("expected JsonField, but got '{}'.", entry.type));
        const Value* system = entry.fields.find("coordinates_system");
        const std::string coordinates = !system                           ? "parent"
                                        : system->is(Value::Type::String) ? system->asString()
                                                                          : "";
        if (coordinates != "own" && coordinates != "parent")
            fail("coordinates_system",
                 fmt::format("expected 'own' or 'parent', but got {}.", system->describe()));
        try {
            const Value* selector = entry.fields.find("selector");
            if (!selector)
                return fail("selector", "it is required, and names what to write: $steps.STEP.OUTPUT.", true);
            Workflow::Output output = selectColumns(Selector::parse(selector->asString()));
            output.name = entry.name;
            if (!output.columns.empty())
                output.lineage = m_workflow.columns[output.columns.front().second].lineage;
            output.rootCoordinates = coordinates == "parent" && output.lineage != Workflow::scalarLineage;
            m_workflow.outputs.push_back(std::move(output));
        } catch (const StepError& error) {
            fail("selector", error.what());
        }
    }

    Workflow::Output selectColumns(const Selector& selector) {
        if (selector.isInput) return {.columns = {{"", columnOf(selector)}}};
        const Node& node = findNode(selector);
        Workflow::Output output{.isWildcard = selector.output == "*"};
        if (node.draft.type && !output.isWildcard) findOutput(node.draft, selector);
        if (node.step < 0) return output;
        markUsed(node);
        if (!output.isWildcard) return {.columns = {{"", columnOf(selector)}}};
        const Workflow::Step& step = m_workflow.steps[node.step];
        if (step.type->shape != BlockShape::Gate)
            for (const std::string& name : step.outputNames)
                output.columns.emplace_back(name, step.firstColumn + int(output.columns.size()));
        return output;
    }

    void markUsed(const Node& node) {
        if (std::exchange(m_workflow.steps[node.step].isUsed, true)) return;
        for (const Node* earlier : node.before) markUsed(*earlier);
    }

    const BlockRegistry& m_registry;
    const CompileOptions& m_options;
    Workflow m_workflow;
    std::vector<Problem> m_problems;
    std::vector<Node> m_nodes;
    std::map<std::string, Node*> m_nodesByName;
    /// The steps whose visits are underway, outermost first.
    std::vector<std::string> m_trail;
};

}  // namespace

void expandSteps(WorkflowDraft& draft) {
    for (const Value& step : draft.entries(Place::Step)) {
        const BlockType* block = draft.blockOf(step);
        // An earlier step of the block has taken the later ones along.
        if (block && block->info.expand && !draft.entry({Place::Step, textMember(step, "name")}).isNull())
            block->info.expand(draft);
    }
}

Workflow compileWorkflow(const Value& document, const BlockRegistry& registry,
                         const CompileOptions& options) {
    WorkflowDraft draft = WorkflowDraft::ofDocument(registry, document);
    expandSteps(draft);
    return Compiler(registry, options).run(draft.bare());
}

void prepareSteps(const Workflow& workflow, const Services& services,
                  const std::function<bool()>& isStopped) {
    std::set<std::string> prepared;
    for (const Workflow::Step& step : workflow.steps) {
        try {
            if (prepared.insert(step.type->name).second)
                step.block->prepare({services, step.name, isStopped});
        } catch (const Stopped&) {
            throw;
        } catch (const Error& error) {
            throw DefinitionError({{Place::Step, step.name, "", error.what()}});
        }
    }
}

}  // namespace framemill::inline workflow
