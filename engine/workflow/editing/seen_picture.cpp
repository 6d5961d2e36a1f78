#include "engine/workflow/editing/seen_picture.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "engine/vision/pixels.h"
#include "engine/workflow/compiler.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/editing/wiring.h"
#include "engine/workflow/executor.h"
#include "engine/workflow/step_run.h"
#include "engine/workflow/stream_state.h"

namespace framemill::inline workflow {
namespace {

bool isOnly(Kinds kinds, Kinds wanted) {
    return kinds != kind::any && (kinds & wanted) != 0;
}

bool needsSeenPicture(const BlockType& type) {
    using enum FieldRole;
    return std::ranges::any_of(std::array{Line, Zone, Path, CropWidth, SliceWidth, ModelId},
                               [&](FieldRole role) { return type.field(role) != nullptr; });
}

std::string frameSelectorOf(const Outline::Step& step) {
    return dataSelectorOf(*step.type, step.fields, kind::image);
}

/// Of a step's detections, or else of its picture. Empty if it has neither.
std::string subjectSelectorOf(const Outline::Step& step) {
    const std::string objects = dataSelectorOf(*step.type, step.fields, kind::detections);
    return objects.empty() ? frameSelectorOf(step) : objects;
}

/// With one output, and only the steps whose values lead to it. Throws DefinitionError and StepError.
Workflow workflowUpTo(const Outline& outline, const Selector& source) {
    const WorkflowDraft& draft = outline.draft();
    Value::List steps;
    std::set<std::string> known;
    for (std::vector<Selector> wanted{source}; !wanted.empty();) {
        const Selector next = std::move(wanted.back());
        wanted.pop_back();
        Value step = next.isInput ? Value() : draft.entry(EntryId::of(next));
        if (step.isNull() || !known.insert(next.name).second) continue;
        const BlockType* block = draft.blockOf(step);
        if (const FieldInfo* model = block ? block->field(FieldRole::ModelId) : nullptr;
            model && model->isRequired())
            step = withMember(step, keyOf(step, *model), "any/1");
        steps.push_back(draft.rewritten(step, [&](const Selector& read) {
            wanted.push_back(read);
            return Value::List{read.text()};
        }));
    }
    const Value output = Value::Object{{"type", "JsonField"}, {"name", "seen"}, {"selector", source.text()}};
    return compileWorkflow(
        withMember(withMember(draft.bare(), "steps", steps), "outputs", Value::List{output}), draft.blocks(),
        {.parameters = outline.supplied().asObject(),
         .perItemInputs = outline.perItemInputs(),
         .services = {.allowPython = true}});
}

/// They have all that any block asks of an object. Being two of unlike size, they tell a transform that all
/// objects share from one that each has for itself.
Detections madeUpObjectsOn(const Image& image) {
    Detections rows;
    for (const int number : {1, 2}) {
        const int side = 8 * number;
        const Rect place =
            Rect{image.size().width * number / 3, image.size().height * number / 3, side, side}.intersected(
                Rect::covering(image.size()));
        rows.push_back({.box = Box(place.x, place.y, place.right(), place.bottom()),
                        .confidence = 1,
                        .id = std::to_string(number),
                        .provenance = image.provenance(),
                        .mask = Mask(place, std::vector<uint32_t>(place.height, (1U << place.width) - 1)),
                        .trackerId = number});
    }
    return rows;
}

/// Of a picture, or of the first of some detections; null for any other value.
const Transform* transformOf(const Value& value) {
    if (value.is(Value::Type::Image)) return &value.asImage().toInput();
    const bool hasRows = value.is(Value::Type::Detections) && !value.asDetections().empty();
    return hasRows ? &value.asDetections().front().toInput() : nullptr;
}

/// Takes a blank frame through a Workflow, and gives each step something to work on.
class Rehearsal {
public:
    Rehearsal(const Workflow& workflow, Size input, const std::stop_token& stop)
        : m_workflow(workflow), m_item(workflow, blankFrame(workflow, input)) {
        if (m_item.failure) throw StepError(m_item.failure->message);
        for (const Workflow::Step& step : workflow.steps) {
            run(step, stop);
            for (int i = 0; i < std::ssize(step.outputNames); ++i) complete(step, step.firstColumn + i);
        }
    }

    const Value& valueOf(int column) const { return m_item.columns[column].front(); }

private:
    static ItemInput blankFrame(const Workflow& workflow, Size size) {
        ItemInput input{.pixels = blankPixels(size), .video = {.frameNumber = 1, .fromVideoFile = true}};
        for (const Workflow::Input& declared : workflow.inputs)
            if (declared.isPerItem) input.values.emplace_back(declared.name, declared.value);
        return input;
    }

    void run(const Workflow::Step& step, const std::stop_token& stop) {
        if (step.type->field(FieldRole::ModelId) || step.type->info.runsPython) {
            const StepRun withEmptyColumns(m_workflow, step, m_item);
            return;
        }
        Workflow alone = m_workflow;
        alone.steps = {step};
        Executor executor(alone, {}, stop);
        WorkItem* const only = &m_item;
        StreamState state;
        executor.runIndependentSteps({&only, 1});
        executor.runOrderedSteps(m_item, state);
        m_item.failure.reset();
    }

    /// The first picture or set of detections that an element of the step has read; null if there is none.
    Value readBy(const Workflow::Step& step, int lineage, size_t element, Value::Type type) const {
        for (const Workflow::Binding& binding : step.bindings)
            for (const Workflow::Binding::Source& source : binding.sources)
                if (m_workflow.columns[source.column].lineage == lineage &&
                    m_item.columns[source.column][element].is(type))
                    return m_item.columns[source.column][element];
        return {};
    }

    Image lostPicture(const Workflow::Step& step) const {
        return m_item.image.withMovedPixels(
            blankPixels(m_item.image.size()),
            Transform::unknown("what the step '" + step.name + "' gives differs from picture to picture."));
    }

    /// A step that finds nothing, or drops what it is given, has still moved nothing.
    void complete(const Workflow::Step& step, int column) {
        const Kinds kinds = m_workflow.columns[column].kinds;
        const int lineage = m_workflow.columns[column].lineage;
        const bool hasOwnSettingsEachTime =
            step.type->info.isCustom ||
            std::ranges::any_of(step.bindings, [](const Workflow::Binding& binding) {
                return !binding.field->traits().isData;
            });
        for (size_t element = 0; element < m_item.columns[column].size(); ++element) {
            Value& value = m_item.columns[column][element];
            const Value picture = readBy(step, lineage, element, Value::Type::Image);
            const bool areObjects = isOnly(kinds, kind::detections | kind::runLengthMasks);
            if (!areObjects && !isOnly(kinds, kind::image)) {
                if (kinds == kind::classification && !picture.isNull())
                    value =
                        Classification{.scores = {{0, "", 1}}, .provenance = picture.asImage().provenance()};
                continue;
            }
            Value unmoved = areObjects ? readBy(step, lineage, element, Value::Type::Detections) : picture;
            const bool findsThem = areObjects && unmoved.isNull() && !picture.isNull();
            if (findsThem) unmoved = madeUpObjectsOn(picture.asImage());
            const bool mayHaveMoved = value.isNull() && hasOwnSettingsEachTime && !findsThem;
            if (areObjects && !transformOf(value) && !mayHaveMoved) value = unmoved;

            const Transform *after = transformOf(value), *before = transformOf(unmoved);
            if (!after || after->varies || (hasOwnSettingsEachTime && before && !after->matches(*before)))
                value = areObjects ? Value(madeUpObjectsOn(lostPicture(step))) : Value(lostPicture(step));
        }
    }

    const Workflow& m_workflow;
    WorkItem m_item;
};

SeenPicture nowhere(std::string obstacle) {
    return {.toInput = Transform::unknown(std::move(obstacle))};
}

SeenPicture pictureIn(const Value& value, Size input) {
    const Transform* toInput = transformOf(value);
    if (!toInput) return nowhere("its step works on something that only the running job has.");
    if (!toInput->isKnown()) return {.toInput = *toInput};
    const bool isImage = value.is(Value::Type::Image);
    const auto differs = [&](const Detection& row) { return !row.toInput().matches(*toInput); };
    if (!isImage && std::ranges::any_of(value.asDetections(), differs))
        return nowhere("its objects come from pictures that were changed in different ways.");

    const auto& provenance = isImage ? value.asImage().provenance() : value.asDetections().front().provenance;
    if (!provenance || !provenance->toInput.matches(*toInput))
        return {{}, *toInput, Box(0, 0, input.width, input.height)};
    const Size size = provenance->imageSize;
    const Box shown = toInput->map(Box(0, 0, size.width, size.height));
    const auto x = [&](double number) { return std::clamp<double>(number, 0, input.width); };
    const auto y = [&](double number) { return std::clamp<double>(number, 0, input.height); };
    return {size, *toInput, {x(shown.x1), y(shown.y1), x(shown.x2), y(shown.y2)}};
}

SeenPicture pictureAt(const Outline& outline, const Selector& source, Size input,
                      const std::stop_token& stop) {
    if (source.isInput) return {input, {}, Box(0, 0, input.width, input.height)};
    try {
        const Workflow workflow = workflowUpTo(outline, source);
        const Workflow::Output& output = workflow.outputs.front();
        if (output.lineage != Workflow::imageLineage || output.isWildcard)
            return nowhere("its step works on each slice or crop apart.");
        return pictureIn(Rehearsal(workflow, input, stop).valueOf(output.columns.front().second), input);
    } catch (const DefinitionError&) {
        return nowhere("a step before it is not set up yet.");
    } catch (const StepError& error) {
        return nowhere(error.what());
    }
}

}  // namespace

double SeenPicture::scale() const {
    const PointF middle = room.center(), own = fromInput(middle);
    const auto distanceTo = [&](PointF neighbour) {
        const PointF there = toInput.map(neighbour);
        return std::hypot(there.x - middle.x, there.y - middle.y);
    };
    return std::max(distanceTo({own.x + 1, own.y}), distanceTo({own.x, own.y + 1}));
}

SeenPictures::SeenPictures(const Outline& outline, Size input, const std::stop_token& stop) {
    for (const Outline::Step& step : outline.steps()) {
        if (!needsSeenPicture(*step.type)) continue;
        for (const std::string& selector : {subjectSelectorOf(step), frameSelectorOf(step)})
            if (!selector.empty() && !m_bySelector.contains(selector))
                m_bySelector[selector] = pictureAt(outline, Selector::parse(selector), input, stop);
    }
}

Size SeenPictures::frameOf(const Outline::Step& step) const {
    const auto found = m_bySelector.find(frameSelectorOf(step));
    return found == m_bySelector.end() ? Size() : found->second.size;
}

SeenPicture SeenPictures::of(const Outline::Step& step) const {
    const std::string selector = subjectSelectorOf(step);
    if (selector.empty()) return nowhere("its step has nothing to work on yet.");
    const auto found = m_bySelector.find(selector);
    return found == m_bySelector.end() ? SeenPicture() : found->second;
}

}  // namespace framemill::inline workflow
