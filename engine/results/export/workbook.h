#pragma once

#include <span>

#include "engine/results/export/draft.h"
#include "engine/results/export/sheet.h"

namespace framemill::results {

/// The most that a spreadsheet's sheet holds below its headings.
constexpr size_t mostRowsInSheet = 1'048'575;

/// Writes the draft as an .xlsx file, in memory that does not grow with the rows. What is too long for one
/// sheet goes on in "Name 2". Throws StorageError, and what the sheets' `cellsOf` do.
void writeWorkbook(const Draft& draft, std::span<const Sheet> sheets, size_t mostRows = mostRowsInSheet);

}  // namespace framemill::results
