#include "engine/workflow/outputs.h"

namespace framemill::inline workflow {
namespace {

class OutputWriter {
public:
    OutputWriter(JsonWriter& json, const Workflow& workflow, const Workflow::Output& output,
                 const WorkItem& item, JsonStyle style)
        : m_json(json), m_workflow(workflow), m_output(output), m_item(item), m_style(std::move(style)) {
        for (int lineage = output.lineage; lineage > Workflow::imageLineage;
             lineage = workflow.lineages[lineage].parent)
            m_nesting.insert(m_nesting.begin(), lineage);
    }

    /// Writes `element` of the lineage above m_nesting[depth], with all that lies below it.
    void writeNested(size_t depth, int element) {
        if (depth == m_nesting.size()) return writeElement(element);
        auto [first, end] = m_item.childrenOf(m_nesting[depth], element);
        // Roboflow sizes its lists by the last value in them, so branches without one at the end are dropped.
        while (first < end && !hasValues(depth + 1, end - 1)) --end;
        m_json.beginArray();
        for (int child = first; child < end; ++child) writeNested(depth + 1, child);
        // Roboflow keeps the depth of a list that has no elements: [[]].
        if (first == end && depth + 1 < m_nesting.size()) writeNested(depth + 1, -1);
        m_json.endArray();
    }

private:
    bool hasValues(size_t depth, int element) const {
        if (depth == m_nesting.size()) return true;
        const auto [first, end] = m_item.childrenOf(m_nesting[depth], element);
        for (int child = first; child < end; ++child)
            if (hasValues(depth + 1, child)) return true;
        return false;
    }

    void writeElement(int element) {
        if (!m_output.isWildcard) return writeCell(m_output.columns.front().second, element);
        m_json.beginObject();
        for (const auto& [name, column] : m_output.columns) {
            m_json.key(name);
            writeCell(column, element);
        }
        m_json.endObject();
    }

    void writeCell(int column, int element) {
        const Kinds kinds = m_workflow.columns[column].kinds;
        m_style.runLengthMasks = kinds != kind::any && (kinds & kind::runLengthMasks) != 0;
        writeJson(m_json, m_item.columns[column][element], m_style);
    }

    JsonWriter& m_json;
    const Workflow& m_workflow;
    const Workflow::Output& m_output;
    const WorkItem& m_item;
    JsonStyle m_style;
    /// The lineages below the image's, down to the output's.
    std::vector<int> m_nesting;
};

}  // namespace

void writeOutput(JsonWriter& json, const Workflow& workflow, const Workflow::Output& output,
                 const WorkItem& item, const std::function<std::string(const Image&)>& saveImage) {
    OutputWriter(json, workflow, output, item,
                 {.rootCoordinates = output.rootCoordinates, .saveImage = saveImage})
        .writeNested(0, 0);
}

}  // namespace framemill::inline workflow
