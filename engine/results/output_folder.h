#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/base/os/file_lock.h"
#include "engine/results/output_names.h"

namespace framemill::results {

/// Within savedImagesFolder. It is hidden, so that no job takes old pictures for inputs beside the new ones.
constexpr const char* replacedFilesFolder = ".replaced/";
constexpr size_t mostMebibytesOfReport = 256;

/// The one file that holds all of a job's rows, in the order in which they were finished.
struct RowFileRecord {
    /// Grows when the rows are rewritten in another order. It starts at the time of day, so that a file of
    /// an earlier job, which a backup may bring back, is never taken for this one.
    int64_t generation = 0;
    int64_t bytes = 0;
};

/// The files of a job's output folder. Throws StorageError.
///
/// While a job runs, its rows are in a row file in the hidden folder `.framemill`. The export moves that file
/// to results.jsonl, and the next run that has work goes on with a copy. Rows that have transforms are the
/// exception: see transform_file.h.
///
/// The user may put files here and edit ours. So each exported file and each saved picture has a
/// receipt, and nothing else is ever removed.
class OutputFolder {
public:
    /// Which job the folder belongs to.
    struct Owner {
        std::string id;
        std::string token;

        bool operator==(const Owner&) const = default;
    };

    /// Hears, in a sentence for the user, of each file that is set aside.
    using SetAsideLog = std::function<void(const std::string&)>;

    explicit OutputFolder(std::filesystem::path path) : m_path(std::move(path)) {}

    const std::filesystem::path& path() const { return m_path; }
    std::filesystem::path results(AggregationFormat format) const;
    std::filesystem::path failures() const { return m_path / "failures.jsonl"; }
    std::filesystem::path doubts() const { return m_path / "doubts.jsonl"; }
    std::filesystem::path transforms() const { return m_path / "transforms.jsonl"; }
    std::filesystem::path report() const { return m_path / "job.json"; }
    std::filesystem::path savedImages() const { return m_path / savedImagesFolder; }
    /// For rows that newer ones have replaced. Numbers start at 1.
    std::filesystem::path replacedRows(int number) const;
    bool holdsReplacedRows(const std::filesystem::path& file) const;
    /// All that a job writes for the user, whether it exists or not.
    std::vector<std::filesystem::path> products() const;
    std::filesystem::path hidden() const { return m_path / ".framemill"; }
    /// Held by the process that writes rows, which may outlive its supervisor by a moment.
    std::filesystem::path workerLock() const { return hidden() / "worker.lock"; }
    std::filesystem::path rowFile(int64_t generation) const;
    /// See seen_files.h.
    std::filesystem::path seenFiles() const { return hidden() / "seen-files"; }
    /// What the job needs to go on without its data folder. It is that of the last export.
    std::filesystem::path ledgerCopy() const { return hidden() / "ledger"; }
    /// Copies of counting.json, from when it follows renamed folders until ledgerCopy() does too.
    std::filesystem::path setupsBeforeMoving() const { return hidden() / "before-moving"; }
    /// Holds what language models have answered, until the job has nothing left to do or to retry.
    std::filesystem::path answers() const { return hidden() / "answers"; }
    /// Those that exist, the newest first.
    std::vector<std::filesystem::path> rowFiles() const;
    /// Holds the parts of the videos that are being made from an input.
    std::filesystem::path videoSegments(const std::string& input) const;

    /// Where the rows are now, for reading spans; nothing if they are lost or have been edited.
    std::optional<std::filesystem::path> findRows(const RowFileRecord& record) const;
    /// These two are false for a file that no job has written.
    bool wasDeleted(const std::filesystem::path& exported) const;
    bool wasEdited(const std::filesystem::path& exported) const;
    bool hasOwner() const { return pathExists(ownerFile()); }
    std::optional<Owner> owner() const;
    /// Whether it belongs to a job, or holds a file that a job would replace.
    bool isInUse() const;

    /// Lists a picture or video that is about to be saved, by its path below the folder. For any thread.
    void recordSaved(const std::filesystem::path& relative) const;
    /// Gives listed files their receipts, once they are whole. For one thread at a time.
    void recordFinished(const std::vector<std::string>& relatives) const;
    /// Lists the new path of a file that has its receipt.
    void recordMoved(const std::string& relative) const;
    /// All that have been listed. Some may be gone.
    std::set<std::string> savedFiles() const;
    /// A new one for the pictures of rows that are replaced, by its path below the folder.
    std::string nextFolderOfReplacedFiles() const;

    /// Creates the folder if need be. Throws Refusal if another command is working on it.
    FileLock lock() const;

    // What follows needs the lock.

    void setOwner(const Owner& owner) const;
    /// Removes what a job has written. Other files that are in the way are set aside.
    void clear(const SetAsideLog& log) const;
    /// Removes a folder that is inside the data folder. Exports and the user's other files stay.
    void discard() const;
    /// Frees the name of an exported file: removes it if it is as a job left it, and else sets it aside.
    void vacate(const std::filesystem::path& exported, const SetAsideLog& log) const;
    /// Vacates `exported`, and moves a synced file there from hidden().
    void publish(const std::filesystem::path& finished, const std::filesystem::path& exported,
                 const SetAsideLog& log) const;
    /// Frees the names of the saved pictures and videos that have been edited.
    void setEditedSavedFilesAside(const SetAsideLog& log) const;
    void removeEmptyFoldersAbove(const std::filesystem::path& relative) const;
    /// Moves a synced file from hidden() to the next replacedRows(). Doing it again after a crash, perhaps
    /// with more rows, keeps none twice.
    void keepReplacedRows(const std::filesystem::path& finished) const;
    /// Copies a results.jsonl that has just been published, unless it is huge or the disk is full.
    void keepSpareRows() const;
    /// Makes findRows() succeed. If results.jsonl was deleted or edited, the rows come from the spare copy,
    /// or from undoing what an editor does to line ends and encoding. Otherwise throws Refusal, with the
    /// choices.
    void requireRows(const RowFileRecord& record) const;
    /// Copies the rows to rowFile(), and cuts off what was never committed. Throws as requireRows() too.
    void reclaimRows(const RowFileRecord& record) const;
    void removeRowFilesExcept(int64_t generation) const;
    void removeVideoSegmentsExcept(const std::vector<std::string>& inputs) const;

private:
    std::filesystem::path ownerFile() const { return hidden() / "owner"; }
    std::filesystem::path allVideoSegments() const { return hidden() / "video-segments"; }
    std::filesystem::path spareRows() const { return hidden() / "spare-rows"; }
    std::filesystem::path savedList() const { return hidden() / "saved-files"; }
    std::filesystem::path savedReceipts() const { return hidden() / "saved-receipts"; }
    std::filesystem::path receiptOf(const std::filesystem::path& exported) const;
    bool isAsExported(const std::filesystem::path& exported) const;
    /// Whether `file` has the bytes that results.jsonl was published with.
    bool equalsPublishedRows(const std::filesystem::path& file) const;
    /// Those that exist, and whether each has been edited.
    std::vector<std::pair<std::string, bool>> examineSaved() const;
    void removeSaved() const;

    std::filesystem::path m_path;
};

/// Renames a file that is in the way, if there is one.
void setAside(const std::filesystem::path& file, const OutputFolder::SetAsideLog& log);

/// Whether `folder` is a job's output, and its entry `name` holds saved or exported pictures, which are no
/// other job's inputs.
bool isMadeByAJob(const std::filesystem::path& folder, std::string_view name);

}  // namespace framemill::results
