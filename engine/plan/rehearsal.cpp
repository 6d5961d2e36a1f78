#include "engine/plan/rehearsal.h"

#include <algorithm>
#include <optional>
#include <set>
#include <string>

#include "engine/vision/pixels.h"
#include "engine/workflow/executor.h"
#include "engine/workflow/step_run.h"
#include "engine/workflow/stream_state.h"

namespace framemill::plan {
namespace {

bool areDetections(Kinds kinds) {
    return kinds != kind::any && (kinds & kind::detections) != 0;
}

/// One blank frame, in which each model finds one object. It goes on past a step that fails.
class DryRun {
public:
    DryRun(const Workflow& workflow, std::optional<int64_t> trackerId, std::stop_token stop)
        : m_workflow(workflow), m_stop(std::move(stop)), m_item(workflow, frameFor(workflow)) {
        if (m_item.failure) return;
        for (const Workflow::Step& step : workflow.steps) {
            const bool isModel = step.type->field(FieldRole::ModelId) != nullptr;
            if (isModel || step.type->info.usesNetwork) {
                const StepRun withEmptyColumns(workflow, step, m_item);
            } else {
                run(step);
            }
            if (isModel) pretendToFind(step, trackerId);
            if (hasFannedOutTooFar()) return;
        }
    }

    bool hasFailed(const Workflow::Step& step) const { return m_failed.contains(step.name); }

    /// Why the field cannot take what an output of no declared kind gave it; empty if it can.
    std::string refusalOf(const Workflow::Step& step, const Workflow::Binding& binding) const try {
        const Workflow::Binding::Source& source = binding.sources.front();
        const Workflow::Column& column = m_workflow.columns[source.column];
        if (source.element >= 0 || column.kinds != kind::any || binding.field->traits().isChildren ||
            std::ranges::count(m_workflow.inputs, source.column, &Workflow::Input::column) > 0)
            return "";
        for (const Value& value : m_item.columns[source.column])
            if (!value.isNull()) binding.field->assign(value, step.block->clone()->fields());
        return "";
    } catch (const StepError& error) {
        return error.what();
    }

private:
    static ItemInput frameFor(const Workflow& workflow) {
        ItemInput frame{.pixels = blankPixels({128, 96}), .video = {.frameNumber = 1, .fromVideoFile = true}};
        for (const Workflow::Input& input : workflow.inputs)
            if (input.isPerItem) frame.values.emplace_back(input.name, input.value);
        return frame;
    }

    /// As with slices of one pixel, on the way to typing 1280.
    bool hasFannedOutTooFar() const {
        constexpr size_t mostElements = 100;
        return std::ranges::any_of(m_item.columns,
                                   [](const Value::List& column) { return column.size() > mostElements; });
    }

    void run(const Workflow::Step& step) {
        Workflow alone = m_workflow;
        alone.steps = {step};
        Executor executor(alone, {}, m_stop);
        WorkItem* const only = &m_item;
        executor.runIndependentSteps({&only, 1});
        executor.runOrderedSteps(m_item, m_state);
        if (m_item.failure) m_failed.insert(step.name);
        m_item.failure.reset();
    }

    const Image& pictureOf(const Workflow::Step& step, size_t element) const {
        for (const Workflow::Binding& binding : step.bindings)
            if (const int column = binding.sources.front().column;
                m_workflow.columns[column].lineage == step.lineage &&
                m_item.columns[column][element].is(Value::Type::Image))
                return m_item.columns[column][element].asImage();
        return m_item.image;
    }

    void pretendToFind(const Workflow::Step& step, std::optional<int64_t> trackerId) {
        for (int column = step.firstColumn; column < step.firstColumn + std::ssize(step.outputNames);
             ++column) {
            if (!areDetections(m_workflow.columns[column].kinds)) continue;
            for (size_t element = 0; element < m_item.columns[column].size(); ++element) {
                Detections found;
                found.push_back({.box = Box(8, 8, 24, 24),
                                 .confidence = 1,
                                 .id = std::to_string(element),
                                 .provenance = pictureOf(step, element).provenance(),
                                 .trackerId = trackerId});
                m_item.columns[column][element] = Value(std::move(found));
            }
        }
    }

    const Workflow& m_workflow;
    std::stop_token m_stop;
    WorkItem m_item;
    StreamState m_state;
    std::set<std::string> m_failed;
};

}  // namespace

/// A step may fail merely because the frame is blank. So a failure counts only where its cause shows: in a
/// value that the field refuses, or in that tracker ids mend it.
std::vector<Problem> findUnfedSteps(const Workflow& workflow, const std::stop_token& stop) {
    const DryRun plain(workflow, std::nullopt, stop), tracked(workflow, 1, stop);
    std::vector<Problem> problems;
    for (const Workflow::Step& step : workflow.steps) {
        if (!plain.hasFailed(step)) continue;
        for (const Workflow::Binding& binding : step.bindings) {
            if (!binding.field->traits().isData) continue;
            std::string message = plain.refusalOf(step, binding);
            if (!message.empty())
                message += " Connect an output of the right kind.";
            else if (!tracked.hasFailed(step) && areDetections(binding.field->kinds()))
                message =
                    "these objects come from no tracker, so the step would fail. Put a tracker before it.";
            if (!message.empty())
                problems.push_back({Problem::Place::Step, step.name, binding.field->name, message});
        }
    }
    return problems;
}

}  // namespace framemill::plan
