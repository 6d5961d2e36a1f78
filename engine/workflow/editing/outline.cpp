#include "engine/workflow/editing/outline.h"

#include <algorithm>
#include <ranges>

#include "engine/blocks/blocks.h"
#include "engine/plan/plan.h"
#include "engine/workflow/compiler.h"
#include "engine/workflow/definition.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/editing/workflow_draft.h"
#include "engine/workflow/json.h"

namespace framemill::inline workflow {
namespace {

/// What supplies the picture, or the detections, in whose coordinates a step works.
std::optional<Selector> sourceOf(const Outline::Step& step) {
    for (const char* field : {"reference_image", "detections", "image", "images", "predictions"})
        if (std::optional<Selector> source = selectorIn(textMember(step.fields, field))) return source;
    return std::nullopt;
}

bool crops(const Outline::Step& step) {
    return step.is("absolute_static_crop") || step.is("relative_statoic_crop");
}

bool resizes(const Outline::Step& step) {
    return step.is("image_preprocessing") && textMember(step.fields, "task_type") == "resize";
}

bool movesPixelsFreely(const Outline::Step& step) {
    return step.type->shape == BlockShape::FanOut || step.is("image_preprocessing");
}

}  // namespace

bool Outline::Step::is(std::string_view block) const {
    return type->info.type.substr(type->info.type.find('/') + 1) == block;
}

Outline::Outline(const jobs::JobSettings& settings) {
    try {
        read(settings);
    } catch (const Error&) {
        *this = {};  // Preparing the job tells what is wrong.
    }
}

void Outline::read(const jobs::JobSettings& settings) {
    const Value bare = unwrapDefinition(parseJson(settings.definition));
    const Value::Object supplied = parseJson(settings.parameters).asObject();
    std::vector<Problem> problems;
    const Definition definition = readDefinition(bare, problems);
    if (!problems.empty()) return;

    m_definition = bare;
    for (const auto& [name, type, fields] : definition.inputs) {
        if (!type.ends_with("Parameter")) continue;
        const Value* value = findMember(supplied, name);
        if (!value && settings.metadataMapping.contains(name)) continue;
        if (!value) value = fields.find("default_value");
        m_parameters.push_back({name, value ? *value : Value()});
    }
    for (const auto& [name, type, fields] : definition.steps)
        if (const BlockType* block = blocks::builtInBlocks().find(type))
            m_steps.push_back({name, block, fields});
}

const Outline::Step* Outline::find(std::string_view step) const {
    const auto found = std::ranges::find(m_steps, step, &Step::name);
    return found == m_steps.end() ? nullptr : &*found;
}

std::optional<Outline::Setting> Outline::settingOf(const Step& step, std::string_view field) const {
    const auto declared = std::ranges::find(step.type->fields, field, &FieldInfo::name);
    if (declared == step.type->fields.end()) return std::nullopt;
    const Value* given = step.fields.find(keyOf(step.fields, *declared));
    if (!given) return Setting{declared->defaultValue};
    const std::optional<Selector> selector = selectorIn(*given);
    if (!selector) return Setting{*given};
    const auto parameter = std::ranges::find(m_parameters, selector->name, &Parameter::name);
    if (!selector->isInput || parameter == m_parameters.end()) return std::nullopt;
    return Setting{parameter->value, parameter->name};
}

std::optional<SeenPicture> Outline::pictureSeenBy(const Step& step, Size input,
                                                  const plan::ItemWork* work) const {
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
        if (!work || !work->pictures.contains(earlier->name)) return std::nullopt;
        const Rect& made = work->pictures.at(earlier->name);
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
