#pragma once

#include <string>
#include <string_view>

#include "engine/results/corrections/corrections.h"
#include "engine/results/result_row.h"

namespace framemill::results {

/// Drops, renames, moves and adds predictions. The row's positions must be the input's.
void applyCorrections(const InputCorrections& corrections, ResultRow& row);

/// The JSON of `line`, saying what `corrected`, which was read from it and not filtered, says now. Boxes are
/// moved and added only in the sets whose own positions are the input's.
std::string correctedLine(std::string_view line, const ResultRow& corrected);
/// Whether correctedLine() has to leave out a box that the user drew.
bool losesDrawnBoxes(const ResultRow& corrected);

}  // namespace framemill::results
