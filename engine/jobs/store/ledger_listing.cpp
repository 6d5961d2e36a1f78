// How a Ledger's inputs are added, moved, retried and started afresh.

#include <map>

#include "engine/jobs/store/input_comparison.h"
#include "engine/jobs/store/ledger.h"

namespace framemill::jobs {
namespace {

/// Statements about single inputs, each prepared once. In them ?1 is the job and ?2 the path.
class InputEditor {
public:
    InputEditor(Database& database, int64_t job) : m_database(database), m_job(job) {}

    void run(const std::string& action, const std::string& path, const auto&... values) {
        prepared(action + " WHERE job = ?1 AND path = ?2").run(m_job, path, values...);
    }

    void drop(const std::string& path) {
        for (const std::string table : {"inputs", "failures", "outdated_inputs"})
            run("DELETE FROM " + table, path);
    }

    void add(const media::InputFile& file, bool isFinished) {
        prepared(
            "INSERT OR REPLACE INTO inputs (job, path, source, is_video, size, modified, is_finished, "
            "progress) VALUES (?, ?, '', ?, ?, ?, ?6, ?6)")
            .run(m_job, file.relativePath, file.kind == media::MediaKind::Video, file.size, file.modified,
                 isFinished);
    }

    void outdate(const media::InputFile& file) {
        drop(file.relativePath);
        add(file, false);
        prepared("INSERT INTO outdated_inputs VALUES (?, ?)").run(m_job, file.relativePath);
    }

    /// Files may have swapped names, so all leave theirs, for one that no input has, before any takes one.
    void move(const std::vector<InputComparison::Move>& moves, const std::vector<media::InputFile>& files) {
        for (const InputComparison::Move& move : moves) {
            rename(move.from, '/' + move.from);
            drop(move.from);
        }
        for (const InputComparison::Move& move : moves) {
            run("INSERT INTO replaced_spans SELECT job, start, bytes FROM spans", move.to);
            run("DELETE FROM spans", move.to);
            drop(move.to);
            rename('/' + move.from, move.to);
            if (move.file) add(files[*move.file], true);
        }
        if (!moves.empty()) recountFindings();
    }

    void restamp(const JobInputs& inputs, size_t file) {
        const media::Fingerprint& now = inputs.fingerprints[file];
        run("UPDATE spans SET size = ?3, contents = ?4, stamp = ?5, modified = ?6, "
            "sidecar = iif(sidecar, sidecar, ?7)",
            inputs.listing.files[file].relativePath, now.size, now.contents, now.stamp, now.modified,
            media::hashOfSidecars(inputs.pathOf(file), inputs.haveSidecars));
    }

    /// Such a failure has no input, and lasts until the next listing.
    void failFolders(const std::vector<media::UnreadableFolder>& folders) {
        m_database.run(
            "DELETE FROM failures WHERE job = ?1 "
            "AND NOT EXISTS (SELECT 1 FROM inputs WHERE job = ?1 AND path = failures.path)",
            m_job);
        for (const media::UnreadableFolder& folder : folders)
            m_database.run("INSERT INTO failures VALUES (?, ?, 0, NULL, ?, ?)", m_job,
                           (folder.relativePath.empty() ? "." : folder.relativePath) + '/',
                           Cause(Cause::Unreadable).name(), folder.message);
    }

    void recountFindings() {
        m_database.run("DELETE FROM findings WHERE job = ?", m_job);
        m_database.run(
            "INSERT INTO findings SELECT job, value ->> 0, value ->> 1, sum(value ->> 2) "
            "FROM spans, json_each(found) WHERE job = ? GROUP BY 2, 3",
            m_job);
    }

private:
    Statement& prepared(const std::string& sql) {
        const auto found = m_statements.find(sql);
        return (found != m_statements.end() ? found
                                            : m_statements.emplace(sql, m_database.prepare(sql)).first)
            ->second;
    }

    void rename(const std::string& from, const std::string& to) {
        for (const std::string table : {"inputs", "spans", "failures"})
            run("UPDATE " + table + " SET path = ?3", from, to);
    }

    Database& m_database;
    int64_t m_job;
    std::map<std::string, Statement> m_statements;
};

/// Walks a query whose first column is a path, in step with the inputs.
class PathCursor {
public:
    explicit PathCursor(Statement rows) : m_rows(std::move(rows)) { advance(); }

    /// Whether there is a row for `path`, which must come after the last one asked for.
    bool seek(const std::string& path) {
        while (m_path && *m_path < path) advance();
        return m_path == path;
    }
    int64_t integer(int column) const { return m_rows.integer(column); }
    std::string text(int column) const { return m_rows.text(column); }

private:
    void advance() { m_path = m_rows.next() ? std::optional(m_rows.text(0)) : std::nullopt; }

    Statement m_rows;
    std::optional<std::string> m_path;
};

/// From the columns 1 to 5: size, contents, stamp, checksum and modified.
media::Fingerprint fingerprintIn(const auto& row) {
    return {row.integer(1), row.integer(2), row.integer(3), row.integer(4), row.integer(5)};
}

/// Rows of release 0.1.0 know only the size of their input, and lose that when it is outdated.
media::Fingerprint orSizeAlone(media::Fingerprint ofRows, int64_t size, bool isOutdated) {
    if (ofRows.isKnown()) return ofRows;
    return isOutdated ? media::Fingerprint::ofNoFile() : media::Fingerprint{.size = size};
}

}  // namespace

void Ledger::forEachKnown(const std::function<void(const KnownInput&)>& visit) const {
    const auto query = [&](const std::string& selection, const std::string& order) {
        return database().query("SELECT path" + selection + " WHERE job = ? " + order, m_job.key());
    };
    PathCursor spans(query(", size, contents, stamp, checksum, modified, sidecar, header FROM spans",
                           "ORDER BY path, first_frame"));
    PathCursor doubts(
        query(", max(doubts GLOB '*cut_off*' OR doubts GLOB '*damaged*'), "
              "max(doubts GLOB '*unchecked*') FROM spans",
              "AND doubts != '' GROUP BY path ORDER BY path"));
    PathCursor failures(
        query(", max(frame IS NULL), max(frame IS NOT NULL) FROM failures", "GROUP BY path ORDER BY path"));
    PathCursor outdated(query(" FROM outdated_inputs", "ORDER BY path"));
    for (Statement rows = query(", size, modified, is_finished, is_vetted FROM inputs", "ORDER BY path");
         rows.next();) {
        KnownInput known{rows.text(0), rows.integer(1), rows.integer(2), rows.integer(3) != 0};
        known.isVetted = rows.integer(4) != 0;
        known.isOutdated = outdated.seek(known.path);
        if (failures.seek(known.path)) {
            known.hasFailed = failures.integer(1) != 0;
            known.hasFailedFrames = failures.integer(2) != 0;
        }
        if (doubts.seek(known.path)) {
            known.isDamaged = doubts.integer(1) != 0;
            known.isOfFirstRelease = doubts.integer(2) != 0;
        }
        known.hasRows = spans.seek(known.path);
        if (known.hasRows) {
            known.fingerprint = orSizeAlone(fingerprintIn(spans), known.size, known.isOutdated);
            known.sidecar = spans.integer(6);
            known.header = spans.text(7);
        }
        visit(known);
    }
}

std::optional<media::Fingerprint> Ledger::fingerprintOf(const std::string& path) const {
    Statement row = database().query(
        "SELECT inputs.size, spans.size, contents, stamp, checksum, spans.modified, "
        "  EXISTS (SELECT 1 FROM outdated_inputs WHERE job = ?1 AND path = ?2) "
        "FROM spans JOIN inputs USING (job, path) WHERE job = ?1 AND path = ?2 ORDER BY first_frame LIMIT 1",
        m_job.key(), path);
    if (!row.next()) return std::nullopt;
    return orSizeAlone(fingerprintIn(row), row.integer(0), row.integer(6) != 0);
}

std::string Ledger::headerOf(const std::string& path) const {
    Statement row =
        database().query("SELECT header FROM spans WHERE job = ? AND path = ? ORDER BY first_frame LIMIT 1",
                         m_job.key(), path);
    return row.next() ? row.text(0) : "";
}

void Ledger::synchronise(const JobInputs& inputs, const InputComparison& comparison, int64_t rowFileBytes) {
    const std::vector<media::InputFile>& files = inputs.listing.files;
    Transaction transaction(database());
    InputEditor editor(database(), m_job.key());
    for (const std::string& path : comparison.dropped) editor.drop(path);
    editor.move(comparison.moves, files);
    for (const size_t file : comparison.fresh) editor.add(files[file], false);
    for (const size_t file : comparison.vetted)
        editor.run("UPDATE inputs SET is_vetted = 1", files[file].relativePath);
    for (const size_t file : comparison.outdated) editor.outdate(files[file]);
    for (const size_t file : comparison.restamped) editor.restamp(inputs, file);
    for (const std::string& path : comparison.abandoned) {
        editor.run("DELETE FROM failures", path);
        editor.run("UPDATE inputs SET is_finished = 1, progress = 1", path);
    }
    Statement forgive =
        database().prepare("DELETE FROM failures WHERE job = ? AND path = ? AND frame IS NULL");
    for (const std::string& path : comparison.reopened) {
        forgive.run(m_job.key(), path);
        editor.run("UPDATE inputs SET is_finished = 0", path);
    }
    for (size_t file = 0; file < inputs.sources.size(); ++file)
        editor.run("UPDATE inputs SET source = ?3", files[file].relativePath, inputs.sources[file]);
    editor.failFolders(inputs.listing.unreadableFolders);

    for (const std::string& path : comparison.notReplayed)
        m_job.log({Severity::Warning, "frames_not_retried",
                   "The failed frames of " + path +
                       " are not retried, so that its other rows are kept. "
                       "To redo the whole video, touch its file and run the job again."});
    // The queue and a resumed job list the input again, and add to what the restart has found.
    const InputChanges& changes = comparison.changes;
    database().run(
        "UPDATE jobs SET added = iif(retries_failures, 0, added) + ?, "
        "moved = iif(retries_failures, 0, moved) + ?, replaced = iif(retries_failures, 0, replaced) + ?, "
        "missing = ?, retries_failures = 0, skipped = ?, input_root = ?, row_file_bytes = ? WHERE key = ?",
        changes.added, changes.moved, changes.replaced, changes.missing, inputs.listing.skipped,
        inputs.listing.root.native(), rowFileBytes, m_job.key());
    recount();
    transaction.commit();
}

std::vector<std::string> Ledger::dropCheckpoints(const std::function<bool(const std::string&)>& isUnusable) {
    std::vector<std::string> rewound;
    Statement videos = database().query(
        "SELECT path, state FROM inputs WHERE job = ? AND NOT is_finished AND octet_length(state) > 0",
        m_job.key());
    while (videos.next())
        if (isUnusable(videos.text(1))) rewound.push_back(videos.text(0));
    if (rewound.empty()) return {};
    Transaction transaction(database());
    InputEditor editor(database(), m_job.key());
    for (const std::string& path : rewound) {
        editor.run("UPDATE inputs SET progress = 0, next_frame = 0, state = x''", path);
        editor.run("DELETE FROM failures", path);
        database().run(
            "DELETE FROM spans WHERE job = ?1 AND path = ?2 "
            "AND NOT EXISTS (SELECT 1 FROM outdated_inputs WHERE job = ?1 AND path = ?2)",
            m_job.key(), path);
    }
    editor.recountFindings();
    recount();
    transaction.commit();
    return rewound;
}

void Ledger::relocate(const std::vector<Span>& spans) {
    Statement update = database().prepare(
        "UPDATE spans SET start = ?, bytes = ? WHERE job = ? AND path = ? AND first_frame = ?");
    for (const Span& span : spans)
        update.run(span.offset, span.bytes, m_job.key(), span.path, span.firstFrame);
}

std::vector<SavedMove> Ledger::savedMoves() const {
    std::vector<SavedMove> moves;
    Statement rows = database().query(
        "SELECT source, target, has_left FROM saved_moves WHERE job = ? ORDER BY rowid", m_job.key());
    while (rows.next()) moves.push_back({rows.text(0), rows.text(1), rows.integer(2) != 0});
    return moves;
}

void Ledger::addSavedMoves(const std::vector<std::pair<std::string, std::string>>& moves) {
    Statement insert = database().prepare("INSERT INTO saved_moves VALUES (?, ?, ?, 0)");
    for (const auto& [from, to] : moves) insert.run(m_job.key(), from, to);
}

void Ledger::markSavedMovesAsLeft() {
    database().run("UPDATE saved_moves SET has_left = 1 WHERE job = ?", m_job.key());
}

void Ledger::forgetSavedMoves() {
    database().run("DELETE FROM saved_moves WHERE job = ?", m_job.key());
}

}  // namespace framemill::jobs
