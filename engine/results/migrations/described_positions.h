#pragma once

// Release 0.1.0 stored no transforms. For each output whose positions were not the input's, `coordinates` in
// its job.json has `unknown` with a reason, or else:
//
// - `changes`: the blocks that the picture went through, each with its `type` and settings;
// - `has_crop_offsets`: the crops' offsets are added to the rows' positions;
// - `stretched`: scaling from the row's image size to the input's is enough.

#include <filesystem>
#include <optional>

#include "engine/results/result_row.h"
#include "engine/workflow/value.h"

namespace framemill::results {

/// Null if the job.json is missing or damaged, or does not say.
Value coordinatesIn(const std::filesystem::path& report);

/// What a job.json that is lost would at least have said: every output is `unknown` if the Workflow has a
/// block that moves pixels. `definition` may be empty.
Value coordinatesWithoutReport(std::string_view definition);

/// Places the outputs that `coordinates` describes, unless a transform has done so already.
class DescribedPositions {
public:
    explicit DescribedPositions(Value coordinates) : m_coordinates(std::move(coordinates)) {}

    bool isKnown() const { return !m_coordinates.isNull(); }
    /// Drops the positions that can never be placed.
    void dropUnknown(ResultOutput& output) const;

    // As RowReader's.
    bool needsInputSize(const ResultOutput& output) const;
    bool coversInput(const ResultOutput& output) const;
    bool fit(ResultOutput& output, std::optional<Size> input) const;

private:
    const Value* descriptionOf(const ResultOutput& output) const;

    Value m_coordinates;
};

}  // namespace framemill::results
