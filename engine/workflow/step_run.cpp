#include "engine/workflow/step_run.h"

#include <algorithm>

#include "engine/workflow/block.h"
#include "engine/workflow/step_draft.h"

namespace framemill::inline workflow {
namespace {

/// Of one item in one lineage. Steps that fan out multiply one another.
constexpr size_t maxElements = 1'000'000;

}  // namespace

StepRun::StepRun(const Workflow& workflow, const Workflow::Step& step, WorkItem& item)
    : m_workflow(workflow),
      m_step(step),
      m_item(item),
      m_outputLineage(step.outputNames.empty() ? step.lineage : workflow.columns[step.firstColumn].lineage) {
    if (m_outputLineage != step.lineage) item.elements[m_outputLineage].clear();
    for (size_t i = 0; i < step.outputNames.size(); ++i)
        item.columns[step.firstColumn + i].assign(item.elements[m_outputLineage].size(), Value());
}

std::vector<int> StepRun::positionOf(int element) const {
    std::vector<int> position;
    for (int lineage = m_step.lineage; lineage != Workflow::scalarLineage;
         lineage = m_workflow.lineages[lineage].parent) {
        const int parent = m_item.elements[lineage][element].parent;
        position.insert(position.begin(), element - m_item.childrenOf(lineage, parent).first);
        element = parent;
    }
    return position;
}

bool StepRun::varies(const std::string& field) const {
    return std::ranges::any_of(m_step.bindings, [&](const Workflow::Binding& binding) {
        return binding.field->name == field &&
               m_workflow.columns[binding.sources.front().column].lineage != Workflow::scalarLineage;
    });
}

std::unique_ptr<Block> StepRun::bind(int element) const {
    // As in Roboflow, a closed gate empties the step's data, which some blocks can work without.
    const bool isClosed = !isOpen(m_step.lineage, element);
    if (isClosed && !hasData()) return nullptr;
    Value::List values(m_step.bindings.size());
    for (size_t i = 0; i < values.size(); ++i)
        if (!gather(m_step.bindings[i], element, isClosed, values[i])) return nullptr;

    std::unique_ptr<Block> block = m_step.block->clone();
    for (size_t i = 0; i < values.size(); ++i) {
        const FieldInfo& field = *m_step.bindings[i].field;
        try {
            field.assign(values[i], block->fields());
        } catch (const StepError& error) {
            throw FieldError(field.name.c_str(), error.what());
        }
    }
    return block;
}

void StepRun::store(int element, Value::List results) {
    const std::span<Value::List> columns(m_item.columns.data() + m_step.firstColumn,
                                         m_step.outputNames.size());
    switch (m_step.type->shape) {
    case BlockShape::Single:
        for (size_t i = 0; i < columns.size(); ++i) columns[i][element] = std::move(results.at(i));
        break;
    case BlockShape::Gate:
        for (size_t i = 0; i < columns.size(); ++i)
            columns[i][element] = std::ranges::count(results, m_step.outputNames[i], &Value::asString) > 0;
        break;
    case BlockShape::FanOut:
        if (columns.front().size() + results.size() / columns.size() > maxElements)
            throw StepError("it would cut one image into more than " + std::to_string(maxElements) +
                            " parts. Use larger slices, less overlap or fewer levels of slices and crops.");
        const Seed seed = m_item.elements[m_step.lineage][element].seed.with(m_step.name);
        for (size_t i = 0; i < results.size(); ++i) {
            if (i % columns.size() == 0)
                m_item.elements[m_outputLineage].push_back({element, seed.with(i / columns.size())});
            columns[i % columns.size()].push_back(std::move(results[i]));
        }
    }
}

/// All gates at or above the element must be open. One that was itself skipped is closed.
bool StepRun::isOpen(int lineage, int element) const {
    return std::ranges::all_of(m_step.gates, [&](int gate) {
        const int gateLineage = m_workflow.columns[gate].lineage;
        if (!m_workflow.descendsFrom(lineage, gateLineage)) return true;  // it decides on the children
        int ancestor = element;
        for (int above = lineage; above != gateLineage; above = m_workflow.lineages[above].parent)
            ancestor = m_item.elements[above][ancestor].parent;
        const Value& decision = m_item.columns[gate][ancestor];
        return !decision.isNull() && decision.asBoolean();
    });
}

/// Whether some input differs from image to image.
bool StepRun::hasData() const {
    for (const Workflow::Binding& binding : m_step.bindings)
        for (const Workflow::Binding::Source& source : binding.sources)
            if (m_workflow.columns[source.column].lineage != Workflow::scalarLineage) return true;
    return false;
}

/// False if the step must skip this element.
bool StepRun::gather(const Workflow::Binding& binding, int element, bool isClosed, Value& value) const {
    if (binding.field->traits().isChildren) return gatherChildren(binding, element, value);
    std::vector<std::pair<int, Value>> replacements;
    for (const Workflow::Binding::Source& source : binding.sources) {
        const Workflow::Column& column = m_workflow.columns[source.column];
        const bool isData = column.lineage != Workflow::scalarLineage;
        const Value found =
            isData && isClosed ? Value() : m_item.columns[source.column][isData ? element : 0];
        if (found.isNull() && column.nullMeansEmpty && !m_step.type->info.runsOnNulls) return false;
        if (source.element < 0) {
            value = found;
            return true;
        }
        replacements.emplace_back(source.element, found);
    }
    value = withElements(binding.literal, replacements);
    return true;
}

bool StepRun::gatherChildren(const Workflow::Binding& binding, int element, Value& value) const {
    const int column = binding.sources.front().column;
    const bool keepsNulls = m_step.type->info.runsOnNulls;
    const int lineage = m_workflow.columns[column].lineage;
    const auto [first, end] = m_item.childrenOf(lineage, element);
    Value::List children;
    for (int child = first; child < end; ++child) {
        Value found = isOpen(lineage, child) ? m_item.columns[column][child] : Value();
        if (keepsNulls || binding.field->traits().keepsNullChildren || !found.isNull())
            children.push_back(std::move(found));
    }
    value = std::move(children);
    return first < end || keepsNulls;
}

}  // namespace framemill::inline workflow
