#include "engine/jobs/runner/shards/records.h"

#include "engine/base/serialiser.h"
#include "engine/base/sha256.h"

namespace framemill::jobs {
namespace {

constexpr int64_t checksumBytes = 16;
constexpr int64_t headerBytes = sizeof(int64_t) + checksumBytes;
constexpr int64_t largestRecord = 1 << 30;

std::string checksumOf(std::string_view payload) {
    return sha256(payload).substr(0, checksumBytes);
}

/// A change to any of these lists needs a new version of the manifest.
struct RecordFormat : BinarySerialiser<RecordFormat> {
    [[noreturn]] static void throwDamaged() {
        throw StorageError(Cause::StorageFailed,
                           "A shard's records are of another release. Use the same on every machine.");
    }

    void members(Cause& cause) {
        std::string name = cause.name();
        transfer(name);
        if (isReading()) cause = Cause::named(name);
    }
    void members(PendingInput& input) {
        transfer(input.path, input.source, input.kind, input.modified, input.nextFrame, input.state);
    }
    void members(Failure& failure) {
        int64_t frame = failure.frame.value_or(-1);
        transfer(failure.path, failure.kind, frame, failure.cause, failure.message);
        if (isReading() && frame >= 0) failure.frame = frame;
    }
    void members(LogRecord& record) { transfer(record.severity, record.cause, record.message); }
    void members(Piece& piece) {
        transfer(piece.path, piece.firstFrame, piece.nextFrame, piece.state, piece.isLast, piece.progress,
                 piece.rows, piece.offset, piece.bytes, piece.found, piece.failures, piece.savedFiles);
    }
    void members(Checkpoint& checkpoint) {
        transfer(checkpoint.pieces, checkpoint.rowFileBytes, checkpoint.stepSeconds, checkpoint.log,
                 checkpoint.peakMemory, checkpoint.peakGpuMemory);
    }
    void members(Device& device) { transfer(device.machineType, device.name, device.workers); }
    /// Origins and doubts come last, since release 0.1.0 wrote none.
    void members(JournalEntry& entry) {
        transfer(entry.checkpoint, entry.device);
        std::vector<Piece>& pieces = entry.checkpoint.pieces;
        uint64_t origins = pieces.size();
        transfer(origins);
        require(origins <= pieces.size());
        for (size_t i = 0; i < origins; ++i) transfer(pieces[i].origin, pieces[i].doubts);
        for (size_t i = origins; i < pieces.size(); ++i)
            pieces[i].doubts.add(results::Doubt{results::Doubt::Kind::Unchecked});
    }
    void members(results::Doubts& doubts) {
        std::string text = doubts.encoded();
        transfer(text);
        if (isReading()) doubts = results::Doubts(text);
    }
    void members(Origin& origin) {
        transfer(origin.file.size, origin.file.contents, origin.file.stamp, origin.file.checksum,
                 origin.file.modified, origin.sidecar, origin.header);
    }
    void members(AttemptStatus& status) {
        transfer(status.seconds, status.hasEnded, status.cause, status.message);
    }
    void members(MergeCursor& cursor) {
        transfer(cursor.shard, cursor.attempt, cursor.journalBytes, cursor.seconds, cursor.isDrained);
    }

    /// Every number takes eight bytes.
    template <class Number>
        requires(std::is_scalar_v<Number> && sizeof(Number) < sizeof(int64_t))
    void members(Number& number) {
        transferAs<int64_t>(number);
    }
};

}  // namespace

template <class T>
std::string encodeRecord(const T& value) {
    const std::string payload = RecordFormat::encode(value);
    if (std::ssize(payload) > largestRecord)
        throw StorageError(Cause::StorageFailed, "A checkpoint is over 1 GiB. Run this job on one machine.");
    return RecordFormat::encode(int64_t(payload.size())) + checksumOf(payload) + payload;
}

RecordReader::RecordReader(const std::filesystem::path& file, int64_t offset)
    : m_size(sizeOfFile(file)), m_offset(offset) {
    if (m_size < 0) return;
    // On NFS, only opening a file makes sure of its size. A status may also have been replaced by now.
    m_file.emplace(file, File::Mode::Read);
    m_size = m_file->size();
}

std::optional<std::string> RecordReader::nextPayload() {
    if (m_offset + headerBytes > m_size) return std::nullopt;
    const std::string header = m_file->read(m_offset, headerBytes);
    const auto length = RecordFormat::decode<int64_t>(header);
    if (length < 0 || length > std::min(largestRecord, m_size - m_offset - headerBytes)) return std::nullopt;
    std::string payload = m_file->read(m_offset + headerBytes, length);
    if (!header.ends_with(checksumOf(payload))) return std::nullopt;
    m_offset += headerBytes + length;
    return payload;
}

template <class T>
bool RecordReader::next(T& value) {
    const std::optional<std::string> payload = nextPayload();
    if (!payload) return false;
    // A count that an earlier release did not write at a record's end reads as 0.
    value = RecordFormat::decode<T>(*payload + RecordFormat::encode(uint64_t{0}));
    return true;
}

template std::string encodeRecord(const JournalEntry&);
template std::string encodeRecord(const AttemptStatus&);
template std::string encodeRecord(const std::vector<MergeCursor>&);
template std::string encodeRecord(const std::vector<PendingInput>&);
template bool RecordReader::next(JournalEntry&);
template bool RecordReader::next(AttemptStatus&);
template bool RecordReader::next(std::vector<MergeCursor>&);
template bool RecordReader::next(std::vector<PendingInput>&);

}  // namespace framemill::jobs
