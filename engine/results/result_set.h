#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

#include "engine/jobs/job.h"

namespace framemill::results {

class InputMapping;

/// Where a row is in the row file, without its line break.
struct RowPlace {
    int64_t offset = 0;
    int64_t bytes = 0;
};

/// The rows that a job had committed when this was made, whether it runs or has stopped, and whatever its
/// aggregation format. They stay readable while the job goes on and moves its files. Thread-safe; its members
/// throw StorageError.
///
/// To follow a running job, make a new one from time to time. If it extends() the last one, all places still
/// hold, and `forEachLine(..., last.end())` gives just the new rows.
class ResultSet {
public:
    /// `jobOrPath` is the id of a job in `dataFolder`, an output folder, or a file of rows. The job of a
    /// folder need not be known there. `movedInput`, if given, is where the job's input is now. Throws
    /// Refusal.
    ResultSet(const std::filesystem::path& dataFolder, const std::string& jobOrPath,
              const std::filesystem::path& movedInput = {});
    ResultSet(ResultSet&&) noexcept;
    ResultSet& operator=(ResultSet&&) noexcept;
    ~ResultSet();

    const std::filesystem::path& outputFolder() const;
    /// Where the rows were when this was made. The file may hold more than they: read it through this class.
    const std::filesystem::path& rowFile() const;
    /// The job's Workflow, as JSON; empty if the data folder does not know the job.
    const std::string& definition() const;
    /// From the job's settings, or else from its job.json.
    const InputMapping& mapping() const;
    /// False if the job has inputs left.
    bool isComplete() const;

    /// The size of all rows, for progress.
    int64_t bytes() const;
    /// The offset from which later rows will be written.
    int64_t end() const;
    /// Whether this has all rows of `earlier`, in the same places.
    bool extends(const ResultSet& earlier) const;

    /// Visits the rows that lie at `fromOffset` or later: inputs in order of their paths, frames in order.
    /// The text, for RowParser, is valid during the call. Throws Stopped.
    void forEachLine(const std::function<void(RowPlace, std::string_view)>& visit, int64_t fromOffset = 0,
                     const std::stop_token& stop = {}) const;
    std::string line(RowPlace place) const;
    void forEachFailure(const std::function<void(const jobs::Failure&)>& visit) const;

    /// The file that a row's `input` stands for, which may be gone. Empty if the job's input is unknown.
    std::filesystem::path inputPath(const std::string& input) const;
    /// The file or folder that the job read; empty if it is unknown, or a list of files that lie anywhere.
    const std::filesystem::path& input() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

}  // namespace framemill::results
