#include "engine/results/row_reader.h"

#include "engine/results/output_folder.h"
#include "engine/results/result_set.h"
#include "engine/results/transform_record.h"

namespace framemill::results {

RowReader::RowReader(const ResultSet& results) : RowReader() {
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
    return row;
}

std::string changedFileText(const std::string& input) {
    return input + " is no longer of the size that the job saw.";
}

}  // namespace framemill::results
