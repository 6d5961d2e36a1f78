#include "engine/jobs/store/database.h"

#include <mutex>

#include <fmt/format.h>
#include <sqlite3.h>

#include "engine/base/os/file.h"
#include "engine/jobs/patience.h"

namespace framemill::jobs {
namespace {

constexpr int busyMilliseconds = 60'000;

/// Ctrl-Z waits for a transaction's end, but SIGSTOP and a debugger do not.
std::string whoHoldsStore(const std::string& file) {
    for (const int process : processesWritingTo(file + "-shm"))
        if (isSuspended(process))
            return fmt::format(
                "The process {0} was stopped while it wrote to it. Continue it with `kill -CONT {0}`, or end "
                "it.",
                process);
    return "Another program is writing to it, or was stopped while it did. Continue or end that.";
}

int waitForWriter(void* connection, int earlierCalls) {
    constexpr int pause = 5;
    const std::chrono::milliseconds waited(earlierCalls * pause);
    if (waited == noticeableWait) {
        const std::string file = sqlite3_db_filename(static_cast<sqlite3*>(connection), "main");
        announceWait("Waiting for the job store " + file + ". " + whoHoldsStore(file));
    }
    sqlite3_sleep(pause);
    return waited.count() < busyMilliseconds ? 1 : 0;
}

[[noreturn]] void throwFault(sqlite3* connection, const std::string& file) {
    const int code = sqlite3_errcode(connection) & 0xFF;
    std::string remedy = "Check that disk and its permissions, then try again.";
    if (code == SQLITE_FULL) remedy = "Make room on that disk, then try again.";
    if (code == SQLITE_BUSY) remedy = whoHoldsStore(file) + " Then try again.";
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) remedy = "Move the file aside, or pass --data-dir.";
    throw StorageError(
        code == SQLITE_FULL ? Cause::DiskFull : Cause::StorageFailed,
        "Cannot use the job store " + file + ": " + sqlite3_errmsg(connection) + ". " + remedy);
}

void check(sqlite3* connection, int result) {
    if (result != SQLITE_OK && result != SQLITE_ROW && result != SQLITE_DONE)
        throwFault(connection, sqlite3_db_filename(connection, "main"));
}

}  // namespace

void Statement::Finalize::operator()(sqlite3_stmt* statement) const {
    sqlite3_finalize(statement);
}

Statement::Statement(sqlite3* connection, std::string_view sql) {
    sqlite3_stmt* statement = nullptr;
    check(connection, sqlite3_prepare_v2(connection, sql.data(), int(sql.size()), &statement, nullptr));
    m_statement.reset(statement);
}

void Statement::reset() {
    // Its result only repeats that of the last step.
    sqlite3_reset(m_statement.get());
}

void Statement::bindInteger(int index, std::optional<int64_t> value) {
    sqlite3_stmt* statement = m_statement.get();
    check(sqlite3_db_handle(statement),
          value ? sqlite3_bind_int64(statement, index, *value) : sqlite3_bind_null(statement, index));
}

void Statement::bind(int index, double value) {
    check(sqlite3_db_handle(m_statement.get()), sqlite3_bind_double(m_statement.get(), index, value));
}

void Statement::bind(int index, std::string_view value) {
    check(sqlite3_db_handle(m_statement.get()),
          sqlite3_bind_text64(m_statement.get(), index, value.empty() ? "" : value.data(), value.size(),
                              SQLITE_TRANSIENT, SQLITE_UTF8));
}

bool Statement::next() {
    std::optional<SuspensionDelay> delay;
    if (!sqlite3_stmt_readonly(m_statement.get()) &&
        sqlite3_get_autocommit(sqlite3_db_handle(m_statement.get())))
        delay.emplace();
    const int result = sqlite3_step(m_statement.get());
    check(sqlite3_db_handle(m_statement.get()), result);
    return result == SQLITE_ROW;
}

bool Statement::isNull(int column) const {
    return sqlite3_column_type(m_statement.get(), column) == SQLITE_NULL;
}

int64_t Statement::integer(int column) const {
    return sqlite3_column_int64(m_statement.get(), column);
}

double Statement::real(int column) const {
    return sqlite3_column_double(m_statement.get(), column);
}

std::string Statement::text(int column) const {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(m_statement.get(), column));
    // Null is also what an empty value gives.
    if (!bytes && sqlite3_errcode(sqlite3_db_handle(m_statement.get())) == SQLITE_NOMEM)
        throw std::bad_alloc();
    return bytes ? std::string(bytes, sqlite3_column_bytes(m_statement.get(), column)) : "";
}

void Database::Close::operator()(sqlite3* connection) const {
    const SuspensionDelay delay;
    sqlite3_close_v2(connection);
}

Database::Database(const std::filesystem::path& file) {
    // What SQLite sorts on disk goes beside the store, and not to a $TMPDIR that may be small or full.
    static std::once_flag once;
    std::call_once(once, [&] { sqlite3_temp_directory = sqlite3_mprintf("%s", file.parent_path().c_str()); });

    sqlite3* connection = nullptr;
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    const int result = sqlite3_open_v2(file.c_str(), &connection, flags, nullptr);
    m_connection.reset(connection);  // Even a failure gives a handle to close.
    if (result != SQLITE_OK) throwFault(connection, file);
    sqlite3_busy_handler(connection, waitForWriter, connection);
    // The log's index keeps its room, so that the store opens on a full disk.
    int persists = 1;
    sqlite3_file_control(connection, "main", SQLITE_FCNTL_PERSIST_WAL, &persists);
}

void Database::execute(const std::string& script) {
    check(m_connection.get(), sqlite3_exec(m_connection.get(), script.c_str(), nullptr, nullptr, nullptr));
}

void Database::detach(const std::string& name) {
    sqlite3_exec(m_connection.get(), ("DETACH " + name).c_str(), nullptr, nullptr, nullptr);
}

void Database::makeDurable() {
    // Two processes that convert a new file at once get "busy" without the usual wait.
    constexpr int pause = 10;
    int result = SQLITE_BUSY;
    for (int waited = 0; waited < busyMilliseconds; waited += sqlite3_sleep(pause)) {
        result = sqlite3_exec(m_connection.get(), "PRAGMA journal_mode = WAL", nullptr, nullptr, nullptr);
        if (result != SQLITE_BUSY) break;
    }
    check(m_connection.get(), result);
    execute("PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 16777216");
}

void Database::eraseLog() {
    constexpr int patienceMilliseconds = 500;
    const SuspensionDelay delay;
    sqlite3_busy_timeout(m_connection.get(), patienceMilliseconds);
    sqlite3_wal_checkpoint_v2(m_connection.get(), "main", SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
    sqlite3_busy_handler(m_connection.get(), waitForWriter, m_connection.get());
}

void Database::leaveUntouched() {
    sqlite3_db_config(m_connection.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
}

int64_t Database::changes() const {
    return sqlite3_changes64(m_connection.get());
}

Transaction::Transaction(Database& database, Lock lock)
    : m_database(database), m_isOpen(sqlite3_get_autocommit(database.m_connection.get()) != 0) {
    if (m_isOpen) m_database.execute(lock == Lock::AtOnce ? "BEGIN IMMEDIATE" : "BEGIN");
}

Transaction::~Transaction() {
    if (m_isOpen) sqlite3_exec(m_database.m_connection.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

void Transaction::commit() {
    if (m_isOpen) m_database.execute("COMMIT");
    m_isOpen = false;
    m_delay.reset();
}

}  // namespace framemill::jobs
