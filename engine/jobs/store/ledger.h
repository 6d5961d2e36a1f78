#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/jobs/checkpoint.h"
#include "engine/jobs/job_inputs.h"
#include "engine/jobs/store/job_record.h"
#include "engine/results/made_by.h"
#include "engine/results/output_folder.h"

namespace framemill::jobs {

using results::RowFileRecord;

/// Consecutive rows of one input in the row file.
struct Span {
    std::string path;
    /// No row in it is of an earlier frame.
    int64_t firstFrame = 0;
    int64_t offset = 0;
    int64_t bytes = 0;
    int64_t rows = 0;
};

/// An input as the ledger has it.
struct KnownInput {
    std::string path;
    /// As it was listed when its work began.
    int64_t size = 0;
    int64_t modified = 0;
    bool isFinished = false;
    bool hasRows = false;
    /// Its rows stay only until there are new ones.
    bool isOutdated = false;
    bool hasFailed = false;
    bool hasFailedFrames = false;
    /// Its rows have the doubt that it was cut off or damaged.
    bool isDamaged = false;
    /// Release 0.1.0 made some of its rows.
    bool isOfFirstRelease = false;
    /// This release was found to make the same.
    bool isVetted = false;
    /// The Origin of its rows. If the contents are unknown, the size is still there.
    media::Fingerprint fingerprint;
    int64_t sidecar = 0;
    std::string header;
};

/// A saved picture or video on its way, by its paths below the job's output.
struct SavedMove {
    std::string from;
    std::string to;
    bool hasLeft = false;
};

struct InputComparison;

/// A job's inputs, how far each has come, and where its rows are. Inputs are always in byte order of their
/// paths. Uses the job's store, and throws StorageError.
class Ledger {
public:
    explicit Ledger(JobRecord job) : m_job(std::move(job)) {}

    const JobRecord& job() const { return m_job; }
    /// While the result lives, all reads of this connection see the same moment.
    [[nodiscard]] Statement holdMoment() const;

    /// The folder that inputs' sources are relative to.
    std::filesystem::path inputRoot() const;
    /// Where the input that rows call `path` is, below inputRoot().
    std::string sourceOf(const std::string& path) const;
    RowFileRecord rowFile() const;
    Findings findings() const;
    std::vector<Chunk> chunks() const;
    /// Up to `limit` unfinished inputs whose paths come after `path`.
    std::vector<PendingInput> pendingAfter(const std::string& path, int limit) const;
    /// Each unfinished input in order, with its size in bytes.
    void forEachPending(const std::function<void(const PendingInput&, int64_t size)>& visit) const;
    /// Those of `pieces` that go on just where their input stands, each after the ones before it.
    std::vector<Piece> continuing(std::vector<Piece> pieces) const;
    /// In the order of the results.
    void forEachSpan(const std::function<void(const Span&)>& visit) const;
    void forEachFailure(const std::function<void(const Failure&)>& visit) const;
    results::DoubtfulInputs doubts() const;
    void forEachKnown(const std::function<void(const KnownInput&)>& visit) const;
    /// KnownInput::fingerprint; nothing for an input without rows.
    std::optional<media::Fingerprint> fingerprintOf(const std::string& path) const;
    /// KnownInput::header.
    std::string headerOf(const std::string& path) const;
    /// The rows that newer ones have replaced since the row file was sorted, oldest first, without paths.
    std::vector<Span> replacedSpans() const;
    /// Oldest first. Telling several apart takes a look at every span, which `withRanges` allows.
    std::vector<results::RowMaker> makers(bool withRanges) const;
    /// The models whose ids came from a step, each with the SHA-256 of its files, with spaces between.
    std::map<std::string, std::string> chosenModels() const;
    std::vector<SavedMove> savedMoves() const;

    // What follows is for whoever holds the job's lock.

    /// Carries out a comparison. The row file is now `rowFileBytes` long, with the rows that have moved.
    void synchronise(const JobInputs& inputs, const InputComparison& comparison, int64_t rowFileBytes);
    /// These spans have been written anew, at another place.
    void relocate(const std::vector<Span>& spans);
    void addSavedMoves(const std::vector<std::pair<std::string, std::string>>& moves);
    void markSavedMovesAsLeft();
    void forgetSavedMoves();
    /// Adds to chosenModels(). False if that has other files under this id.
    bool chooseModel(const std::string& id, const std::string& hashes);
    /// For Checkpoint::maker. Records one that is new.
    int64_t numberOf(const results::RowMaker& maker);
    void commit(const Checkpoint& checkpoint);
    /// Gives up on an unfinished input, keeping the rows it has.
    void fail(const Failure& failure);
    /// Starts afresh each unfinished video whose saved state is no longer usable, and gives their paths.
    std::vector<std::string> dropCheckpoints(const std::function<bool(const std::string& state)>& isUnusable);
    /// The next generation of the row file is in place: it holds all spans in order, with no gaps. The
    /// replaced ones have been set aside.
    void commitSortedRows();
    /// Brings the counters in the job's summary up to date.
    void recount();

private:
    Database& database() const { return m_job.store().database(); }

    JobRecord m_job;
};

}  // namespace framemill::jobs
