#include "engine/workflow/inner_workflows.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "engine/base/text.h"
#include "engine/workflow/block.h"
#include "engine/workflow/compiler.h"
#include "engine/workflow/definition.h"
#include "engine/workflow/selector.h"

namespace framemill::inline workflow {
namespace {

using Type = Value::Type;

// Roboflow's limits.
constexpr int maxDepth = 4;
constexpr int maxCount = 32;

constexpr const char* definitionField = "workflow_definition";
constexpr const char* bindingsField = "parameter_bindings";
constexpr const char* pythonBlocksKey = "dynamic_blocks_definitions";

bool isInnerWorkflow(const Value& step) {
    const Value* type = step.find("type");
    return type && type->is(Type::String) && type->asString() == "roboflow_core/inner_workflow@v1";
}

Value::List listIn(const Value& object, const char* key) {
    const Value* list = object.find(key);
    return list && list->is(Type::List) ? list->asList() : Value::List();
}

Value withMember(const Value& object, const std::string& key, const Value& value) {
    Value::Object members = object.asObject();
    std::erase_if(members, [&](const auto& member) { return member.first == key; });
    members.emplace_back(key, value);
    return members;
}

/// Gives what stands for a selector: one value, or for a gate's target perhaps several.
using Rewrite = std::function<Value::List(const std::string& selector)>;

Value::List replacementsOf(const Value& value, const Rewrite& rewrite) {
    return looksLikeSelector(value) ? rewrite(value.asString()) : Value::List(1, value);
}

Value replacementOf(const Value& value, const Rewrite& rewrite) {
    const Value::List replacements = replacementsOf(value, rewrite);
    if (replacements.size() == 1) return replacements.front();
    throw StepError(value.asString() + " must stand for one step here, but the inner Workflow starts with " +
                    std::to_string(replacements.size()) + ". Lead to it with a Continue If.");
}

/// A selector is a field's whole value or a direct element of it, never deeper.
Value rewriteField(const Value& field, const Rewrite& rewrite) {
    if (field.is(Type::List)) {
        Value::List list;
        for (const Value& element : field.asList())
            std::ranges::move(replacementsOf(element, rewrite), std::back_inserter(list));
        return list;
    }
    if (!field.is(Type::Object)) return replacementOf(field, rewrite);
    Value::Object object = field.asObject();
    for (auto& member : object) member.second = replacementOf(member.second, rewrite);
    return object;
}

/// For a step or an output.
Value rewriteEntry(const Value& entry, const Rewrite& rewrite) {
    if (!entry.is(Type::Object)) return entry;
    Value::Object fields = entry.asObject();
    for (auto& field : fields) field.second = rewriteField(field.second, rewrite);
    return fields;
}

/// The selector's part up to its name, `$steps.crop` or `$inputs.image`, and the rest.
std::pair<std::string, std::string> splitAfterName(const std::string& selector) {
    const size_t end = std::min(selector.find('.', selector.find('.') + 1), selector.size());
    return {selector.substr(0, end), selector.substr(end)};
}

/// A definition's lists while its inner Workflows are being replaced.
class Host {
public:
    explicit Host(const Value& bare)
        : m_inputs(listIn(bare, "inputs")),
          m_steps(listIn(bare, "steps")),
          m_outputs(listIn(bare, "outputs")),
          m_pythonBlocks(listIn(bare, pythonBlocksKey)) {
        for (const Value::List* entries : {&m_inputs, &m_steps})
            for (const Value& entry : *entries) m_names.insert(entry.find("name")->asString());
    }

    /// Null if none is left.
    Value takeInnerStep() {
        const auto found = std::ranges::find_if(m_steps, isInnerWorkflow);
        if (found == m_steps.end()) return {};
        Value step = *found;
        m_steps.erase(found);
        return step;
    }

    /// `inner` is the step's definition, checked and with no inner Workflows of its own.
    void insert(const Value& step, const Value& inner) {
        const std::string name = step.find("name")->asString();
        std::map<std::string, Value> renamed = bindInputs(step, inner);
        const Value::List steps = listIn(inner, "steps");
        for (const Value& innerStep : steps) {
            const std::string& innerName = innerStep.find("name")->asString();
            renamed["$steps." + innerName] = "$steps." + newName(name, innerName);
        }

        bool readsAStep = false;
        const Rewrite toOutside = [&](const std::string& selector) {
            const auto [head, tail] = splitAfterName(selector);
            const auto found = renamed.find(head);
            // Left as it is, it could reach something of that name in the outer Workflow.
            if (found == renamed.end())
                throw FieldError(definitionField, selector + " names none of its own inputs or steps.");
            if (tail.empty() || !head.starts_with("$steps.")) return Value::List(1, found->second);
            readsAStep = true;
            return Value::List(1, found->second.asString() + tail);
        };

        Value::List firstSteps;
        for (const Value& innerStep : steps) {
            const std::string target = renamed["$steps." + innerStep.find("name")->asString()].asString();
            readsAStep = false;
            m_steps.push_back(
                withMember(rewriteEntry(innerStep, toOutside), "name", Selector::parse(target).name));
            if (!readsAStep) firstSteps.emplace_back(target);
        }
        Value::Object outputs;
        for (const Value& output : listIn(inner, "outputs"))
            if (const Value* selector = output.find("selector"))
                outputs.emplace_back(output.find("name")->asString(), replacementOf(*selector, toOutside));
        redirect(name, outputs, firstSteps);
        std::ranges::copy(listIn(inner, pythonBlocksKey), std::back_inserter(m_pythonBlocks));
    }

    Value writtenTo(const Value& bare) const {
        const Value withEntries = withMember(withMember(bare, "inputs", m_inputs), "steps", m_steps);
        return withMember(withMember(withEntries, "outputs", m_outputs), pythonBlocksKey, m_pythonBlocks);
    }

private:
    std::string newName(const std::string& step, const std::string& innerName) {
        const std::string plain = step + "__" + innerName;
        std::string name = plain;
        for (int number = 2; !m_names.insert(name).second; ++number)
            name = plain + "__" + std::to_string(number);
        return name;
    }

    /// What stands for each `$inputs.NAME`. A parameter that keeps its default becomes one of the host's.
    std::map<std::string, Value> bindInputs(const Value& step, const Value& inner) {
        const Value* bindings = step.find(bindingsField);
        if (!bindings || !bindings->is(Type::Object))
            throw FieldError(bindingsField, "expected an object with a selector for each inner input.");
        std::map<std::string, Value> bound;
        std::vector<std::string> names;
        for (const Value& input : listIn(inner, "inputs")) {
            const std::string& name = names.emplace_back(input.find("name")->asString());
            const Value* fallback = input.find("default_value");
            if (const Value* binding = bindings->find(name)) {
                bound["$inputs." + name] = *binding;
            } else if (fallback && !fallback->isNull()) {
                const std::string outerName = newName(step.find("name")->asString(), name);
                m_inputs.push_back(withMember(input, "name", outerName));
                bound["$inputs." + name] = "$inputs." + outerName;
            } else {
                throw FieldError(bindingsField, "the inner input '" + name + "' has no default. Bind it.");
            }
        }
        for (const auto& [name, binding] : bindings->asObject())
            if (!bound.contains("$inputs." + name))
                throw FieldError(bindingsField,
                                 "there is no inner input '" + name + "'." + didYouMean(name, names));
        return bound;
    }

    /// Points all that named the step at what replaces it. A gate gets the steps that nothing inside feeds.
    void redirect(const std::string& step, const Value::Object& outputs, const Value::List& firstSteps) {
        const Rewrite toInside = [&](const std::string& selector) {
            const auto [head, tail] = splitAfterName(selector);
            if (head != "$steps." + step) return Value::List(1, selector);
            if (tail.empty()) return firstSteps;
            if (const Value* output = findMember(outputs, tail.substr(1))) return Value::List(1, *output);
            std::vector<std::string> names;
            for (const auto& output : outputs) names.push_back(output.first);
            throw StepError(selector + " names none of the inner Workflow's outputs." +
                            (tail == ".*" ? " Select them one by one." : didYouMean(tail.substr(1), names)));
        };
        for (Value::List* entries : {&m_steps, &m_outputs})
            for (Value& entry : *entries) entry = rewriteEntry(entry, toInside);
    }

    Value::List m_inputs;
    Value::List m_steps;
    Value::List m_outputs;
    Value::List m_pythonBlocks;
    std::set<std::string> m_names;
};

void requireWellFormed(const Value& bare) {
    std::vector<Problem> problems;
    readDefinition(bare, problems);
    if (!problems.empty()) throw DefinitionError(std::move(problems));
}

Value innerDefinitionOf(const Value& step) {
    const auto isGiven = [&](const char* field) { return step.find(field) && !step.find(field)->isNull(); };
    if (isGiven("workflow_id") || isGiven("workflow_workspace_id"))
        throw FieldError(
            "workflow_id",
            "a Workflow cannot be fetched from Roboflow. Remove the ids, and paste its JSON into "
            "'workflow_definition'.");
    if (!isGiven(definitionField))
        throw FieldError(definitionField, "it is required, and holds a whole Workflow.");
    return unwrapDefinition(*step.find(definitionField));
}

/// `count` is the number of inner Workflows met so far in the whole definition.
Value expand(const Value& bare, int depth, int& count) {
    requireWellFormed(bare);
    Host host(bare);
    for (Value step = host.takeInnerStep(); !step.isNull(); step = host.takeInnerStep()) {
        const auto failure = [&](const char* field, const std::string& message) {
            return DefinitionError({{Problem::Place::Step, step.find("name")->asString(), field, message}});
        };
        try {
            if (depth == maxDepth)
                throw StepError("inner Workflows are nested more than 4 deep. Flatten some.");
            if (++count > maxCount) throw StepError("there are more than 32 inner Workflows. Flatten some.");
            host.insert(step, expand(innerDefinitionOf(step), depth + 1, count));
        } catch (const DefinitionError& error) {
            throw failure(definitionField, error.problems().front().text());
        } catch (const FieldError& error) {
            throw failure(error.field(), error.what());
        } catch (const StepError& error) {
            throw failure("", error.what());
        }
    }
    return host.writtenTo(bare);
}

}  // namespace

Value expandInnerWorkflows(const Value& bare) {
    int count = 0;
    return std::ranges::any_of(listIn(bare, "steps"), isInnerWorkflow) ? expand(bare, 0, count) : bare;
}

}  // namespace framemill::inline workflow
