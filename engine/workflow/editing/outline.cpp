#include "engine/workflow/editing/outline.h"

#include <algorithm>
#include <ranges>

#include "engine/workflow/definition.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/json.h"

namespace framemill::inline workflow {
namespace {

/// What supplies the picture, or the detections, in whose coordinates a step works.
std::optional<Selector> sourceOf(const Outline::Step& step) {
    for (const char* field : {"reference_image", "detections", "image", "images", "predictions"})
        if (std::optional<Selector> source = selectorIn(textMember(step.fields, field))) return source;
    return std::nullopt;
}

bool is(const Outline::Step& step, std::string_view block) {
    return step.type->info.type.substr(step.type->info.type.find('/') + 1) == block;
}

bool crops(const Outline::Step& step) {
    return step.type->field(FieldRole::CropWidth) != nullptr;
}

bool resizes(const Outline::Step& step) {
    return is(step, "image_preprocessing") && textMember(step.fields, "task_type") == "resize";
}

bool movesPixelsFreely(const Outline::Step& step) {
    return step.type->shape == BlockShape::FanOut || is(step, "image_preprocessing");
}

}  // namespace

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

std::optional<SeenPicture> Outline::pictureSeenBy(const Step& step, Size input,
                                                  const MadePictures* pictures) const {
    std::vector<const Step*> before;
    for (std::optional<Selector> source = sourceOf(step); !source || !source->isInput;) {
        const Step* earlier = source ? find(source->name) : nullptr;
        const bool isCycle = before.size() == m_steps.size();
        if (!earlier || isCycle) return std::nullopt;
        before.push_back(earlier);
        source = sourceOf(*earlier);
    }

    SeenPicture picture{input};
    for (const Step* earlier : std::views::reverse(before)) {
        if (!crops(*earlier) && !resizes(*earlier)) {
            if (movesPixelsFreely(*earlier)) return std::nullopt;
            continue;
        }
        if (!pictures || !pictures->contains(earlier->name)) return std::nullopt;
        const Rect& made = pictures->at(earlier->name);
        if (crops(*earlier))
            picture.origin = picture.toInput({double(made.x), double(made.y)});
        else
            picture.scale = {picture.scale.x * picture.size.width / made.width,
                             picture.scale.y * picture.size.height / made.height};
        picture.size = made.size();
    }
    return picture;
}

}  // namespace framemill::inline workflow
