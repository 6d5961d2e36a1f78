#include "engine/results/objects/workflow_shapes.h"

#include <algorithm>

#include "engine/blocks/blocks.h"
#include "engine/blocks/swaps.h"
#include "engine/blocks/video/polygons.h"
#include "engine/results/result_set.h"
#include "engine/workflow/drawn_shape.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/editing/wiring.h"
#include "engine/workflow/json.h"

namespace framemill::results::objects {
namespace {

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

bool hasOutput(const BlockType& block, FieldRole role) {
    return std::ranges::any_of(block.outputs,
                               [&](const FieldInfo& output) { return output.options.role == role; });
}

bool countsOrTimes(const BlockType& block) {
    return hasOutput(block, FieldRole::CountIn) || hasOutput(block, FieldRole::TimedObjects);
}

/// Behind a step that has changed the picture, points are not the input's.
bool seesInput(const BlockType& block, const Value& step) {
    const std::optional<Selector> image = selectorIn(dataSelectorOf(block, step, kind::image));
    return !image || image->isInput;
}

/// The Workflow with the job's parameters.
class RecordedWorkflow {
public:
    explicit RecordedWorkflow(const ResultSet& results)
        : m_draft(workflowOf(results)),
          m_parameters(results.parameters().empty() ? Value() : parseJson(results.parameters())) {}

    std::vector<CountingStep> countingSteps() const {
        std::vector<CountingStep> steps;
        for (const Value& step : m_draft.entries(Problem::Place::Step))
            if (const BlockType* block = m_draft.blockOf(step);
                block && countsOrTimes(*block) && seesInput(*block, step))
                steps.push_back(describe(*block, step));
        return steps;
    }

    std::optional<std::vector<Zone>> zonesAround(const std::string& output) const {
        std::optional<Selector> source;
        for (const Value& entry : m_draft.entries(Problem::Place::Output))
            if (const std::string name = textMember(entry, "name");
                output == name || output.starts_with(name + "."))
                source = selectorIn(textMember(entry, "selector"));
        // A job's Workflow has no loop.
        while (source && !source->isInput) {
            const Value step = m_draft.entry(EntryId::of(*source));
            const BlockType* block = m_draft.blockOf(step);
            if (!block) break;
            if (hasOutput(*block, FieldRole::TimedObjects) &&
                toJson(settingOf(step, "remove_out_of_zone_detections")) != "false")
                return seesInput(*block, step) ? describe(*block, step).zones : std::vector<Zone>();
            source = selectorIn(dataSelectorOf(*block, step, kind::detections));
        }
        return std::nullopt;
    }

    /// Null if it has none of ours.
    Value ownTracker() const {
        for (const Value& step : m_draft.entries(Problem::Place::Step))
            if (m_draft.blockOf(step) && blocks::settlesClasses(*m_draft.blockOf(step))) return step;
        return {};
    }

    /// Null if it is left out, or comes from a step, or from a parameter that may have had another value.
    Value settingOf(const Value& step, std::string_view key) const {
        const Value* field = step.find(key);
        const std::optional<Selector> selector = field ? selectorIn(*field) : std::nullopt;
        if (!selector) return field ? *field : Value();
        if (!selector->isInput || m_parameters.isNull()) return {};
        const Value* given = m_parameters.find(selector->name);
        return given && !given->isNull() ? *given : defaultOf(*field);
    }

private:
    /// Null unless the field names a parameter that has one.
    Value defaultOf(const Value& field) const {
        const std::optional<Selector> selector = selectorIn(field);
        const Value input = selector && selector->isInput ? m_draft.entry(EntryId::of(*selector)) : Value();
        return input.find("default_value") ? *input.find("default_value") : Value();
    }

    CountingStep describe(const BlockType& block, const Value& step) const {
        CountingStep counting{.name = textMember(step, "name"), .outputs = outputsAround(block, step)};
        for (const FieldInfo& field : block.fields) {
            const FieldRole role = field.options.role;
            const Value* value = step.find(keyOf(step, field));
            if (!value || (role != FieldRole::Line && role != FieldRole::Zone)) continue;
            const Value setting = settingOf(step, keyOf(step, field));
            counting.isDefault = toJson(setting) == toJson(defaultOf(*value));
            const std::vector<Shape> shapes = shapesIn(setting);
            for (int number = 1; const Shape& shape : shapes) {
                if (role == FieldRole::Line && shape.points.size() == 2)
                    counting.lines.push_back({counting.name, shape});
                if (role == FieldRole::Zone && shape.points.size() > 2)
                    counting.zones.push_back(
                        {counting.name + (shapes.size() > 1 ? " " + std::to_string(number++) : ""), shape});
            }
        }
        return counting;
    }

    std::vector<std::string> outputsAround(const BlockType& block, const Value& step) const {
        const std::string given = dataSelectorOf(block, step, kind::detections);
        std::vector<std::string> names;
        for (const Value& output : m_draft.entries(Problem::Place::Output)) {
            const std::optional<Selector> selector = selectorIn(textMember(output, "selector"));
            const bool isTimed = selector && !selector->isInput &&
                                 selector->name == textMember(step, "name") &&
                                 hasOutput(block, FieldRole::TimedObjects);
            if (isTimed || textMember(output, "selector") == given)
                names.push_back(textMember(output, "name"));
        }
        return names;
    }

    WorkflowDraft m_draft;
    Value m_parameters;
};

}  // namespace

WorkflowDraft workflowOf(const ResultSet& results) {
    const std::string& text = results.definition();
    return text.empty() ? WorkflowDraft(blocks::builtInBlocks())
                        : WorkflowDraft(blocks::builtInBlocks(), text);
}

std::vector<CountingStep> countingStepsOf(const ResultSet& results) {
    return RecordedWorkflow(results).countingSteps();
}

std::optional<std::vector<Zone>> zonesAround(const ResultSet& results, const std::string& output) {
    return RecordedWorkflow(results).zonesAround(output);
}

bool settlesClasses(const ResultSet& results) {
    return !RecordedWorkflow(results).ownTracker().isNull();
}

double patienceOf(const ResultSet& results) {
    constexpr double usualSeconds = 2;
    const RecordedWorkflow workflow(results);
    const Value seconds = workflow.settingOf(workflow.ownTracker(), "hidden_seconds");
    return seconds.isNumber() ? seconds.asNumber() : usualSeconds;
}

Setup withWorkflowShapes(Setup setup, const ResultSet& results) {
    std::vector<Line> lines;
    std::vector<Zone> zones;
    for (const CountingStep& step : countingStepsOf(results)) {
        std::ranges::copy(step.lines, std::back_inserter(lines));
        std::ranges::copy(step.zones, std::back_inserter(zones));
    }
    if (!setup.lines) setup.lines = std::move(lines);
    if (!setup.zones) setup.zones = std::move(zones);
    return setup;
}

void writeChangedSetup(const ResultSet& results, Setup changed) {
    const Setup stored = readSetup(results.outputFolder()), before = withWorkflowShapes(stored, results);
    if (changed.lines == before.lines) changed.lines = stored.lines;
    if (changed.zones == before.zones) changed.zones = stored.zones;
    writeSetup(results.outputFolder(), changed);
}

}  // namespace framemill::results::objects
