#include "engine/workflow/editing/outline.h"

#include <algorithm>

#include "engine/workflow/definition.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/json.h"

namespace framemill::inline workflow {

Outline::Outline(const BlockRegistry& blocks, std::string_view definition, std::string_view parameters,
                 std::vector<std::string> perItemInputs)
    : m_perItemInputs(std::move(perItemInputs)) {
    try {
        m_supplied = parseJson(parameters).asObject();
        std::vector<Problem> problems;
        readDefinition(m_draft.emplace(blocks, definition).bare(), problems);
        if (!problems.empty()) throw DefinitionError(std::move(problems));
        read();
    } catch (const Error&) {
        *this = {};  // Preparing the job tells what is wrong.
    }
}

void Outline::read() {
    m_parameters.clear();
    for (const Value& input : draft().entries(Problem::Place::Input)) {
        const std::string name = textMember(input, "name");
        const Value* value = m_supplied.find(name);
        if (!isParameter(input) || (!value && std::ranges::count(m_perItemInputs, name) > 0)) continue;
        if (!value) value = input.find("default_value");
        m_parameters.push_back({name, value ? *value : Value()});
    }
    m_steps.clear();
    for (const Value& step : draft().entries(Problem::Place::Step))
        if (const BlockType* block = draft().blockOf(step))
            m_steps.push_back({textMember(step, "name"), block, step});
}

const Outline::Step* Outline::find(std::string_view step) const {
    const auto found = std::ranges::find(m_steps, step, &Step::name);
    return found == m_steps.end() ? nullptr : &*found;
}

std::optional<Outline::Setting> Outline::settingOf(const Step& step, FieldRole role) const {
    const FieldInfo* declared = step.type->field(role);
    if (!declared) return std::nullopt;
    const Value* given = step.fields.find(keyOf(step.fields, *declared));
    if (!given) return Setting{declared->defaultValue};
    const std::optional<Selector> selector = selectorIn(*given);
    if (!selector) return Setting{*given};
    const auto parameter = std::ranges::find(m_parameters, selector->name, &Parameter::name);
    if (!selector->isInput || parameter == m_parameters.end()) return std::nullopt;
    return Setting{parameter->value, parameter->name};
}

void Outline::edit(const std::function<void(WorkflowDraft&)>& change) {
    change(m_draft.value());
    read();
}

void Outline::setParameter(const std::string& name, const Value& value) {
    m_supplied = withMember(m_supplied, name, value);
    read();
}

void Outline::setLiteral(const std::string& step, FieldRole role, const Value& value) {
    const Step& found = *find(step);
    const std::string key = keyOf(found.fields, *found.type->field(role));
    edit([&](WorkflowDraft& draft) { draft.set({Problem::Place::Step, step}, key, value); });
}

bool Outline::set(const std::string& step, FieldRole role, const Value& value) {
    const Step* found = find(step);
    const std::optional<Setting> setting = found ? settingOf(*found, role) : std::nullopt;
    if (!setting) return false;
    if (setting->parameter.empty())
        setLiteral(step, role, value);
    else
        setParameter(setting->parameter, value);
    return true;
}

}  // namespace framemill::inline workflow
