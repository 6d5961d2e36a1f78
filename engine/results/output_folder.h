#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/os/file_lock.h"
#include "engine/jobs/job_settings.h"
#include "engine/jobs/store/ledger.h"

namespace framemill::results {

/// The files of a job's output folder. Throws StorageError.
///
/// A job's rows exist once. While it runs they are in a row file in the hidden folder `.framemill`; the
/// export moves that file to results.jsonl, and the next run moves it back.
///
/// The user may put files here and edit ours. So each exported file has a receipt and each saved picture is
/// listed, and nothing else is ever removed.
class OutputFolder {
public:
    /// Which job the folder belongs to.
    struct Owner {
        std::string id;
        std::string token;

        bool operator==(const Owner&) const = default;
    };

    explicit OutputFolder(std::filesystem::path path) : m_path(std::move(path)) {}

    const std::filesystem::path& path() const { return m_path; }
    std::filesystem::path results(jobs::AggregationFormat format) const;
    std::filesystem::path failures() const { return m_path / "failures.jsonl"; }
    std::filesystem::path report() const { return m_path / "job.json"; }
    std::filesystem::path hidden() const { return m_path / ".framemill"; }
    /// Held by the process that writes rows, which may outlive its supervisor by a moment.
    std::filesystem::path workerLock() const { return hidden() / "worker.lock"; }
    std::filesystem::path rowFile(int64_t generation) const;
    /// Holds the parts of the videos that are being made from an input.
    std::filesystem::path videoSegments(const std::string& input) const;

    /// Where the rows are now, for reading spans; nothing if they are lost or have been edited.
    std::optional<std::filesystem::path> findRows(const jobs::RowFileRecord& record) const;
    std::optional<Owner> owner() const;
    /// Whether it belongs to a job, or holds a file that a job would replace.
    bool isInUse() const;

    /// Lists a picture or video that is about to be saved, by its path below the folder. For any thread.
    void recordSaved(const std::filesystem::path& relative) const;

    /// Creates the folder if need be. Throws Refusal if another command is working on it.
    FileLock lock() const;

    // What follows needs the lock.

    void setOwner(const Owner& owner) const;
    /// Removes what a job has written. Other files that are in the way are set aside, as `job`'s log tells.
    void clear(jobs::JobRecord job) const;
    /// Frees the name of an exported file: removes it if it is as a job left it, and else sets it aside.
    void vacate(const std::filesystem::path& exported, jobs::JobRecord job) const;
    /// Vacates `exported`, and moves a synced file there from hidden().
    void publish(const std::filesystem::path& finished, const std::filesystem::path& exported,
                 const jobs::JobRecord& job) const;
    /// Moves the rows, which must not be lost, to rowFile(), and cuts off what was never committed.
    void reclaimRows(const jobs::RowFileRecord& record) const;
    void removeRowFilesExcept(int64_t generation) const;
    void removeVideoSegmentsExcept(const std::vector<std::string>& inputs) const;

private:
    std::filesystem::path ownerFile() const { return hidden() / "owner"; }
    std::filesystem::path allVideoSegments() const { return hidden() / "video-segments"; }
    std::filesystem::path savedList() const { return hidden() / "saved-files"; }
    std::filesystem::path receiptOf(const std::filesystem::path& exported) const;
    bool isAsExported(const std::filesystem::path& exported) const;
    void removeSaved() const;

    std::filesystem::path m_path;
};

}  // namespace framemill::results
