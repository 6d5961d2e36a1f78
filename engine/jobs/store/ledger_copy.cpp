#include "engine/jobs/store/ledger_copy.h"

#include "engine/base/os/file.h"

namespace fs = std::filesystem;

namespace framemill::jobs {
namespace {

constexpr const char* ledgerTables[] = {"inputs",   "spans",           "failures",
                                        "findings", "outdated_inputs", "replaced_spans",
                                        "makers",   "step_times",      "chosen_models"};
constexpr std::string_view copiedJobColumns =
    "identity, hashes, input, input_root, row_file, row_file_bytes, machine_seconds, machine_type, device, "
    "workers";

/// A file beside the job's lock, which the connection knows as `copy` for a while.
class AttachedCopy {
public:
    explicit AttachedCopy(const JobRecord& job)
        : m_database(job.store().database()),
          m_file(jobLockFile(job.store(), job.id()).replace_extension(".ledger")) {
        removePath(m_file);
    }
    AttachedCopy(const AttachedCopy&) = delete;
    ~AttachedCopy() {
        if (m_isAttached) m_database.detach("copy");
        std::error_code ignored;
        fs::remove(m_file, ignored);
    }

    const fs::path& file() const { return m_file; }
    void attach() {
        m_database.run("ATTACH ? AS copy", m_file.native());
        m_isAttached = true;
        m_database.execute("PRAGMA copy.journal_mode = MEMORY; PRAGMA copy.synchronous = OFF");
    }

private:
    Database& m_database;
    fs::path m_file;
    bool m_isAttached = false;
};

void copyWholeFile(const fs::path& from, const File& to) {
    const File source(from, File::Mode::Read);
    to.copy(0, source, 0, source.size());
}

/// Those that both sides have, each after a comma. An earlier release may lack some, or the whole table.
std::string sharedColumns(Database& database, const std::string& table) {
    std::string columns;
    Statement rows = database.query(
        "SELECT name FROM pragma_table_info(?1, 'main') WHERE name != 'job' "
        "AND name IN (SELECT name FROM pragma_table_info(?1, 'copy'))",
        table);
    while (rows.next()) columns += ", \"" + rows.text(0) + '"';
    return columns;
}

/// Sums of them would overflow.
bool hasImpossibleSpans(const JobRecord& job) {
    return job.store().database().integer(
               "SELECT min(min(start, bytes, row_count)) < 0 OR max(start) > 1e15 "
               "OR total(bytes) + total(row_count) > 1e15 FROM main.spans WHERE job = ?",
               job.key()) != 0;
}

}  // namespace

void saveLedgerCopy(const JobRecord& job, const fs::path& file, const std::vector<std::string>& secrets) {
    Database& database = job.store().database();
    AttachedCopy copy(job);
    copy.attach();
    Transaction transaction(database, Transaction::Lock::WhenNeeded);
    database.execute("PRAGMA copy.user_version = " + std::to_string(database.integer("PRAGMA user_version")));
    database.run(
        "CREATE TABLE copy.jobs AS SELECT " + std::string(copiedJobColumns) + " FROM main.jobs WHERE key = ?",
        job.key());
    for (const std::string table : ledgerTables)
        database.run("CREATE TABLE copy." + table + " AS SELECT * FROM main." + table + " WHERE job = ?",
                     job.key());
    // A state that cannot be restored has its video played from the start.
    for (const std::string& secret : secrets)
        database.run("UPDATE copy.inputs SET state = x'00' WHERE instr(state, CAST(? AS BLOB))", secret);
    transaction.commit();

    const fs::path draft = fs::path(file).replace_extension(".draft");
    try {
        const File written(draft, File::Mode::Replace);
        copyWholeFile(copy.file(), written);
        written.sync();
    } catch (const StorageError&) {
        removePath(draft);
        throw;
    }
    moveFile(draft, file);
}

bool loadLedgerCopy(const JobRecord& job, const fs::path& file) {
    Database& database = job.store().database();
    if (sizeOfFile(file) > int64_t{64} << 30) return false;
    AttachedCopy copy(job);
    copyWholeFile(file, File(copy.file(), File::Mode::Replace));
    try {
        copy.attach();
        // A view could take any time.
        if (database.integer("PRAGMA copy.user_version") > database.integer("PRAGMA user_version") ||
            database.integer("SELECT count(*) FROM copy.sqlite_schema WHERE type != 'table'") > 0)
            return false;
        Transaction transaction(database);
        const std::string ofJob(copiedJobColumns);
        database.run(
            "UPDATE main.jobs SET (" + ofJob + ") = (SELECT " + ofJob + " FROM copy.jobs) WHERE key = ?",
            job.key());
        for (const std::string table : ledgerTables)
            if (const std::string columns = sharedColumns(database, table); !columns.empty())
                database.run("INSERT INTO main." + table + " (job" + columns + ") SELECT ?" + columns +
                                 " FROM copy." + table,
                             job.key());
        if (hasImpossibleSpans(job)) return false;
        transaction.commit();
        return true;
    } catch (const StorageError& error) {
        if (error.cause() == Cause::DiskFull) throw;
        return false;
    }
}

}  // namespace framemill::jobs
