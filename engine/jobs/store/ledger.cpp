#include "engine/jobs/store/ledger.h"

#include <algorithm>
#include <ranges>

#include "engine/base/json_writer.h"

namespace framemill::jobs {
namespace {

media::MediaKind kindOf(int64_t isVideo) {
    return isVideo != 0 ? media::MediaKind::Video : media::MediaKind::Image;
}

PendingInput readPending(const Statement& row) {
    return {row.text(0), row.text(1), kindOf(row.integer(2)), row.integer(3), row.integer(4), row.text(5)};
}

std::string toJson(const Findings& findings) {
    std::string text;
    JsonWriter json(text);
    json.beginArray();
    for (const auto& [key, count] : findings)
        json.beginArray().string(key.first).string(key.second).integer(count).endArray();
    json.endArray();
    return text;
}

/// Records pieces, and sums up what they add to the job's counters.
class PieceWriter {
public:
    PieceWriter(Database& database, int64_t job, int64_t maker)
        : m_database(database), m_job(job), m_maker(maker) {}

    void add(const std::vector<Piece>& pieces) {
        const bool hasFinishedImages = finishImagesAtOnce(pieces);
        for (const Piece& piece : pieces) {
            if (!hasFinishedImages || !isWholeInput(piece)) advanceInput(piece);
            if (m_hasOutdated) replaceOutdated(piece);
            addResults(piece);
            if (!isWholeInput(piece)) addChecksum(piece);
        }
        updateCounters();
    }

private:
    static bool isWholeInput(const Piece& piece) { return piece.isLast && piece.nextFrame == 0; }

    /// They usually are all the unfinished inputs of a stretch. Then one statement does for thousands.
    bool finishImagesAtOnce(const std::vector<Piece>& pieces) {
        auto images = pieces | std::views::filter(isWholeInput) |
                      std::views::transform([](const Piece& piece) { return std::string_view(piece.path); });
        if (images.empty()) return false;
        const auto [first, last] = std::ranges::minmax(images);
        const std::string stretch = " WHERE job = ? AND path BETWEEN ? AND ? AND NOT is_finished";
        Statement unfinished = m_database.query(
            "SELECT count(*), total(size + 1), total(is_video) FROM inputs" + stretch, m_job, first, last);
        unfinished.next();
        if (unfinished.integer(0) != std::ranges::distance(images) || unfinished.real(2) > 0) return false;
        m_finishedSize += unfinished.real(1);
        m_database.run("UPDATE inputs SET is_finished = 1, progress = 1" + stretch, m_job, first, last);
        return true;
    }

    void advanceInput(const Piece& piece) {
        if (m_select.with(m_job, piece.path).next())
            m_finishedSize += m_select.real(0) * (piece.progress - m_select.real(1));
        m_update.run(piece.isLast, piece.progress, piece.nextFrame, piece.state, m_job, piece.path);
    }

    void replaceOutdated(const Piece& piece) {
        if (piece.rows == 0 && (!piece.isLast || !piece.failures.empty())) return;
        const std::string input = " WHERE job = ? AND path = ?";
        if (m_database.run("DELETE FROM outdated_inputs" + input, m_job, piece.path) == 0) return;
        for (Statement found = m_database.query(
                 "SELECT value ->> 0, value ->> 1, value ->> 2 FROM (SELECT found FROM spans" + input +
                     "), json_each(found)",
                 m_job, piece.path);
             found.next();)
            m_found[{found.text(0), found.text(1)}] -= found.integer(2);
        m_rows -= m_database.integer("SELECT sum(row_count) FROM spans" + input, m_job, piece.path);
        m_database.run("INSERT INTO replaced_spans SELECT job, start, bytes FROM spans" + input, m_job,
                       piece.path);
        m_database.run("DELETE FROM spans" + input, m_job, piece.path);
    }

    /// A video's first span speaks for it, and may have been recorded before the checksum was ready.
    void addChecksum(const Piece& piece) {
        if (const media::Fingerprint& file = piece.origin.file; file.checksum != 0)
            m_database.run(
                "UPDATE spans SET checksum = ?3 WHERE job = ?1 AND path = ?2 AND checksum = 0 "
                "AND contents = ?4 AND modified = ?5 "
                "AND first_frame = (SELECT min(first_frame) FROM spans WHERE job = ?1 AND path = ?2)",
                m_job, piece.path, file.checksum, file.contents, file.modified);
    }

    void addResults(const Piece& piece) {
        if (piece.rows > 0)
            m_addSpan.run(m_job, piece.path, piece.firstFrame, piece.offset, piece.bytes, piece.rows,
                          toJson(piece.found), piece.origin.file.size, piece.origin.file.contents,
                          piece.origin.file.stamp, piece.origin.file.checksum, piece.origin.file.modified,
                          piece.origin.sidecar, piece.doubts.encoded(), m_maker, piece.origin.header);
        // That a video was cut short shows only after its last row.
        else if (piece.failures.empty() && !piece.doubts.list().empty())
            m_database.run(
                "UPDATE spans SET doubts = doubts || ?3 WHERE job = ?1 AND path = ?2 AND first_frame = "
                "(SELECT max(first_frame) FROM spans WHERE job = ?1 AND path = ?2)",
                m_job, piece.path, piece.doubts.encoded());
        for (const Failure& failure : piece.failures) {
            m_addFailure.run(m_job, piece.path, failure.kind == media::MediaKind::Video, failure.frame,
                             failure.cause.name(), failure.message);
            m_failedImages += failure.kind == media::MediaKind::Image ? 1 : 0;
        }
        for (const auto& [key, count] : piece.found) m_found[key] += count;
        m_finished += piece.isLast ? 1 : 0;
        m_rows += piece.rows;
        m_failed += std::ssize(piece.failures);
    }

    void updateCounters() {
        m_database.run(
            "UPDATE jobs SET finished_inputs = finished_inputs + ?, row_count = row_count + ?, "
            "failed = failed + ?, failed_images = failed_images + ?, finished_size = finished_size + ?, "
            "updated = ? WHERE key = ?",
            m_finished, m_rows, m_failed, m_failedImages, m_finishedSize, timeOfDay(), m_job);
        Statement add = m_database.prepare(
            "INSERT INTO findings VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET count = count + ?4");
        for (const auto& [key, count] : m_found) add.run(m_job, key.first, key.second, count);
        if (m_hasOutdated) m_database.run("DELETE FROM findings WHERE job = ? AND count = 0", m_job);
    }

    Database& m_database;
    int64_t m_job;
    int64_t m_maker;
    bool m_hasOutdated = m_database.integer("SELECT 1 FROM outdated_inputs WHERE job = ?", m_job) != 0;
    Statement m_select =
        m_database.prepare("SELECT size + 1, progress FROM inputs WHERE job = ? AND path = ?");
    Statement m_update = m_database.prepare(
        "UPDATE inputs SET is_finished = ?, progress = ?, next_frame = ?, state = CAST(? AS BLOB) "
        "WHERE job = ? AND path = ?");
    Statement m_addSpan =
        m_database.prepare("INSERT INTO spans VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    Statement m_addFailure = m_database.prepare("INSERT INTO failures VALUES (?, ?, ?, ?, ?, ?)");
    int64_t m_finished = 0;
    int64_t m_rows = 0;
    int64_t m_failed = 0;
    int64_t m_failedImages = 0;
    double m_finishedSize = 0;
    Findings m_found;
};

}  // namespace

Statement Ledger::holdMoment() const {
    Statement underWay = database().query("SELECT 1 FROM jobs");
    underWay.next();
    return underWay;
}

std::filesystem::path Ledger::inputRoot() const {
    Statement row = database().query("SELECT input_root FROM jobs WHERE key = ?", m_job.key());
    return row.next() ? row.text(0) : "";
}

std::string Ledger::sourceOf(const std::string& path) const {
    Statement row = database().query("SELECT source FROM inputs WHERE job = ? AND path = ? AND source != ''",
                                     m_job.key(), path);
    return row.next() ? row.text(0) : path;
}

RowFileRecord Ledger::rowFile() const {
    Statement row = database().query("SELECT row_file, row_file_bytes FROM jobs WHERE key = ?", m_job.key());
    return row.next() ? RowFileRecord{row.integer(0), row.integer(1)} : RowFileRecord{};
}

Findings Ledger::findings() const {
    Findings findings;
    Statement rows = database().query("SELECT output, class, count FROM findings WHERE job = ?", m_job.key());
    while (rows.next()) findings[{rows.text(0), rows.text(1)}] = rows.integer(2);
    return findings;
}

std::vector<Chunk> Ledger::chunks() const {
    const int chunkSize = m_job.settings().chunkSize;
    std::vector<Chunk> chunks;
    Statement rows = database().query(
        "SELECT path, is_video, is_finished, progress, path IN (SELECT path FROM failures WHERE job = ?1) "
        "FROM inputs WHERE job = ?1 ORDER BY path",
        m_job.key());
    while (rows.next()) {
        const media::MediaKind kind = kindOf(rows.integer(1));
        if (chunks.empty() || kind == media::MediaKind::Video ||
            chunks.back().kind == media::MediaKind::Video || chunks.back().inputs == chunkSize)
            chunks.push_back({rows.text(0), kind});
        Chunk& chunk = chunks.back();
        ++chunk.inputs;
        chunk.finished += rows.integer(2);
        chunk.progress += rows.real(3);
        chunk.failed += rows.integer(4);
    }
    for (Chunk& chunk : chunks) chunk.progress /= double(chunk.inputs);
    return chunks;
}

std::vector<PendingInput> Ledger::pendingAfter(const std::string& path, int limit) const {
    std::vector<PendingInput> inputs;
    Statement rows = database().query(
        "SELECT path, source, is_video, modified, next_frame, state FROM inputs "
        "WHERE job = ? AND path > ? AND NOT is_finished ORDER BY path LIMIT ?",
        m_job.key(), path, limit);
    while (rows.next()) inputs.push_back(readPending(rows));
    return inputs;
}

void Ledger::forEachPending(const std::function<void(const PendingInput&, int64_t)>& visit) const {
    Statement rows = database().query(
        "SELECT path, source, is_video, modified, next_frame, state, size * (1 - progress) FROM inputs "
        "WHERE job = ? AND NOT is_finished ORDER BY path",
        m_job.key());
    while (rows.next()) visit(readPending(rows), rows.integer(6));
}

std::vector<Piece> Ledger::continuing(std::vector<Piece> pieces) const {
    constexpr int64_t finished = -1;
    Statement recorded =
        database().prepare("SELECT next_frame FROM inputs WHERE job = ? AND path = ? AND NOT is_finished");
    std::map<std::string, int64_t> nextFrames;
    std::vector<Piece> kept;
    for (Piece& piece : pieces) {
        const auto [next, isNew] = nextFrames.emplace(piece.path, finished);
        if (isNew && recorded.with(m_job.key(), piece.path).next()) next->second = recorded.integer(0);
        if (next->second == finished || next->second != piece.firstFrame) continue;
        next->second = piece.isLast ? finished : piece.nextFrame;
        kept.push_back(std::move(piece));
    }
    return kept;
}

void Ledger::forEachSpan(const std::function<void(const Span&)>& visit) const {
    Statement rows = database().query(
        "SELECT path, first_frame, start, bytes, row_count FROM spans WHERE job = ? ORDER BY path, "
        "first_frame",
        m_job.key());
    while (rows.next())
        visit({rows.text(0), rows.integer(1), rows.integer(2), rows.integer(3), rows.integer(4)});
}

void Ledger::forEachFailure(const std::function<void(const Failure&)>& visit) const {
    Statement rows = database().query(
        "SELECT path, is_video, frame, cause, message FROM failures WHERE job = ? "
        "ORDER BY path, frame NULLS LAST",
        m_job.key());
    while (rows.next()) {
        Failure failure{rows.text(0), kindOf(rows.integer(1)), std::nullopt, Cause::named(rows.text(3)),
                        rows.text(4)};
        if (!rows.isNull(2)) failure.frame = rows.integer(2);
        visit(failure);
    }
}

results::DoubtfulInputs Ledger::doubts() const {
    results::DoubtfulInputs inputs;
    Statement rows = database().query(
        "SELECT path, doubts FROM spans WHERE job = ? AND doubts != '' ORDER BY path, first_frame",
        m_job.key());
    while (rows.next()) {
        const results::Doubts ofSpan(rows.text(1));
        for (const results::Doubt& doubt : ofSpan.list()) inputs[rows.text(0)].add(doubt);
    }
    return inputs;
}

std::vector<Span> Ledger::replacedSpans() const {
    std::vector<Span> spans;
    Statement rows =
        database().query("SELECT start, bytes FROM replaced_spans WHERE job = ? ORDER BY rowid", m_job.key());
    while (rows.next()) spans.push_back({.offset = rows.integer(0), .bytes = rows.integer(1)});
    return spans;
}

std::vector<results::RowMaker> Ledger::makers(bool withRanges) const {
    std::map<int64_t, results::RowMaker> byNumber;
    Statement known = database().query(
        "SELECT number, version, machine_type, device, why_not_gpu FROM makers WHERE job = ?", m_job.key());
    while (known.next())
        byNumber[known.integer(0)] = {known.text(1), known.text(2), known.text(3), known.text(4)};
    if (byNumber.size() == 1) {
        const int64_t rows = database().integer("SELECT row_count FROM jobs WHERE key = ?", m_job.key());
        if (rows > 0) byNumber.begin()->second.ranges = {{1, rows}};
    } else if (withRanges) {
        Statement spans = database().query(
            "SELECT maker, row_count FROM spans WHERE job = ? ORDER BY path, first_frame", m_job.key());
        for (int64_t rows = 0; spans.next();) {
            std::vector<results::RowMaker::Range>& ranges = byNumber[spans.integer(0)].ranges;
            if (ranges.empty() || ranges.back().last != rows) ranges.push_back({rows + 1});
            ranges.back().last = rows += spans.integer(1);
        }
    }
    std::vector<results::RowMaker> makers;
    for (auto& [number, maker] : byNumber)
        if (!withRanges || !maker.ranges.empty()) makers.push_back(std::move(maker));
    return makers;
}

std::map<std::string, std::string> Ledger::chosenModels() const {
    std::map<std::string, std::string> models;
    Statement rows = database().query("SELECT id, hashes FROM chosen_models WHERE job = ?", m_job.key());
    while (rows.next()) models[rows.text(0)] = rows.text(1);
    return models;
}

bool Ledger::chooseModel(const std::string& id, const std::string& hashes) {
    database().run("INSERT OR IGNORE INTO chosen_models VALUES (?, ?, ?)", m_job.key(), id, hashes);
    return chosenModels().at(id) == hashes;
}

int64_t Ledger::numberOf(const results::RowMaker& maker) {
    const auto ask = [&](const std::string& sql) {
        return database().integer(sql, m_job.key(), maker.version, maker.machineType, maker.device,
                                  maker.whyNotGpu);
    };
    const std::string lookUp =
        "SELECT number FROM makers WHERE (job, version, machine_type, device, why_not_gpu) = (?, ?, ?, ?, ?)";
    if (const int64_t number = ask(lookUp); number != 0) return number;
    ask("INSERT INTO makers SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3, ?4, ?5 FROM makers WHERE job = "
        "?1");
    return ask(lookUp);
}

void Ledger::commit(const Checkpoint& checkpoint) {
    Transaction transaction(database());
    PieceWriter(database(), m_job.key(), checkpoint.maker).add(checkpoint.pieces);
    database().run(
        "UPDATE jobs SET row_file_bytes = ?, peak_memory = max(peak_memory, ?), "
        "peak_gpu_memory = max(peak_gpu_memory, ?) WHERE key = ?",
        checkpoint.rowFileBytes, checkpoint.peakMemory, checkpoint.peakGpuMemory, m_job.key());
    Statement addTime = database().prepare(
        "INSERT INTO step_times VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET seconds = seconds + ?3");
    for (const auto& [step, seconds] : checkpoint.stepSeconds) addTime.run(m_job.key(), step, seconds);
    for (const LogRecord& record : checkpoint.log) m_job.log(record);
    transaction.commit();
}

void Ledger::fail(const Failure& failure) {
    Transaction transaction(database());
    const int64_t changed = database().run(
        "UPDATE inputs SET is_finished = 1, progress = 1 WHERE job = ? AND path = ? AND NOT is_finished",
        m_job.key(), failure.path);
    if (changed == 0) return;
    database().run(
        "INSERT INTO failures SELECT job, path, is_video, NULL, ?, ? FROM inputs WHERE job = ? AND path = ?",
        failure.cause.name(), failure.message, m_job.key(), failure.path);
    recount();
    transaction.commit();
}

void Ledger::commitSortedRows() {
    Transaction transaction(database());
    database().run(
        "UPDATE spans SET start = sorted.start FROM ("
        "  SELECT path, first_frame, sum(bytes) OVER (ORDER BY path, first_frame) - bytes AS start"
        "  FROM spans WHERE job = ?1) AS sorted "
        "WHERE job = ?1 AND spans.path = sorted.path AND spans.first_frame = sorted.first_frame",
        m_job.key());
    database().run("DELETE FROM replaced_spans WHERE job = ?", m_job.key());
    database().run(
        "UPDATE jobs SET row_file = row_file + 1, "
        "row_file_bytes = (SELECT coalesce(sum(bytes), 0) FROM spans WHERE job = ?1) WHERE key = ?1",
        m_job.key());
    transaction.commit();
}

void Ledger::recount() {
    // An empty file counts as one byte, so that it too moves the progress.
    database().run(
        "UPDATE jobs SET (images, videos, finished_inputs, total_size, finished_size) = ("
        "  SELECT total(NOT is_video), total(is_video), total(is_finished), total(size + 1),"
        "         total((size + 1) * progress) FROM inputs WHERE job = ?1),"
        "failed = (SELECT count(*) FROM failures WHERE job = ?1),"
        "failed_images = (SELECT count(*) FROM failures JOIN inputs USING (job, path)"
        "  WHERE job = ?1 AND NOT inputs.is_video),"
        "row_count = (SELECT total(row_count) FROM spans WHERE job = ?1) WHERE key = ?1",
        m_job.key());
}

}  // namespace framemill::jobs
