#pragma once

// Telling the user why nothing seems to happen.

#include <functional>
#include <string>

namespace framemill::inline base {

/// Tells the listener of setWaitListener(), if there is one. For any thread.
void announceWait(const std::string& message);
/// Once, before there are threads.
void setWaitListener(std::function<void(const std::string&)> listener);

}  // namespace framemill::inline base
