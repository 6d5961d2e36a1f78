#include "engine/results/row_reader.h"

#include <algorithm>
#include <utility>

#include "engine/results/corrections/corrected_row.h"
#include "engine/results/final_classes.h"
#include "engine/results/output_folder.h"
#include "engine/results/result_set.h"
#include "engine/results/transform_record.h"

namespace framemill::results {

RowReader::RowReader(const ResultSet& results, Version version) : RowReader() {
    m_results = &results;
    if (version == Version::Corrected) m_corrections = Corrections(results.outputFolder());
    const OutputFolder output(results.outputFolder());
    const bool isRowFile = results.rowFile().parent_path() == output.hidden();
    if (!isRowFile && pathExists(output.transforms())) m_file.emplace(output.transforms());
    m_rowFileHasRecords = isRowFile && hasTransforms(results.rowFile());
    // If records are lost, job.json still tells which outputs had some.
    const Value coordinates = coordinatesIn(output.report());
    m_described = DescribedPositions(isRowFile || m_file ? withoutRecordedOutputs(coordinates) : coordinates);
    if (coordinates.isNull())
        m_withoutRecord = DescribedPositions(coordinatesWithoutReport(results.definition()));
    else if (m_file)
        m_withoutRecord = DescribedPositions(coordinates);
}

ResultRow RowReader::read(std::string_view line) {
    ResultRow row = m_parser.parse(line);
    if (m_finalClasses) m_finalClasses->apply(row);
    if (const size_t separator = line.find(transformsSeparator); separator != std::string_view::npos)
        row.transforms = line.substr(separator + 1);
    else if (m_file)
        row.transforms = m_file->recordOf(row);
    if (!row.transforms.empty()) applyTransforms(parseTransforms(row.transforms), row);
    for (ResultOutput& output : row.outputs) {
        m_described.dropUnknown(output);
        // Without job.json, a blank record may also be that of a row from release 0.1.0.
        if (row.transforms.empty() || !m_described.isKnown()) m_withoutRecord.dropUnknown(output);
    }
    if (row.transforms.empty() && m_rowFileHasRecords) row.transforms = blankRecordOf(row);
    if (m_corrections.mentions(row.input)) correct(row);
    return row;
}

void RowReader::correct(ResultRow& row) {
    if (std::exchange(m_correctedInput, row.input) != row.input)
        m_inputCorrections = m_corrections.of(row.input, m_results->contentsOf(row.input));
    const Correction* near = m_inputCorrections.anyNear(row.frame.value_or(0));
    if (!near) return;
    // Corrections are in the input's pixels, and know its size.
    for (ResultOutput& output : row.outputs) {
        if (near->size.area() == 0 || output.isClassification) continue;
        if (!needsInputSize(output) && (output.imageSize.area() <= 0 || output.imageSize == near->size))
            continue;
        if (fit(output, near->size))
            output.placing = std::max(output.placing, Placing::Stretched);
        else
            output.obstacle = changedFileText(row.input);
    }
    applyCorrections(m_inputCorrections, row);
    // What was added to an empty set must not be taken back to the input once more.
    for (ResultOutput& output : row.outputs)
        if (needsInputSize(output)) output.placing = Placing::Moved;
}

std::string changedFileText(const std::string& input) {
    return input + " is no longer of the size that the job saw.";
}

}  // namespace framemill::results
