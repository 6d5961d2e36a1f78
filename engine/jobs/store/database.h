#pragma once

// A thin layer over SQLite. Everything here throws StorageError.

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "engine/base/os/suspension.h"

struct sqlite3;
struct sqlite3_stmt;

namespace framemill::jobs {

/// A prepared statement. Strings are bound as text and compared byte by byte; they need not be UTF-8, so
/// SQL's text functions must not see them.
class Statement {
public:
    Statement(sqlite3* connection, std::string_view sql);

    /// Starts it anew with these parameters.
    template <class... Values>
    Statement& with(const Values&... values) {
        reset();
        [[maybe_unused]] int index = 0;
        (bind(++index, values), ...);
        return *this;
    }
    /// Runs a statement that gives no rows.
    template <class... Values>
    void run(const Values&... values) {
        with(values...).next();
    }
    /// Moves to the next row; false after the last.
    bool next();

    bool isNull(int column) const;
    int64_t integer(int column) const;
    double real(int column) const;
    std::string text(int column) const;

private:
    struct Finalize {
        void operator()(sqlite3_stmt* statement) const;
    };

    void reset();
    void bindInteger(int index, std::optional<int64_t> value);
    void bind(int index, std::integral auto value) { bindInteger(index, int64_t(value)); }
    void bind(int index, const std::optional<int64_t>& value) { bindInteger(index, value); }
    void bind(int index, double value);
    void bind(int index, std::string_view value);

    std::unique_ptr<sqlite3_stmt, Finalize> m_statement;
};

/// A connection, for one thread at a time. Do not begin to write while one of its queries has rows left: if
/// another connection has written since, that fails at once, without the usual wait. Nor may this process
/// open the file by other means, since closing it would drop the locks of all its connections.
class Database {
public:
    /// Creates a missing file.
    explicit Database(const std::filesystem::path& file);

    /// Any number of statements without parameters.
    void execute(const std::string& script);
    Statement prepare(std::string_view sql) { return {m_connection.get(), sql}; }

    template <class... Values>
    Statement query(std::string_view sql, const Values&... values) {
        Statement statement = prepare(sql);
        statement.with(values...);
        return statement;
    }
    /// Gives the number of rows that it changed.
    template <class... Values>
    int64_t run(std::string_view sql, const Values&... values) {
        prepare(sql).run(values...);
        return changes();
    }
    /// The first column of the first row; 0 if there is none.
    template <class... Values>
    int64_t integer(std::string_view sql, const Values&... values) {
        Statement statement = query(sql, values...);
        return statement.next() ? statement.integer(0) : 0;
    }

    /// Undoes an ATTACH. Never throws.
    void detach(const std::string& name);
    /// Switches to write-ahead logging with a sync at every commit.
    void makeDurable();
    /// Empties the write-ahead log, which still holds what has been deleted. It gives way to a long read, and
    /// leaves the work to the last connection that closes. Not within a transaction.
    void eraseLog();
    /// Changes whenever another connection has written.
    int64_t version() { return integer("PRAGMA data_version"); }
    /// Closing will not fold the write-ahead log into the file.
    void leaveUntouched();

private:
    friend class Transaction;
    struct Close {
        void operator()(sqlite3* connection) const;
    };

    int64_t changes() const;

    std::unique_ptr<sqlite3, Close> m_connection;
};

/// Takes the write lock at once, and rolls back unless committed. May be nested. Ctrl-Z waits for its end.
class Transaction {
public:
    /// `WhenNeeded` is for one that writes only to an attached file.
    enum class Lock { AtOnce, WhenNeeded };

    explicit Transaction(Database& database, Lock lock = Lock::AtOnce);
    Transaction(const Transaction&) = delete;
    ~Transaction();

    void commit();

private:
    Database& m_database;
    /// It began a transaction, and has not ended it.
    bool m_isOpen;
    std::optional<SuspensionDelay> m_delay{std::in_place};
};

}  // namespace framemill::jobs
