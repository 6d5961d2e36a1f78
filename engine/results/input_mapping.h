#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/results/result_row.h"
#include "engine/workflow/value.h"

namespace framemill::results {

/// Brings positions from the picture that a model saw back to the input. Thread-safe.
class InputMapping {
public:
    enum class Outcome {
        Exact,
        /// The picture was tilted or warped, so a box is now the upright one around what was found.
        Enclosed,
        /// The predictions have lost their boxes, outlines and keypoints.
        Unplaced,
    };

    /// Takes all positions for the input's.
    InputMapping() = default;
    /// From describeCoordinates().
    explicit InputMapping(Value coordinates) : m_coordinates(std::move(coordinates)) {}

    /// False if nothing told what the Workflow did.
    bool isKnown() const { return !m_coordinates.isNull(); }
    /// These take a ResultOutput::name. Whether place() has anything to undo:
    bool isChanged(std::string_view output) const { return frameOf(output) != nullptr; }
    /// Whether its ResultOutput::imageSize is that of the whole input, perhaps resized.
    bool coversInput(std::string_view output) const;
    /// In sentences, why its positions can never be placed; empty if they can.
    std::string obstacleOf(std::string_view output) const;

    /// Moves the geometry to an input of this size. Without a size, only what coversInput() keeps its own.
    /// Unplaced also if the row cannot have come from an input of that size.
    Outcome place(ResultOutput& output, std::optional<Size> input) const;

private:
    const Value* frameOf(std::string_view output) const;

    Value m_coordinates;
};

/// Why a row is Unplaced though its output has no obstacle, as a sentence.
std::string changedFileText(const std::string& input);

}  // namespace framemill::results
