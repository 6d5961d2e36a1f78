#include "engine/workflow/step_draft.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/workflow/block.h"

namespace framemill::inline workflow {
namespace {

Value::List elementsOf(const Value& value) {
    if (value.is(Value::Type::List)) return value.asList();
    Value::List elements;
    if (value.is(Value::Type::Object))
        for (const auto& member : value.asObject()) elements.push_back(member.second);
    return elements;
}

/// The selectors in a field's value, each with its place (-1 for the whole value).
std::vector<std::pair<int, Selector>> selectorsIn(const Value& value, const FieldInfo& field) {
    std::vector<std::pair<int, Selector>> selectors;
    if (!field.takesSelectors()) return selectors;
    if (looksLikeSelector(value)) selectors.emplace_back(-1, Selector::parse(value.asString()));
    if (field.elementKinds() == 0) return selectors;
    int place = 0;
    for (const Value& element : elementsOf(value)) {
        if (looksLikeSelector(element)) selectors.emplace_back(place, Selector::parse(element.asString()));
        ++place;
    }
    return selectors;
}

/// Such text would pass for a literal in a field that takes anything.
void refuseMissingDollar(const Value& given) {
    if (!given.is(Value::Type::String)) return;
    if (const std::string& text = given.asString(); text.starts_with("steps.") || text.starts_with("inputs."))
        throw StepError(fmt::format("a selector starts with a dollar sign. Did you mean '${}'?", text));
}

/// A literal must be one of the choices, even where a selector may give another text.
FieldInfo forLiterals(FieldInfo field) {
    if (field.options.choices.ends_with("|*")) field.options.choices.remove_suffix(2);
    return field;
}

class Drafter {
public:
    Drafter(const Definition::Entry& entry, const BlockType& type, Workflow& workflow,
            std::vector<Problem>& problems)
        : m_entry(entry), m_workflow(workflow), m_problems(problems) {
        m_draft = {.name = entry.name, .type = &type, .block = type.prototype->clone()};
    }

    StepDraft run(const Services& services) {
        for (const FieldInfo& field : m_draft.type->fields) {
            try {
                readField(field);
            } catch (const StepError& error) {
                report(field.name, error.what());
            }
        }
        warnOfUnknownKeys();
        // Consent and a key must not be missed only once the job runs.
        if (!m_draft.isBroken && (!m_draft.checksEachCall || m_draft.type->info.usesNetwork)) check(services);
        for (const FieldInfo& output : m_draft.type->outputs) m_draft.outputNames.push_back(output.name);
        for (std::string& name : m_draft.block->outputNames()) m_draft.outputNames.push_back(std::move(name));
        return std::move(m_draft);
    }

private:
    void report(const std::string& field, const std::string& message, bool isUnset = false) {
        m_problems.push_back({Problem::Place::Step, m_entry.name, field, message, isUnset});
        m_draft.isBroken = true;
    }

    void readField(const FieldInfo& field) {
        const Value* given = m_entry.fields.find(field.name);
        if (!given && !field.options.alias.empty()) given = m_entry.fields.find(field.options.alias);
        if (!given && field.isRequired())
            return report(field.name, fmt::format("it is required. {}", field.options.help), true);
        if (!given && !field.options.modelPrefix.empty()) useModel(field, field.defaultValue);
        if (!given) return;

        const size_t earlierReferences = m_draft.references.size();
        const Value value = withParameters(*given, field);
        if (m_draft.references.size() == earlierReferences) return assignConstant(field, value, *given);
        m_draft.bindings.push_back({&field, value});
        // The names of an object of arbitrary values are known now, and they are all that check() can judge.
        if (value.is(Value::Type::Object) && field.elementKinds() == kind::any)
            return field.assign(value, m_draft.block->fields());
        m_draft.checksEachCall |= !field.traits().isData && field.kinds() != kind::any;
    }

    /// Replaces the selectors of constant parameters by their values, and records all others.
    Value withParameters(const Value& given, const FieldInfo& field) {
        std::vector<std::pair<int, Value>> replacements;
        std::vector<StepDraft::Reference> references;
        for (auto& [place, selector] : selectorsIn(given, field)) {
            StepDraft::Reference reference{std::move(selector), m_draft.bindings.size(), place};
            const Workflow::Input* input =
                reference.selector.isInput ? &findInput(m_workflow, reference.selector) : nullptr;
            if (input && input->type == Workflow::Input::Type::Parameter && !input->isPerItem) {
                requireKinds(reference.selector, m_workflow.columns[input->column].kinds,
                             reference.wantedKinds(field));
                if (place < 0) return input->value;
                replacements.emplace_back(place, input->value);
            } else if (field.options.supply == Supply::Constant) {
                throw StepError(fmt::format(
                    "it must be known before the job starts, and {} is not. Give a value or a parameter.",
                    reference.selector.text()));
            } else {
                references.push_back(std::move(reference));
            }
        }
        m_draft.references.insert(m_draft.references.end(), references.begin(), references.end());
        return withElements(given, replacements);
    }

    void assignConstant(const FieldInfo& field, const Value& value, const Value& given) {
        if (field.takesSelectors() && field.isRequired()) refuseMissingDollar(given);
        try {
            if (field.traits().isChildren)
                value.throwExpected("the output of a step that runs on each image, slice or crop");
            (looksLikeSelector(given) ? field : forLiterals(field)).assign(value, m_draft.block->fields());
        } catch (const StepError& error) {
            if (!field.takesSelectors() || !looksLikeSelector(given)) throw;
            throw StepError(fmt::format("{} The value is that of {}: change it in the Workflow's parameters.",
                                        error.what(), given.asString()));
        }
        if (field.options.role == FieldRole::ModelId) useModel(field, value);
        if (field.traits().isStepTarget) addTargets(value);
    }

    void useModel(const FieldInfo& field, const Value& value) {
        m_workflow.models.push_back(
            {m_entry.name, std::string(field.options.modelPrefix) + value.asString()});
    }

    void addTargets(const Value& value) {
        for (const Value& element : elementsOf(value)) {
            std::string target = Codec<StepTarget>::decode(element).name;
            if (std::ranges::find(m_draft.outputNames, target) != m_draft.outputNames.end())
                throw StepError(fmt::format("$steps.{} is named twice. Keep one.", target));
            m_draft.outputNames.push_back(std::move(target));
        }
    }

    void check(const Services& services) {
        try {
            m_draft.block->check(services);
        } catch (const FieldError& error) {
            const auto isOfField = [&](const Workflow::Binding& binding) {
                return binding.field->name == error.field();
            };
            if (!m_draft.checksEachCall || std::ranges::none_of(m_draft.bindings, isOfField))
                report(error.field(), error.what());
        } catch (const StepError& error) {
            report("", error.what());
        }
    }

    /// Roboflow ignores them, so a misspelt field silently takes its default.
    void warnOfUnknownKeys() {
        std::vector<std::string> known = m_draft.type->ignoredFields;
        known.insert(known.end(), {"type", "name"});
        for (const FieldInfo& field : m_draft.type->fields) {
            known.push_back(field.name);
            if (!field.options.alias.empty()) known.emplace_back(field.options.alias);
        }
        for (const auto& [key, value] : m_entry.fields.asObject())
            if (std::ranges::find(known, key) == known.end())
                m_workflow.warnings.push_back({Problem::Place::Step, m_entry.name, key,
                                               fmt::format("{} has no such field, so it is ignored.{}",
                                                           m_draft.type->name, didYouMean(key, known))});
    }

    const Definition::Entry& m_entry;
    Workflow& m_workflow;
    std::vector<Problem>& m_problems;
    StepDraft m_draft;
};

}  // namespace

StepDraft draftStep(const Definition::Entry& entry, const BlockType& type, const Services& services,
                    Workflow& workflow, std::vector<Problem>& problems) {
    return Drafter(entry, type, workflow, problems).run(services);
}

const Workflow::Input& findInput(const Workflow& workflow, const Selector& selector) {
    std::vector<std::string> names;
    for (const Workflow::Input& input : workflow.inputs) {
        if (input.name == selector.name) return input;
        names.push_back(input.name);
    }
    throw StepError(fmt::format("{} names no input.{}", selector.text(), didYouMean(selector.name, names)));
}

void requireKinds(const Selector& selector, Kinds given, Kinds wanted) {
    if ((given & wanted) != 0) return;
    throw StepError(fmt::format("it takes {}, but {} gives {}. Connect an output of the right kind.",
                                describeKinds(wanted), selector.text(), describeKinds(given)));
}

Value withElements(const Value& collection, const std::vector<std::pair<int, Value>>& replacements) {
    if (replacements.empty()) return collection;
    if (collection.is(Value::Type::List)) {
        Value::List list = collection.asList();
        for (const auto& [place, value] : replacements) list[place] = value;
        return list;
    }
    Value::Object object = collection.asObject();
    for (const auto& [place, value] : replacements) object[place].second = value;
    return object;
}

}  // namespace framemill::inline workflow
