#pragma once

#include <string>

namespace framemill::blocks {

/// Whether a Python module may remember something from one call of its function `runName` to the next. It
/// reads the text alone, and says yes wherever it cannot be sure: a wrong yes only costs speed.
bool mayKeepState(const std::string& code, const std::string& runName);

}  // namespace framemill::blocks
