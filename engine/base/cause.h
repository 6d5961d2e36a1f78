#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace framemill::inline base {

/// Why an error was thrown, an input failed or a job stopped. It is stored and sent by name, never by number.
class Cause {
public:
    enum Code : uint8_t {
        None,
        Internal,
        Refused,
        Stopped,
        // An input
        Unreadable,
        EmptyFile,
        NotAnImage,
        NotAVideo,
        UnsupportedCodec,
        Undecodable,
        TooLarge,
        BadMetadata,
        BadJson,
        BadRow,
        BadCheckpoint,
        Changed,
        UnknownMap,
        // A step or a model
        StepFailed,
        NotANumber,
        BadRequest,
        UnsupportedModel,
        DownloadFailed,
        ConversionFailed,
        // The machine
        OutOfMemory,
        GpuFault,
        DiskFull,
        DiskGone,
        StorageFailed,
        WriteFailed,
        NoProcess,
        Crashed,
        Killed,
        // A job
        Paused,
        Aborted,
        Interrupted,
        TimedOut,
        TooManyFailures,
        AwaitingShards,
        InputsUnseen,
        ShardFailed,
        SlurmFailed,
        TasksLost,
        // A trial
        JobFailed,
        NoRows,
        TrialFailed,
    };

    constexpr Cause(Code code = None) : m_code(code) {}
    /// Internal for a name that this release does not know.
    static Cause named(std::string_view name);

    /// As in failures.jsonl and job.json: "empty_file". Empty for None.
    std::string name() const;
    bool empty() const { return m_code == None; }
    friend auto operator<=>(const Cause&, const Cause&) = default;

private:
    Code m_code;
};

}  // namespace framemill::inline base
