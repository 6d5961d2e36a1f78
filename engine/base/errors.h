#pragma once

#include <stdexcept>
#include <string>

namespace framemill::inline base {

/// The root of our exceptions. A message says what failed, where, and what to try.
class Error : public std::runtime_error {
public:
    /// `cause` is a string literal: the short code that failures.jsonl and the job store record.
    Error(const char* cause, const std::string& message) : std::runtime_error(message), m_cause(cause) {}

    const char* cause() const { return m_cause; }

private:
    const char* m_cause;
};

/// A file that cannot be read or decoded. Fails that input alone.
class InputError : public Error {
public:
    using Error::Error;
};

/// A request that is turned down before any work: exit status 2.
class Refusal : public Error {
public:
    explicit Refusal(const std::string& message) : Error("refused", message) {}
};

/// A Workflow step cannot work on the values it was given. Fails that image or frame alone.
class StepError : public Error {
public:
    explicit StepError(const std::string& message) : Error("step_failed", message) {}
};

/// A model is missing, damaged, or of a form that a back end cannot run.
class UnsupportedModel : public Error {
public:
    explicit UnsupportedModel(const std::string& message) : Error("unsupported_model", message) {}
};

/// Host or GPU memory ran out. The same work may succeed with less of it at a time.
class OutOfMemory : public Error {
public:
    explicit OutOfMemory(const std::string& message) : Error("out_of_memory", message) {}
};

/// CUDA reported a fault. The process cannot use the GPU again, and no input is to blame yet.
class GpuError : public Error {
public:
    explicit GpuError(const std::string& message) : Error("gpu_fault", message) {}
};

/// Unwinds work whose stop token was triggered.
class Stopped : public Error {
public:
    Stopped() : Error("stopped", "The work was stopped.") {}
};

}  // namespace framemill::inline base
