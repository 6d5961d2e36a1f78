// How a Ledger's inputs are added, retried and started afresh.

#include "engine/jobs/store/ledger.h"

namespace framemill::jobs {
namespace {

/// What to do about the inputs that the ledger has already.
struct Changes {
    /// By index in the listing: it keeps its record.
    std::vector<bool> isKept;
    /// Their records and rows go.
    std::vector<std::string> dropped;
    /// Their rows go, and they start again.
    std::vector<std::string> rewound;
    /// Videos that broke off: they keep their rows, and try again from there.
    std::vector<std::string> reopened;
    /// Videos whose failed frames stay failed.
    std::vector<std::string> notReplayed;
    bool dropsRows = false;
};

Changes compare(Database& database, int64_t job, const std::vector<media::InputFile>& files,
                bool retriesFailures) {
    Changes changes{std::vector<bool>(files.size())};
    Statement known = database.query(
        "SELECT path, size, modified, is_finished, "
        "  EXISTS (SELECT 1 FROM spans WHERE job = ?1 AND path = inputs.path), "
        "  EXISTS (SELECT 1 FROM failures WHERE job = ?1 AND path = inputs.path AND frame IS NULL), "
        "  EXISTS (SELECT 1 FROM failures WHERE job = ?1 AND path = inputs.path AND frame IS NOT NULL) "
        "FROM inputs WHERE job = ?1 ORDER BY path",
        job);
    for (size_t index = 0; known.next();) {
        std::string path = known.text(0);
        const bool isFinished = known.integer(3) != 0, hasRows = known.integer(4) != 0;
        const bool hasFailed = known.integer(5) != 0, hasFailedFrames = known.integer(6) != 0;
        while (index < files.size() && files[index].relativePath < path) ++index;
        if (index == files.size() || files[index].relativePath != path) {
            if (retriesFailures && !hasRows) changes.dropped.push_back(std::move(path));
            continue;
        }
        const media::InputFile& file = files[index];
        const bool isGone = file.size == 0 && file.modified == 0;
        const bool hasChanged =
            !isGone && (file.size != known.integer(1) || file.modified != known.integer(2));
        const bool isRetried = retriesFailures && isFinished && (hasFailed || hasFailedFrames) && !isGone;
        if (hasChanged || (isRetried && !hasRows)) {
            changes.dropsRows |= hasRows;
            changes.dropped.push_back(std::move(path));
            continue;
        }
        changes.isKept[index] = true;
        // Trackers have moved on, so a frame could only be redone by giving up all of its video's rows.
        if (isRetried && hasFailedFrames) changes.notReplayed.push_back(path);
        if (isRetried && hasFailed) changes.reopened.push_back(std::move(path));
    }
    return changes;
}

void apply(Database& database, int64_t job, const Changes& changes) {
    const auto runForEach = [&](const std::vector<std::string>& paths, const std::string& action,
                                const std::string& condition = "TRUE") {
        Statement statement = database.prepare(action + " WHERE job = ? AND path = ? AND " + condition);
        for (const std::string& path : paths) statement.run(job, path);
    };
    runForEach(changes.dropped, "DELETE FROM inputs");
    runForEach(changes.rewound,
               "UPDATE inputs SET is_finished = 0, progress = 0, next_frame = 0, state = x''");
    for (const std::string table : {"spans", "failures"}) {
        runForEach(changes.dropped, "DELETE FROM " + table);
        runForEach(changes.rewound, "DELETE FROM " + table);
    }
    runForEach(changes.reopened, "DELETE FROM failures", "frame IS NULL");
    runForEach(changes.reopened, "UPDATE inputs SET is_finished = 0");
    if (!changes.dropsRows) return;
    database.run("DELETE FROM findings WHERE job = ?", job);
    database.run(
        "INSERT INTO findings SELECT job, value ->> 0, value ->> 1, sum(value ->> 2) "
        "FROM spans, json_each(found) WHERE job = ? GROUP BY 2, 3",
        job);
}

}  // namespace

void Ledger::synchronise(const JobInputs& inputs) {
    const std::vector<media::InputFile>& files = inputs.listing.files;
    Transaction transaction(database());
    const Changes changes = compare(database(), m_job.key(), files, m_job.retriesFailures());
    apply(database(), m_job.key(), changes);
    for (const std::string& path : changes.notReplayed)
        m_job.log({Severity::Warning, "frames_not_retried",
                   "The failed frames of " + path +
                       " are not retried, so that its other rows are kept. "
                       "To redo the whole video, touch its file and run the job again."});

    Statement insert = database().prepare(
        "INSERT INTO inputs (job, path, source, is_video, size, modified) VALUES (?, ?, ?, ?, ?, ?) "
        "ON CONFLICT DO UPDATE SET source = ?3");
    for (size_t i = 0; i < files.size(); ++i) {
        if (changes.isKept[i] && inputs.sources.empty()) continue;
        insert.run(m_job.key(), files[i].relativePath, inputs.sources.empty() ? "" : inputs.sources[i],
                   files[i].kind == media::MediaKind::Video, files[i].size, files[i].modified);
    }
    database().run("UPDATE jobs SET retries_failures = 0, skipped = ?, input_root = ? WHERE key = ?",
                   inputs.listing.skipped, inputs.listing.root.native(), m_job.key());
    recount();
    transaction.commit();
}

std::vector<std::string> Ledger::dropCheckpoints(const std::function<bool(const std::string&)>& isUnusable) {
    Changes changes{.dropsRows = true};
    Statement videos = database().query(
        "SELECT path, state FROM inputs WHERE job = ? AND NOT is_finished AND octet_length(state) > 0",
        m_job.key());
    while (videos.next())
        if (isUnusable(videos.text(1))) changes.rewound.push_back(videos.text(0));
    if (changes.rewound.empty()) return {};
    Transaction transaction(database());
    apply(database(), m_job.key(), changes);
    recount();
    transaction.commit();
    return changes.rewound;
}

}  // namespace framemill::jobs
