#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/os/file.h"
#include "engine/media/bands.h"
#include "engine/media/fingerprint.h"
#include "engine/results/doubt.h"
#include "engine/results/failure.h"

namespace framemill::results {

class FinalClasses;

/// Where a row is in the row file, without its line break.
struct RowPlace {
    int64_t offset = 0;
    int64_t bytes = 0;
};

/// Where a job's rows are at one moment, and what else is known of them: see ResultSet's members.
struct CommittedRows {
    std::filesystem::path outputFolder;
    std::filesystem::path rowFile;
    /// `rowFile`, opened at that moment. There is none before the first row.
    std::optional<File> file;
    /// Stretches of the file, in the order of the results. Neighbours are joined, so there are few.
    std::vector<RowPlace> runs;
    int64_t end = 0;
    bool isComplete = true;
    std::filesystem::path input;
    std::filesystem::path inputRoot;
    media::Bands bands;
    /// Where the input that rows call so is, below `inputRoot`. Needed if `input` is empty. For any thread.
    std::function<std::string(const std::string&)> sourceOf;
    /// Of the file that an input's rows were made of; nothing if that is not recorded. For any thread.
    std::function<std::optional<media::Fingerprint>(const std::string&)> fingerprintOf;
    /// What encodeHeader() gave for that file; empty if that is not recorded. Optional, and for any thread.
    std::function<std::string(const std::string&)> headerOf;
    /// For any thread. If it is empty, doubts.jsonl is read.
    std::function<DoubtfulInputs()> doubts;
    /// For any thread. If it is empty, failures.jsonl is read.
    std::function<void(const std::function<void(const Failure&)>&)> forEachFailure;
};

/// Tells a set's rows apart from others, after the set is gone.
struct RowsMark {
    int64_t end = 0;
    int64_t bytes = 0;
    /// Of the file's size, time and inode; and of its contents up to `end`.
    int64_t stamp = 0;
    std::string checksum;
};

/// The rows that a job had committed when this was made, whether it runs or has stopped, and whatever its
/// aggregation format. They stay readable while the job goes on and moves its files. Thread-safe; its members
/// throw StorageError.
///
/// To follow a running job, make a new one from time to time. If it extends() the last one, all places still
/// hold, and `forEachLine(..., last.end())` gives just the new rows.
class ResultSet {
public:
    /// What an output folder, or a file of rows, says by itself. Throws Refusal if it holds no rows.
    explicit ResultSet(const std::filesystem::path& folderOrFile);
    /// As the job's records have them, which also know those of a job that runs or was killed.
    explicit ResultSet(CommittedRows rows);
    ResultSet(ResultSet&&) noexcept;
    ResultSet& operator=(ResultSet&&) noexcept;
    ~ResultSet();

    /// These two are for before it is shared.
    void setWorkflow(std::string definition, std::string parameters = "");
    /// Where the job's input is now. Throws Refusal if it does not exist.
    void setMovedInput(const std::filesystem::path& input);

    const std::filesystem::path& outputFolder() const;
    /// Where the rows were when this was made. The file may hold more than they: read it through this class.
    const std::filesystem::path& rowFile() const;
    /// The job's Workflow, as JSON; without its secrets if it is from job.json, and empty if it is unknown.
    const std::string& definition() const;
    /// The values that the job gave it, as a JSON object; empty if they are unknown.
    const std::string& parameters() const;
    /// False if the job has inputs left.
    bool isComplete() const;
    /// Whether the rows are those of a results.jsonl that has changed since the job wrote it.
    bool wasEdited() const;

    /// The size of all rows, for progress.
    int64_t bytes() const;
    /// The offset from which later rows will be written.
    int64_t end() const;
    /// Whether this has all rows of `earlier`, in the same places.
    bool extends(const ResultSet& earlier) const;
    bool extends(const RowsMark& earlier) const;
    /// Reads all rows, without parsing them.
    RowsMark mark() const;

    /// Visits the rows that lie at `fromOffset` or later: inputs in order of their paths, frames in order.
    /// The text, for RowParser or RowReader, is valid during the call. Throws Stopped.
    void forEachLine(const std::function<void(RowPlace, std::string_view)>& visit, int64_t fromOffset = 0,
                     const std::stop_token& stop = {}) const;
    std::string line(RowPlace place) const;
    void forEachFailure(const std::function<void(const Failure&)>& visit) const;
    /// What the job recorded, for a DoubtReader. Nothing if there is no record, as in release 0.1.0's
    /// folders.
    std::optional<DoubtfulInputs> doubts() const;

    /// The first call may read all rows. Throws Stopped.
    std::shared_ptr<const FinalClasses> finalClasses(const std::stop_token& stop = {}) const;

    /// The file that a row's `input` stands for, which may be gone. Empty if the job's input is unknown.
    std::filesystem::path inputPath(const std::string& input) const;
    /// Call it before that file is used. Throws InputError if it is there, but is not the one that the job
    /// saw.
    void requireSeen(const std::string& input) const;
    /// inputPath(), after that. Throws InputError too if it is unknown.
    std::filesystem::path seenFileOf(const std::string& input) const;
    /// For decodeHeader(); empty if the job has no record.
    std::string recordedHeaderOf(const std::string& input) const;
    /// The Fingerprint::contents of the file that the job saw, or else of the one that is there; 0 if
    /// unknown.
    int64_t contentsOf(const std::string& input) const;
    /// The file or folder that the job read; empty if it is unknown, or a list of files that lie anywhere.
    const std::filesystem::path& input() const;
    /// Those with which the job read its TIFFs.
    const media::Bands& bands() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

}  // namespace framemill::results
