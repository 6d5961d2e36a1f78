// More lines and zones than a Workflow came with. Each is a copy of the steps that work on the first.

#include <algorithm>

#include "engine/base/errors.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/editing/shapes.h"
#include "engine/workflow/json.h"

namespace framemill::inline workflow {
namespace {

using Names = std::vector<std::string>;

/// How a selector of one of the step's outputs begins in JSON text.
std::string selectorStart(const std::string& step) {
    return "\"$steps." + step + '.';
}

bool readsAny(const Value& entry, const Names& steps) {
    const std::string text = toJson(entry);
    return std::ranges::any_of(
        steps, [&](const std::string& step) { return text.find(selectorStart(step)) != std::string::npos; });
}

Value withTextReplaced(const Value& entry, const std::string& from, const std::string& to) {
    std::string text = toJson(entry);
    for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return parseJson(text);
}

/// The step, and those that work out more from its results. What paints, sends or decides is left out.
Names branchOf(const Outline& outline, const std::string& first) {
    Names branch{first};
    for (size_t known = 0; std::exchange(known, branch.size()) != branch.size();)
        for (const Outline::Step& step : outline.steps()) {
            const bool acts = step.type->family == "visual" || step.type->shape == BlockShape::Gate ||
                              step.is("webhook_sink");
            if (!acts && std::ranges::count(branch, step.name) == 0 && readsAny(step.fields, branch))
                branch.push_back(step.name);
        }
    return branch;
}

const char* imageKeyOf(const Value& painter) {
    return painter.find("image") ? "image" : "images";
}

void requireNewName(const Value::List& entries, const std::string& name) {
    for (const Value& entry : entries)
        if (textMember(entry, "name") == name)
            throw Refusal("The name '" + name + "' is taken. Choose another.");
}

/// `number` sets it apart from the others, since steps that hold equal points count as one shape.
Value::List startingPoints(const Shape& like, int number) {
    const int width = like.on.size.width, height = like.on.size.height;
    const auto point = [&](int x, int y) { return Value::List{width * x / 8 + number, height * y / 8}; };
    if (like.kind == Shape::Kind::Line) return {point(4, 1), point(4, 7)};
    return {point(3, 3), point(5, 3), point(5, 5), point(3, 5)};
}

jobs::JobSettings withEntries(jobs::JobSettings settings, const Outline& outline, Value::List steps,
                              Value::List outputs) {
    const Value definition = withMember(outline.definition(), "steps", std::move(steps));
    settings.definition = toJson(withMember(definition, "outputs", std::move(outputs)));
    return settings;
}

}  // namespace

bool canBeRepeated(const Outline& outline, const Shape& shape) {
    const Outline::Step* step = outline.find(shape.step);
    return step && shape.part < 0 && (step->is("line_counter") || step->is("time_in_zone"));
}

jobs::JobSettings withAnotherShape(jobs::JobSettings settings, const Shape& like, const std::string& name) {
    const Outline outline(settings);
    const Names branch = branchOf(outline, like.step);
    const auto nameOfCopy = [&](const std::string& old) {
        return old == like.step ? name : name + '_' + old;
    };
    const auto addCopy = [&](Value::List& entries, Value entry, const std::string& copyName) {
        requireNewName(entries, copyName);
        for (const std::string& old : branch)
            entry = withTextReplaced(entry, selectorStart(old), selectorStart(nameOfCopy(old)));
        entries.push_back(withMember(entry, "name", copyName));
    };

    Value::List steps = listMember(outline.definition(), "steps");
    const Value points = startingPoints(like, int(steps.size()));
    for (const std::string& old : branch) {
        Value step = outline.find(old)->fields;
        if (old == like.step)
            step = withMember(step, like.kind == Shape::Kind::Line ? "line_segment" : "zone", points);
        addCopy(steps, step, nameOfCopy(old));
    }
    // A painter's copy goes before it, so that whatever read its picture gets both shapes.
    for (const std::string& old : like.painters) {
        addCopy(steps, withMember(outline.find(old)->fields, "zone", points), nameOfCopy(old));
        Value& painter =
            *std::ranges::find(steps, old, [](const Value& step) { return textMember(step, "name"); });
        painter = withMember(painter, imageKeyOf(painter), "$steps." + nameOfCopy(old) + ".image");
    }
    Value::List outputs = listMember(outline.definition(), "outputs");
    for (const Value& output : listMember(outline.definition(), "outputs"))
        if (readsAny(output, branch)) addCopy(outputs, output, name + '_' + textMember(output, "name"));
    return withEntries(std::move(settings), outline, std::move(steps), std::move(outputs));
}

jobs::JobSettings withoutShape(jobs::JobSettings settings, const Shape& added) {
    const Outline outline(settings);
    Names removed = branchOf(outline, added.step);
    Value::List outputs = listMember(outline.definition(), "outputs");
    std::erase_if(outputs, [&](const Value& output) { return readsAny(output, removed); });

    Value::List steps = listMember(outline.definition(), "steps");
    const auto nameOf = [](const Value& step) { return textMember(step, "name"); };
    for (const std::string& name : added.painters) {
        const Value painter = *std::ranges::find(steps, name, nameOf);
        const std::string unpainted = toJson(textMember(painter, imageKeyOf(painter)));
        for (Value& step : steps) step = withTextReplaced(step, selectorStart(name) + "image\"", unpainted);
        removed.push_back(name);
    }
    std::erase_if(steps, [&](const Value& step) { return std::ranges::count(removed, nameOf(step)) > 0; });
    return withEntries(std::move(settings), outline, std::move(steps), std::move(outputs));
}

}  // namespace framemill::inline workflow
