#pragma once

// Rows give positions as Roboflow does, which records where a crop lies but not that a picture was resized,
// turned or warped. A row's transform record tells the rest. docs/reference/results.md describes its form.

#include <span>
#include <string>
#include <string_view>

#include "engine/results/result_row.h"
#include "engine/workflow/work_item.h"

namespace framemill::results {

/// Appends transformsSeparator and the record to the item's `row`, unless its positions are the input's
/// already. The row's first `headBytes` name the input and the frame, and `keys` are those of its outputs.
void appendTransforms(std::string& row, size_t headBytes, const Workflow& workflow,
                      std::span<const std::string> keys, const WorkItem& item);

/// For a row whose positions are the input's, in a job whose other rows need records.
std::string blankRecordOf(const ResultRow& row);

/// What a record says, without the name of its input. Throws InputError (BadRow).
Value parseTransforms(std::string_view record);
/// Brings the row's outputs to the input. Throws InputError (BadRow).
void applyTransforms(const Value& transforms, ResultRow& row);

/// The member for a ResultOutput::name, or for the object that it is a member of. Null if there is none.
const Value* findByOutput(const Value& outputs, std::string_view name);
/// Whether such a member says that scaling the row's image to the input's size is all there is to do.
bool isStretched(const Value& output);

}  // namespace framemill::results
