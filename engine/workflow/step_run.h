#pragma once

#include <memory>
#include <vector>

#include "engine/workflow/work_item.h"

namespace framemill::inline workflow {

/// One step's work on one item: it gathers the inputs of each call, and stores the results.
class StepRun {
public:
    /// Clears the step's columns, so that a step can be run again.
    StepRun(const Workflow& workflow, const Workflow::Step& step, WorkItem& item);

    WorkItem& item() const { return m_item; }
    /// The number of elements that the step runs over.
    int size() const { return int(m_item.elements[m_step.lineage].size()); }

    /// The element's place among its parent's children, after those of its ancestors. The image's is 0.
    std::vector<int> positionOf(int element) const;
    /// Whether the field differs from image to image.
    bool varies(const std::string& field) const;
    bool feedsAStep(int output) const { return m_workflow.isRead(m_step.firstColumn + output); }

    /// The block with its fields filled in; null where a gate or an empty input skips the element.
    /// Throws FieldError.
    std::unique_ptr<Block> bind(int element) const;
    /// Takes what Block::run() gave. Elements must come in order.
    void store(int element, Value::List results);

private:
    bool isOpen(int lineage, int element) const;
    bool hasData() const;
    bool gather(const Workflow::Binding& binding, int element, bool isClosed, Value& value) const;
    bool gatherChildren(const Workflow::Binding& binding, int element, Value& value) const;

    const Workflow& m_workflow;
    const Workflow::Step& m_step;
    WorkItem& m_item;
    /// The lineage of the step's outputs.
    int m_outputLineage;
};

}  // namespace framemill::inline workflow
