// How the job's own Workflow counted: its lines, its zones and its tracker.

#include <algorithm>

#include "engine/blocks/blocks.h"
#include "engine/blocks/swaps.h"
#include "engine/blocks/video/polygons.h"
#include "engine/results/objects/building.h"
#include "engine/workflow/drawn_shape.h"
#include "engine/workflow/editing/wiring.h"
#include "engine/workflow/json.h"

namespace framemill::results::objects {
namespace {

/// Null if it comes from a step, or from a parameter that may have had another value.
Value givenValue(const Value& field, const WorkflowDraft& draft, const Value& parameters) {
    const std::optional<Selector> selector = selectorIn(field);
    if (!selector) return field;
    if (!selector->isInput || parameters.isNull()) return {};
    if (const Value* given = parameters.find(selector->name); given && !given->isNull()) return *given;
    const Value input = draft.entry(EntryId::of(*selector));
    return input.find("default_value") ? *input.find("default_value") : Value();
}

std::vector<Shape> shapesIn(const Value& value) try {
    const Size size = drawingSizeOf(value);
    std::vector<Shape> shapes;
    for (const std::vector<PointF>& points :
         Codec<blocks::Polygons<PointF>>::decode(fittedPoints(value, size)))
        shapes.push_back({.points = points, .size = size});
    return shapes;
} catch (const StepError&) {
    return {};
}

bool countsOrTimes(const BlockType& block) {
    return std::ranges::any_of(block.outputs, [](const FieldInfo& output) {
        return output.options.role == FieldRole::CountIn || output.options.role == FieldRole::TimedObjects;
    });
}

/// Behind a step that has changed the picture, points are not the input's.
bool seesInput(const BlockType& block, const Value& step) {
    const std::optional<Selector> image = selectorIn(dataSelectorOf(block, step, kind::image));
    return !image || image->isInput;
}

void addWorkflowShapes(const ResultSet& results, std::vector<Line>& lines, std::vector<Zone>& zones) {
    const WorkflowDraft draft(blocks::builtInBlocks(), results.definition());
    const Value parameters = results.parameters().empty() ? Value() : parseJson(results.parameters());
    for (const Value& step : draft.entries(Problem::Place::Step)) {
        const BlockType* block = draft.blockOf(step);
        if (!block || !countsOrTimes(*block) || !seesInput(*block, step)) continue;
        const std::string& name = step.find("name")->asString();
        for (const FieldInfo& field : block->fields) {
            const FieldRole role = field.options.role;
            const Value* value = step.find(keyOf(step, field));
            if (!value || (role != FieldRole::Line && role != FieldRole::Zone)) continue;
            const std::vector<Shape> shapes = shapesIn(givenValue(*value, draft, parameters));
            for (int number = 1; const Shape& shape : shapes) {
                if (role == FieldRole::Line && shape.points.size() == 2) lines.push_back({name, shape});
                if (role == FieldRole::Zone && shape.points.size() > 2)
                    zones.push_back(
                        {shapes.size() > 1 ? name + " " + std::to_string(number++) : name, shape});
            }
        }
    }
}

}  // namespace

bool settlesClasses(const ResultSet& results) {
    if (results.definition().empty()) return false;
    const WorkflowDraft draft(blocks::builtInBlocks(), results.definition());
    return std::ranges::any_of(draft.entries(Problem::Place::Step), [&](const Value& step) {
        return draft.blockOf(step) && blocks::settlesClasses(*draft.blockOf(step));
    });
}

Setup withWorkflowShapes(Setup setup, const ResultSet& results) {
    std::vector<Line> lines;
    std::vector<Zone> zones;
    if (!results.definition().empty()) addWorkflowShapes(results, lines, zones);
    if (!setup.lines) setup.lines = std::move(lines);
    if (!setup.zones) setup.zones = std::move(zones);
    return setup;
}

}  // namespace framemill::results::objects
