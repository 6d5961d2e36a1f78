#include "engine/jobs/runner/shards/merger.h"

#include <algorithm>

#include "engine/base/units.h"
#include "engine/jobs/pipeline/saved_video.h"
#include "engine/jobs/runner/shards/chosen_models.h"
#include "engine/results/transform_file.h"

namespace framemill::jobs {
namespace {

/// Of each attempt, so that a backlog does not keep the supervisor from its other duties.
constexpr int64_t bytesMergedAtOnce = 1 << 20;

std::filesystem::path cursorFile(const Manifest& manifest) {
    return manifest.folder / "merged";
}

/// It is in the journal before any row.
Device deviceOf(const Attempt& attempt) {
    for (int64_t offset = 0, before = -1; offset != std::exchange(before, offset);)
        for (const JournalEntry& entry : attempt.readJournal(offset, 1))
            if (!entry.device.machineType.empty()) return entry.device;
    return {};
}

}  // namespace

Merger::Merger(const JobRecord& job, Manifest manifest) : m_job(job), m_manifest(std::move(manifest)) {
    m_output.reclaimRows(m_ledger.rowFile());
    std::vector<MergeCursor> cursors;
    RecordReader(cursorFile(m_manifest)).next(cursors);
    for (const MergeCursor& cursor : cursors) m_cursors[{cursor.shard, cursor.attempt}] = cursor;
}

bool Merger::takeNews() {
    Pass pass;
    for (int shard = 0; shard < m_manifest.shards; ++shard)
        if (!m_settledShards.contains(shard)) takeShard(shard, pass);
    // The tasks of this machine count once, by its supervisor's clock.
    if (pass.seconds > 0 && m_manifest.settings.backend != Backend::Local)
        m_job.addMachineSeconds(pass.seconds);
    if (pass.hasNews || pass.seconds > 0) saveCursors();
    return pass.isBehind;
}

void Merger::takeEverything() {
    m_settledShards.clear();
    // Tasks that still run would keep this busy for ever, so it ends once it has caught up with them.
    while (takeNews()) continue;
}

/// An attempt goes on where the earlier ones stopped, so its pieces count only after all of theirs.
void Merger::takeShard(int shard, Pass& pass) {
    const std::vector<Attempt> attempts = Attempt::allOf(m_manifest, shard);
    bool isSettled = false;
    for (const Attempt& attempt : attempts) {
        MergeCursor& cursor =
            m_cursors.try_emplace({shard, attempt.number()}, MergeCursor{shard, attempt.number()})
                .first->second;
        if (cursor.isDrained) continue;
        // The status comes first: all that an attempt wrote is in its journal before it reports its end.
        const AttemptStatus status = attempt.status();
        if (!catchUpWith(attempt, status, cursor, pass)) {
            pass.isBehind = true;
            return;
        }
        isSettled |= status.hasEnded && status.cause.empty();
        if (status.cause == Cause::InputsUnseen && &attempt == &attempts.back())
            giveUpIfDeleted(attempt, shard);
    }
    if (isSettled) m_settledShards.insert(shard);
}

/// False if there is more in the journal than one pass takes.
bool Merger::catchUpWith(const Attempt& attempt, const AttemptStatus& status, MergeCursor& cursor,
                         Pass& pass) {
    int64_t offset = cursor.journalBytes;
    Checkpoint whole;
    for (JournalEntry& entry : attempt.readJournal(offset, bytesMergedAtOnce))
        addEntry(std::move(entry), cursor.shard, whole);
    const bool hasCaughtUp = offset - cursor.journalBytes < bytesMergedAtOnce;
    const bool isDrained = status.hasEnded && hasCaughtUp;
    if (isDrained) noteEnding(status, cursor.shard, whole);
    if (isDrained || offset != cursor.journalBytes) {
        commit(attempt, std::move(whole));
        pass.hasNews = true;
    }
    pass.seconds += std::max(status.seconds - cursor.seconds, 0.0);
    cursor = {cursor.shard, cursor.attempt, offset, std::max(cursor.seconds, status.seconds), isDrained};
    return hasCaughtUp;
}

/// A task cannot tell deleted files from a share that its node lacks. This machine has listed them, and can.
void Merger::giveUpIfDeleted(const Attempt& attempt, int shard) {
    try {
        m_inputDisk.check();
    } catch (const DiskGone&) {
        return;
    }
    if (seesAnyInputOf(m_manifest, shard)) return;
    const ShardProgress progress(m_manifest, shard);
    Checkpoint checkpoint;
    forEachInputOf(m_manifest, shard, [&](const PendingInput& input) {
        const std::string message = input.path + " has gone since the job was split. Put it back, and retry.";
        std::ranges::move(
            progress.givingUp({.path = input.path, .cause = Cause::Unreadable, .message = message}),
            std::back_inserter(checkpoint.pieces));
    });
    commit(attempt, std::move(checkpoint));
}

void Merger::addEntry(JournalEntry entry, int64_t shard, Checkpoint& whole) {
    if (const Device& device = entry.device; !device.machineType.empty())
        m_job.setDevice(device.machineType, device.name + ", " + formatCount(m_manifest.shards, "shard"),
                        device.workers);
    Checkpoint& part = entry.checkpoint;
    std::ranges::move(part.pieces, std::back_inserter(whole.pieces));
    std::ranges::move(part.stepSeconds, std::back_inserter(whole.stepSeconds));
    for (LogRecord& record : part.log) {
        if (record.cause == "note" && !m_notes.insert(record.message).second) continue;
        if (record.cause == "plan" || record.cause == "crashed")
            record.message = "Shard " + std::to_string(shard) + ": " + record.message;
        whole.log.push_back(std::move(record));
    }
    whole.peakMemory = std::max(whole.peakMemory, part.peakMemory);
    whole.peakGpuMemory = std::max(whole.peakGpuMemory, part.peakGpuMemory);
}

void Merger::noteEnding(const AttemptStatus& status, int64_t shard, Checkpoint& whole) {
    if (status.cause.empty() || status.cause == Cause::Stopped) return;
    m_error = {status.cause, status.message};
    whole.log.push_back({Severity::Warning, status.cause.name(),
                         "Shard " + std::to_string(shard) + " failed: " + status.message});
}

void Merger::commit(const Attempt& attempt, Checkpoint checkpoint) {
    checkpoint.pieces = m_ledger.continuing(std::move(checkpoint.pieces));
    takeSavedFiles(attempt, checkpoint.pieces);
    checkpoint.rowFileBytes = appendRows(attempt, checkpoint.pieces);
    if (std::ranges::any_of(checkpoint.pieces, [](const Piece& piece) { return piece.rows > 0; })) {
        const Device device = deviceOf(attempt);
        const std::string version = m_manifest.release.empty() ? thisRelease() : m_manifest.release;
        checkpoint.maker = m_ledger.numberOf({version, device.machineType, device.name});
        for (const auto& [id, hashes] : chosenModelsOf(m_manifest)) m_ledger.chooseModel(id, hashes);
    }
    m_ledger.commit(checkpoint);
}

/// The task has put pictures in place itself. A video's segments are kept, so that any later run can go on.
void Merger::takeSavedFiles(const Attempt& attempt, const std::vector<Piece>& pieces) const {
    for (const Piece& piece : pieces) {
        for (const std::string& file : piece.savedFiles) m_output.recordSaved(file);
        m_output.recordFinished(piece.savedFiles);
        if (m_manifest.settings.saveVideo && piece.nextFrame > piece.firstFrame)
            copyVideoSegments(piece.path, piece.firstFrame, piece.nextFrame, attempt.folder(),
                              m_output.path());
    }
}

/// Moves the pieces' offsets to the job's row file, and gives its new length.
int64_t Merger::appendRows(const Attempt& attempt, std::vector<Piece>& pieces) const {
    const RowFileRecord record = m_ledger.rowFile();
    if (std::ranges::none_of(pieces, [](const Piece& piece) { return piece.bytes > 0; })) return record.bytes;
    if (results::hasTransforms(attempt.rows())) results::markTransforms(m_output.rowFile(record.generation));
    const File source(attempt.rows(), File::Mode::Read);
    const File target(m_output.rowFile(record.generation), File::Mode::Update);
    int64_t written = record.bytes, start = 0, bytes = 0;
    const auto copyRun = [&] {
        target.copy(written, source, start, bytes);
        written += std::exchange(bytes, 0);
    };
    for (Piece& piece : pieces) {
        if (piece.offset != start + bytes) {
            copyRun();
            start = piece.offset;
        }
        piece.offset = written + bytes;
        bytes += piece.bytes;
    }
    copyRun();
    target.sync();
    if (record.bytes == 0) syncFolder(m_output.hidden());
    return written;
}

void Merger::saveCursors() const {
    std::vector<MergeCursor> cursors;
    cursors.reserve(m_cursors.size());
    for (const auto& [key, cursor] : m_cursors) cursors.push_back(cursor);
    replaceFile(cursorFile(m_manifest), encodeRecord(cursors));
}

bool Merger::hasOpenAttempts() const {
    // One that was killed never reports, and is known only by its successor.
    std::map<int64_t, bool> isOpen;
    for (const auto& [key, cursor] : m_cursors) isOpen[cursor.shard] = !cursor.isDrained;
    return std::ranges::any_of(isOpen, [](const auto& shard) { return shard.second; });
}

std::vector<int> unfinishedShards(const JobRecord& job, const Manifest& manifest) {
    const Ledger ledger(job);
    std::vector<int> unfinished;
    std::vector<PendingInput> next = ledger.pendingAfter("", 1);
    for (int shard = 0; shard < manifest.shards && !next.empty(); ++shard) {
        std::string last;
        forEachInputOf(manifest, shard, [&](PendingInput input) { last = std::move(input.path); });
        if (next.front().path > last) continue;
        unfinished.push_back(shard);
        next = ledger.pendingAfter(last, 1);
    }
    return unfinished;
}

}  // namespace framemill::jobs
