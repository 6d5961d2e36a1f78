#pragma once

#include <string>

namespace framemill::jobs {

/// Whether `today` is the text of a template, and `stored` what release 0.1.0 had under the same name.
bool isEarlierFormOfTemplate(const std::string& stored, const std::string& today);

}  // namespace framemill::jobs
