#pragma once

namespace framemill::inline base {

/// From now on SIGINT, SIGTERM, SIGUSR1 or SIGHUP only sets wasInterrupted(), and a closed pipe or a file
/// size limit is an error rather than the end of the process.
void catchInterruptions();

bool wasInterrupted();

}  // namespace framemill::inline base
