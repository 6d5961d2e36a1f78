#pragma once

// Waiting for what may never answer: a disk, a GPU, another process.

#include <chrono>
#include <functional>
#include <stop_token>
#include <string>

#include "engine/base/waits.h"

namespace framemill::jobs {

/// How long an input may be silent: a minute, or $FRAMEMILL_INPUT_PATIENCE for storage that fetches a whole
/// file before its first byte.
std::chrono::seconds inputPatience();

/// A wait that lasts this long is announced.
constexpr std::chrono::seconds noticeableWait(5);

/// Runs `read` on a thread of its own, and throws what it throws. It is silent while it uses no processor
/// time: that is announced as a wait for `what`, and after `patience` this throws Error (DiskGone). It throws
/// Stopped soon after `isInterrupted`, which may be empty. Nothing brings a thread back from a dead disk, so
/// `read` may outlive the call, and must own all that it uses.
void readPatiently(const std::string& what, std::function<void(const std::stop_token&)> read,
                   const std::function<bool()>& isInterrupted,
                   std::chrono::milliseconds patience = inputPatience());

}  // namespace framemill::jobs
