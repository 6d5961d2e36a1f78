#pragma once

// What a supervisor and its worker process tell each other. A message starts with one of these words.
// Hanging up asks the worker to stop.

namespace framemill::jobs::protocol {

/// The first argument of a worker's command line; the data folder, the machine type's number and the
/// GPU follow.
constexpr const char* workerArgument = "--internal-worker";

/// From the worker, once it has its device: that one's machine type.
constexpr const char* ready = "ready";
/// To the worker: the job's id or the absolute path of a shard's attempt, how often to halve the plan, the
/// Reach to go through one by one first, and why the GPU was given up, if it was.
constexpr const char* start = "start";
/// From the worker: a Reach.
constexpr const char* reaching = "reaching";
/// From the worker: the path and frame of the one item that it works on from now; none if that is over.
constexpr const char* alone = "alone";
/// From the worker, before it ends for that reason: the path of an input that does not answer.
constexpr const char* silent = "silent";
/// From the worker, at any time and last: the cause and message of an error, or nothing if all is done.
constexpr const char* end = "end";

}  // namespace framemill::jobs::protocol
