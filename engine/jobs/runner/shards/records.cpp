#include "engine/jobs/runner/shards/records.h"

#include <cstring>

#include "engine/base/sha256.h"

namespace framemill::jobs {
namespace {

constexpr int64_t checksumBytes = 16;
constexpr int64_t headerBytes = sizeof(int64_t) + checksumBytes;
constexpr int64_t largestRecord = 1 << 30;

std::string checksumOf(std::string_view payload) {
    return sha256(payload).substr(0, checksumBytes);
}

// A change to any of these lists needs a new version of the manifest.

void fields(PendingInput& input, auto& visit) {
    visit(input.path, input.source, input.kind, input.modified, input.nextFrame, input.state);
}

void fields(Failure& failure, auto& visit) {
    visit(failure.path, failure.kind, failure.frame, failure.cause, failure.message);
}

void fields(LogRecord& record, auto& visit) {
    visit(record.severity, record.cause, record.message);
}

void fields(Piece& piece, auto& visit) {
    visit(piece.path, piece.firstFrame, piece.nextFrame, piece.state, piece.isLast, piece.progress,
          piece.rows, piece.offset, piece.bytes, piece.found, piece.failures, piece.savedFiles);
}

void fields(JournalEntry& entry, auto& visit) {
    Checkpoint& checkpoint = entry.checkpoint;
    visit(checkpoint.pieces, checkpoint.rowFileBytes, checkpoint.stepSeconds, checkpoint.log,
          checkpoint.peakMemory, checkpoint.peakGpuMemory, entry.device.machineType, entry.device.name,
          entry.device.workers);
}

void fields(AttemptStatus& status, auto& visit) {
    visit(status.seconds, status.hasEnded, status.cause, status.message);
}

void fields(MergeCursor& cursor, auto& visit) {
    visit(cursor.shard, cursor.attempt, cursor.journalBytes, cursor.seconds, cursor.isDrained);
}

template <class First, class Second>
void fields(std::pair<First, Second>& pair, auto& visit) {
    visit(pair.first, pair.second);
}

/// Numbers take eight bytes, as the machine holds them. Strings and lists begin with their length.
struct Encoder {
    void operator()(auto&... values) { (put(values), ...); }

    template <class T>
    void put(T& value) {
        if constexpr (std::is_floating_point_v<T>) {
            putNumber(value);
        } else if constexpr (std::is_scalar_v<T>) {
            putNumber(int64_t(value));
        } else {
            fields(value, *this);
        }
    }
    template <class T>
    void put(std::vector<T>& values) {
        putNumber(std::ssize(values));
        for (T& value : values) put(value);
    }
    void put(std::string& text) {
        putNumber(std::ssize(text));
        bytes += text;
    }
    void put(std::optional<int64_t>& frame) { putNumber(frame.value_or(-1)); }
    void put(Findings& findings) {
        std::vector<std::pair<Findings::key_type, int64_t>> entries(findings.begin(), findings.end());
        put(entries);
    }
    void putNumber(auto number) { bytes.append(reinterpret_cast<const char*>(&number), sizeof number); }

    std::string bytes;
};

struct Decoder {
    void operator()(auto&... values) { (get(values), ...); }

    template <class T>
    void get(T& value) {
        if constexpr (std::is_floating_point_v<T>) {
            value = number<T>();
        } else if constexpr (std::is_scalar_v<T>) {
            value = T(number<int64_t>());
        } else {
            fields(value, *this);
        }
    }
    template <class T>
    void get(std::vector<T>& values) {
        for (auto count = number<int64_t>(); count > 0; --count) get(values.emplace_back());
    }
    void get(std::string& text) { text = take(number<uint64_t>()); }
    void get(std::optional<int64_t>& frame) {
        if (const auto value = number<int64_t>(); value >= 0) frame = value;
    }
    void get(Findings& findings) {
        std::vector<std::pair<Findings::key_type, int64_t>> entries;
        get(entries);
        findings.insert(entries.begin(), entries.end());
    }
    template <class Number>
    Number number() {
        Number value{};
        std::memcpy(&value, &take(sizeof value).front(), sizeof value);
        return value;
    }
    std::string_view take(size_t count) {
        if (count > bytes.size())
            throw StorageError("storage_failed",
                               "A shard's records are of another release. Use the same on every machine.");
        return std::exchange(bytes, bytes.substr(count)).substr(0, count);
    }

    std::string_view bytes;
};

}  // namespace

template <class T>
std::string encodeRecord(T value) {
    Encoder payload, header;
    payload(value);
    if (std::ssize(payload.bytes) > largestRecord)
        throw StorageError("storage_failed", "A checkpoint is over 1 GiB. Run this job on one machine.");
    header.putNumber(std::ssize(payload.bytes));
    return header.bytes + checksumOf(payload.bytes) + payload.bytes;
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
    const std::string text = m_file->read(m_offset, headerBytes);
    Decoder header{text};
    const auto length = header.number<int64_t>();
    if (length < 0 || length > std::min(largestRecord, m_size - m_offset - headerBytes)) return std::nullopt;
    std::string payload = m_file->read(m_offset + headerBytes, length);
    if (checksumOf(payload) != header.bytes) return std::nullopt;
    m_offset += headerBytes + length;
    return payload;
}

template <class T>
bool RecordReader::next(T& value) {
    const std::optional<std::string> payload = nextPayload();
    if (!payload) return false;
    value = {};
    Decoder{*payload}(value);
    return true;
}

template std::string encodeRecord(JournalEntry);
template std::string encodeRecord(AttemptStatus);
template std::string encodeRecord(std::vector<MergeCursor>);
template std::string encodeRecord(std::vector<PendingInput>);
template bool RecordReader::next(JournalEntry&);
template bool RecordReader::next(AttemptStatus&);
template bool RecordReader::next(std::vector<MergeCursor>&);
template bool RecordReader::next(std::vector<PendingInput>&);

}  // namespace framemill::jobs
