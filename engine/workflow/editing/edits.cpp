#include "engine/workflow/editing/edits.h"

#include <algorithm>

#include "engine/workflow/compiler.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/json.h"

namespace framemill::inline workflow {
namespace {

/// A definition's steps, to be changed and put back.
struct Steps {
    explicit Steps(const jobs::JobSettings& settings)
        : definition(unwrapDefinition(parseJson(settings.definition))),
          list(definition.find("steps")->asList()) {}

    Value::List::iterator find(const std::string& name) {
        return std::ranges::find(list, name, [](const Value& step) { return step.find("name")->asString(); });
    }
    std::string toDefinition() const { return toJson(withMember(definition, "steps", list)); }

    Value definition;
    Value::List list;
};

/// An inner Workflow has inputs of its own, so its definition is left alone.
Value withSelectorReplaced(const Value& value, const std::string& from, const std::string& to) {
    if (value.is(Value::Type::String)) return value.asString() == from ? Value(to) : value;
    if (value.is(Value::Type::List)) {
        Value::List list = value.asList();
        for (Value& element : list) element = withSelectorReplaced(element, from, to);
        return list;
    }
    if (!value.is(Value::Type::Object)) return value;
    Value::Object object = value.asObject();
    for (auto& [key, member] : object)
        if (key != "workflow_definition") member = withSelectorReplaced(member, from, to);
    return object;
}

}  // namespace

std::optional<jobs::JobSettings> withFields(jobs::JobSettings settings, const std::string& step,
                                            const Value::Object& fields) {
    constexpr std::string_view inputPrefix = "$inputs.";
    Steps steps(settings);
    const auto found = steps.find(step);
    if (found == steps.list.end()) return std::nullopt;
    for (const auto& [field, value] : fields) {
        const Value* old = found->find(field);
        const std::string selector = old && old->is(Value::Type::String) ? old->asString() : "";
        if (selector.starts_with(inputPrefix)) {
            settings = withParameter(std::move(settings), selector.substr(inputPrefix.size()), value);
        } else if (selector.starts_with('$')) {
            return std::nullopt;
        } else {
            *found = withMember(*found, field, value);
            settings.definition = steps.toDefinition();
        }
    }
    return settings;
}

std::optional<jobs::JobSettings> withLiteral(jobs::JobSettings settings, const std::string& step,
                                             const std::string& field, Value value) {
    Steps steps(settings);
    const auto found = steps.find(step);
    if (found == steps.list.end()) return std::nullopt;
    *found = withMember(*found, field, std::move(value));
    settings.definition = steps.toDefinition();
    return settings;
}

jobs::JobSettings withParameter(jobs::JobSettings settings, const std::string& name, Value value) {
    settings.parameters = toJson(withMember(parseJson(settings.parameters), name, std::move(value)));
    return settings;
}

jobs::JobSettings withResizedInput(jobs::JobSettings settings, const std::string& imageInput, int width) {
    Steps steps(settings);
    std::string name = "resize";
    while (steps.find(name) != steps.list.end()) name += "_first";
    const std::string original = "$inputs." + imageInput;
    for (Value& step : steps.list) step = withSelectorReplaced(step, original, "$steps." + name + ".image");
    steps.list.insert(steps.list.begin(), Value::Object{{"type", "roboflow_core/image_preprocessing@v1"},
                                                        {"name", name},
                                                        {"image", original},
                                                        {"task_type", "resize"},
                                                        {"width", width},
                                                        {"height", Value()}});
    settings.definition = steps.toDefinition();
    return settings;
}

std::optional<jobs::JobSettings> withoutSteps(jobs::JobSettings settings,
                                              const std::vector<std::string>& names) {
    Steps steps(settings);
    for (const std::string& name : names) {
        const auto found = steps.find(name);
        if (found == steps.list.end()) return std::nullopt;
        steps.list.erase(found);
    }
    settings.definition = steps.toDefinition();
    return settings;
}

}  // namespace framemill::inline workflow
