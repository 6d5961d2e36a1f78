#pragma once

// The files that tasks hand over are series of records, each with its length and a checksum. A reader stops
// at the first that is incomplete, be it torn by a crash or still on its way over the network.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/cause.h"
#include "engine/base/os/file.h"
#include "engine/jobs/checkpoint.h"
#include "engine/jobs/runner/worker/work_records.h"

namespace framemill::jobs {

/// A record of an attempt's journal.
struct JournalEntry {
    Checkpoint checkpoint;
    /// Empty in all but one.
    Device device;
};

/// What an attempt last said of itself.
struct AttemptStatus {
    double seconds = 0;
    bool hasEnded = false;
    /// As in WorkerProcess::Ending.
    Cause cause;
    std::string message;
};

/// How much of an attempt has been taken into its job.
struct MergeCursor {
    int64_t shard = 0;
    int64_t attempt = 0;
    int64_t journalBytes = 0;
    double seconds = 0;
    bool isDrained = false;
};

/// `T` is one of the first two above, or a vector of MergeCursor or of PendingInput.
template <class T>
std::string encodeRecord(const T& value);

/// Reads the records of a file, which may be growing or missing. Throws StorageError.
class RecordReader {
public:
    explicit RecordReader(const std::filesystem::path& file, int64_t offset = 0);

    /// False if there is no further whole record.
    template <class T>
    bool next(T& value);
    /// Where the next record begins.
    int64_t offset() const { return m_offset; }
    bool isAtEnd() const { return m_offset == m_size; }

private:
    std::optional<std::string> nextPayload();

    std::optional<File> m_file;
    int64_t m_size;
    int64_t m_offset;
};

}  // namespace framemill::jobs
