#pragma once

#include <stdexcept>
#include <string>

#include "engine/base/cause.h"

namespace framemill::inline base {

/// The root of our exceptions. A message says what failed, where, and what to try.
class Error : public std::runtime_error {
public:
    Error(Cause cause, const std::string& message) : std::runtime_error(message), m_cause(cause) {}

    Cause cause() const { return m_cause; }

private:
    Cause m_cause;
};

/// A file that cannot be read or decoded. Fails that input alone.
class InputError : public Error {
public:
    using Error::Error;
};

/// Results or records cannot be written or read back (DiskFull, StorageFailed). Fails the job.
class StorageError : public Error {
public:
    using Error::Error;
};

/// A request that is turned down before any work: exit status 2.
class Refusal : public Error {
public:
    explicit Refusal(const std::string& message) : Error(Cause::Refused, message) {}
};

/// A Workflow step cannot work on the values it was given. Fails that image or frame alone.
class StepError : public Error {
public:
    explicit StepError(const std::string& message) : Error(Cause::StepFailed, message) {}
};

/// A model is missing, damaged, or of a form that a back end cannot run.
class UnsupportedModel : public Error {
public:
    explicit UnsupportedModel(const std::string& message) : Error(Cause::UnsupportedModel, message) {}
};

/// Host or GPU memory ran out. The same work may succeed with less of it at a time.
class OutOfMemory : public Error {
public:
    explicit OutOfMemory(const std::string& message) : Error(Cause::OutOfMemory, message) {}
};

/// CUDA reported a fault. The process cannot use the GPU again, and no input is to blame yet.
class GpuError : public Error {
public:
    explicit GpuError(const std::string& message) : Error(Cause::GpuFault, message) {}
};

/// Unwinds work whose stop token was triggered.
class Stopped : public Error {
public:
    Stopped() : Error(Cause::Stopped, "The work was stopped.") {}
};

}  // namespace framemill::inline base
