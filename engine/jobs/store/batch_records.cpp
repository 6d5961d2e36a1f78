#include "engine/jobs/store/batch_records.h"

#include <chrono>

#include "engine/jobs/store/job_record.h"

namespace framemill::jobs {
namespace {

constexpr int64_t lifetime = std::chrono::microseconds(batchLifetime).count();

constexpr std::string_view allBatches = R"sql(
SELECT * FROM (
    SELECT id, name, content_type, created, iif(is_kept, 0, renewed + ?1), '' AS job_id FROM batches
    UNION ALL
    SELECT id || '-' || column1, iif(name = '', id, name) || ' (' || column1 || ')', column2, created,
           0, id
    FROM jobs LEFT JOIN output_batches ON job = key, (VALUES ('processing', 'mixed'), ('export', 'archives'))
    WHERE ifnull(removed, 0) < updated
) )sql";

std::vector<Batch> selectBatches(Database& database, const std::string& clauses, const auto&... values) {
    std::vector<Batch> batches;
    for (Statement row = database.query(std::string(allBatches) + clauses, lifetime, values...); row.next();)
        batches.push_back(
            {row.text(0), row.text(1), row.text(2), row.integer(3), row.integer(4), row.text(5)});
    return batches;
}

/// An output batch's flag in output_batches.is_kept.
int64_t keepFlagOf(const std::string& id) {
    return id.ends_with(processingStage) ? 1 : 2;
}

}  // namespace

std::vector<Batch> BatchRecords::list() const {
    return selectBatches(database(), "ORDER BY created DESC, id");
}

std::optional<Batch> BatchRecords::find(const std::string& id) const {
    // A staged batch comes before a namesake that `framemill run --job-id` has made.
    // Naming the job spares a walk through all of them.
    std::vector<Batch> batches = selectBatches(
        database(), "WHERE id = ?2 AND job_id IN ('', ?3) ORDER BY job_id", id, id.substr(0, id.rfind('-')));
    if (batches.empty()) return std::nullopt;
    return std::move(batches.front());
}

std::vector<NamedFile> BatchRecords::filesOf(const std::string& id) const {
    std::vector<NamedFile> files;
    Statement rows = database().query("SELECT name, path FROM batch_files WHERE batch = ? ORDER BY name", id);
    while (rows.next()) files.push_back({rows.text(0), rows.text(1)});
    return files;
}

std::vector<IngestRecord> BatchRecords::ingestsOf(const std::string& id) const {
    std::vector<IngestRecord> ingests;
    Statement rows = database().query(
        "SELECT id, time, is_finished, files, failures FROM ingests WHERE batch = ? ORDER BY time", id);
    while (rows.next())
        ingests.push_back(
            {rows.text(0), rows.integer(1), rows.integer(2) != 0, rows.integer(3), rows.text(4)});
    return ingests;
}

bool BatchRecords::isOutputKept(const std::string& jobId, const std::string& id) const {
    return database().integer("SELECT is_kept & ? FROM output_batches JOIN jobs ON job = key WHERE id = ?",
                              keepFlagOf(id), jobId) != 0;
}

void BatchRecords::renew(const std::string& id, const std::string& name, media::MediaKind kind, bool keeps) {
    database().run(
        "INSERT INTO batches VALUES (?1, iif(?2 = '', ?1, ?2), ?3, ?4, ?4, ?5) ON CONFLICT DO UPDATE "
        "SET name = iif(?2 = '', name, ?2), renewed = ?4, is_kept = is_kept OR ?5",
        id, name, contentTypeOf(kind), timeOfDay(), keeps);
}

void BatchRecords::addIngest(const std::string& id, const IngestRecord& ingest) {
    database().run("INSERT OR REPLACE INTO ingests VALUES (?, ?, ?, ?, ?, ?)", id, ingest.id, ingest.time,
                   ingest.isFinished, ingest.files, ingest.failures);
}

void BatchRecords::addFiles(const std::string& id,
                            const std::map<std::string, std::filesystem::path>& files) {
    Statement insert = database().prepare("INSERT OR REPLACE INTO batch_files VALUES (?, ?, ?)");
    for (const auto& [name, path] : files) insert.run(id, name, path.native());
}

void BatchRecords::setKept(const Batch& batch, bool isKept) {
    if (batch.isOutput())
        database().run(
            "INSERT INTO output_batches VALUES (?1, ?2 * ?3, 0) "
            "ON CONFLICT DO UPDATE SET is_kept = (is_kept & ~?2) | (?2 * ?3)",
            JobRecord(m_store, batch.jobId).key(), keepFlagOf(batch.id), isKept);
    else
        database().run("UPDATE batches SET is_kept = ? WHERE id = ?", isKept, batch.id);
}

void BatchRecords::remove(const Batch& batch) {
    if (batch.isOutput())
        database().run("INSERT OR REPLACE INTO output_batches SELECT key, 0, updated FROM jobs WHERE id = ?",
                       batch.jobId);
    else
        database().run("DELETE FROM batches WHERE id = ?", batch.id);
}

}  // namespace framemill::jobs
