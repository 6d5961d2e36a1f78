#include "engine/jobs/runner/shards/attempt.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/results/output_folder.h"

namespace fs = std::filesystem;

namespace framemill::jobs {
namespace {

constexpr int mostAttempts = 100'000;
constexpr int64_t journalBytesAtOnce = 4 << 20;

}  // namespace

Attempt::Attempt(const Manifest& manifest, int shard, int number)
    : m_number(number), m_folder(manifest.shardFolder(shard) / std::to_string(number)) {}

Attempt Attempt::begin(const Manifest& manifest, int shard) {
    const std::vector<Attempt> earlier = allOf(manifest, shard);
    for (int number = earlier.empty() ? 0 : earlier.back().number() + 1; number < mostAttempts; ++number) {
        Attempt attempt(manifest, shard, number);
        // Only one of those who make the same folder succeeds, on network file systems too.
        std::error_code error;
        const bool isOurs = fs::create_directory(attempt.folder(), error);
        errno = error.value();
        if (error) throwStorageError("create", attempt.folder());
        if (!isOurs) continue;
        syncFolder(manifest.shardFolder(shard));
        createFolders(results::OutputFolder(attempt.folder()).hidden());
        return attempt;
    }
    throw StorageError(Cause::StorageFailed, "This shard has been tried too often. Split the job again.");
}

std::vector<Attempt> Attempt::allOf(const Manifest& manifest, int shard) {
    std::vector<Attempt> attempts;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(manifest.shardFolder(shard), error)) {
        const double number = parseNumber(entry.path().filename().native()).value_or(-1);
        if (number >= 0 && number < mostAttempts) attempts.emplace_back(manifest, shard, int(number));
    }
    std::ranges::sort(attempts, {}, &Attempt::number);
    return attempts;
}

std::vector<JournalEntry> Attempt::readJournal(int64_t& offset, int64_t mostBytes) const {
    RecordReader journal(m_folder / "journal", offset);
    const int64_t rowBytes = pathExists(rows()) ? File(rows(), File::Mode::Read).size() : 0;
    const int64_t end = offset + mostBytes;
    std::vector<JournalEntry> entries;
    JournalEntry entry;
    while (offset < end && journal.next(entry) && entry.checkpoint.rowFileBytes <= rowBytes) {
        entries.push_back(std::exchange(entry, {}));
        offset = journal.offset();
    }
    return entries;
}

void Attempt::append(const JournalEntry& entry) const {
    const File journal(m_folder / "journal", File::Mode::Update);
    journal.write(journal.size(), encodeRecord(entry));
    journal.sync();
}

AttemptStatus Attempt::status() const {
    AttemptStatus status;
    try {
        RecordReader(m_folder / "status").next(status);
    } catch (const StorageError&) {
        return {};  // On NFS, a file that is replaced while it is read goes stale.
    }
    return status;
}

void Attempt::setStatus(const AttemptStatus& status) const {
    replaceFile(m_folder / "status", encodeRecord(status));
}

void forEachInputOf(const Manifest& manifest, int shard, const std::function<void(PendingInput)>& visit) {
    RecordReader reader(manifest.inputsOf(shard));
    for (std::vector<PendingInput> page; reader.next(page);)
        for (PendingInput& input : page) visit(std::move(input));
    if (!reader.isAtEnd() || reader.offset() == 0)
        throw StorageError(Cause::StorageFailed, manifest.inputsOf(shard).string() +
                                                     " is missing or damaged. Split the job again.");
}

bool seesAnyInputOf(const Manifest& manifest, int shard) {
    bool isSeen = false;
    forEachInputOf(manifest, shard, [&](const PendingInput& input) {
        isSeen =
            isSeen || pathExists(manifest.inputRoot / (input.source.empty() ? input.path : input.source));
    });
    return isSeen;
}

ShardProgress::ShardProgress(const Manifest& manifest, int shard,
                             const std::function<void(const Attempt&, const Piece&)>& counted) {
    forEachInputOf(manifest, shard, [this](PendingInput input) {
        std::string path = input.path;
        m_pending.emplace_hint(m_pending.end(), std::move(path), std::move(input));
    });
    for (const Attempt& attempt : Attempt::allOf(manifest, shard)) {
        for (int64_t offset = 0, before = -1; offset != std::exchange(before, offset);)
            for (const JournalEntry& entry : attempt.readJournal(offset, journalBytesAtOnce))
                for (const Piece& piece : entry.checkpoint.pieces)
                    if (add(piece) && counted) counted(attempt, piece);
    }
}

std::vector<PendingInput> ShardProgress::pendingAfter(const std::string& path, int limit) const {
    std::vector<PendingInput> inputs;
    for (auto next = m_pending.upper_bound(path); next != m_pending.end() && limit-- > 0; ++next)
        inputs.push_back(next->second);
    return inputs;
}

bool ShardProgress::add(const Piece& piece) {
    const auto input = m_pending.find(piece.path);
    if (input == m_pending.end() || input->second.nextFrame != piece.firstFrame) return false;
    input->second.nextFrame = piece.nextFrame;
    input->second.state = piece.state;
    if (piece.isLast) m_pending.erase(input);
    m_rows += piece.rows;
    return true;
}

std::vector<Piece> ShardProgress::givingUp(Failure failure) const {
    const auto found = m_pending.find(failure.path);
    if (found == m_pending.end()) return {};
    const PendingInput& input = found->second;
    failure.kind = input.kind;
    return {{.path = input.path,
             .firstFrame = input.nextFrame,
             .nextFrame = input.nextFrame,
             .state = input.state,
             .failures = {std::move(failure)}}};
}

}  // namespace framemill::jobs
