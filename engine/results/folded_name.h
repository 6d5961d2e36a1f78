#pragma once

#include <string>

namespace framemill::results {

/// The same for names that a disk blind to case, or to how a letter is composed, takes for one. A name that
/// is not UTF-8 stays as it is.
std::string foldedName(const std::string& name);

}  // namespace framemill::results
