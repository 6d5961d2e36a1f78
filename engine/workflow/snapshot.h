#pragma once

#include <string>
#include <string_view>

#include "engine/workflow/value.h"

namespace framemill::inline workflow {

/// `value` in a binary form that loses nothing, for checkpoints. Unfinished jobs hold these, so the form
/// may only change together with its version byte and a reader for the old one.
std::string takeSnapshot(const Value& value);

/// Throws StepError if `bytes` are cut off, damaged or from a later release.
Value restoreSnapshot(std::string_view bytes);

}  // namespace framemill::inline workflow
