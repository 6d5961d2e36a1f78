#include "engine/jobs/store/data_folder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/files.h"
#include "engine/base/os/usage.h"
#include "engine/base/text.h"
#include "engine/jobs/job_store.h"
#include "engine/results/output_folder.h"

namespace fs = std::filesystem;

namespace framemill::jobs {
namespace {

/// Empty for a new store, and for one of release 0.1.0.
std::string recordedHome(Database& database) {
    Statement row = database.query("SELECT folder FROM home");
    return row.next() ? row.text(0) : "";
}

/// From the paths of results and batches that lie in the folder. Empty if there are none.
std::string inferredHome(Database& database, const fs::path& dataFolder) {
    for (Statement job = database.query("SELECT id, token, output FROM jobs"); job.next();) {
        const results::OutputFolder::Owner owner{job.text(0), job.text(1)};
        const fs::path home = fs::path(job.text(2)).parent_path().parent_path();
        if (job.text(2) == defaultOutput(home, owner.id) &&
            results::OutputFolder(defaultOutput(dataFolder, owner.id)).owner() == owner)
            return home;
    }
    for (Statement row = database.query(
             "SELECT input FROM jobs UNION ALL SELECT min(path) FROM batch_files GROUP BY batch");
         row.next();) {
        const std::string path = row.text(0);
        const size_t batch = path.rfind(".batch/"), end = path.rfind("/staging/", batch);
        if (batch != std::string::npos && end != std::string::npos &&
            pathExists(dataFolder.native() + path.substr(end)))
            return path.substr(0, end);
    }
    return "";
}

/// Both end with a slash.
struct FolderMove {
    std::string from;
    std::string to;

    /// For a path, or for names and paths with NULs between them. Doing it twice changes nothing more.
    std::string appliedTo(const std::string& text) const {
        std::vector<std::string> fields = split(text, '\0');
        for (std::string& field : fields)
            if (field.starts_with(from) && !(to.starts_with(from) && field.starts_with(to)))
                field.replace(0, from.size(), to);
        return fmt::to_string(fmt::join(fields, std::string_view("\0", 1)));
    }
};

void moveLists(const fs::path& dataFolder, const FolderMove& move) {
    std::error_code missing;
    for (const fs::path& batch : fs::directory_iterator(dataFolder / "staging", missing))
        for (const fs::path& list : std::vector<fs::path>(fs::directory_iterator(batch, missing), {})) {
            const std::string name = list.filename();
            if (!name.starts_with("images-") && !name.starts_with("videos-")) continue;
            const std::string text = readFile(list), moved = move.appliedTo(text);
            if (moved != text) replaceFile(list, moved);
        }
}

void moveRecords(Database& database, const FolderMove& move) {
    for (const auto& [table, column] :
         {std::pair{"jobs", "input"}, {"jobs", "output"}, {"jobs", "input_root"}, {"batch_files", "path"}})
        database.run(fmt::format("UPDATE {0} SET {1} = ?2 || substr(CAST({1} AS BLOB), ?3 + 1) "
                                 "WHERE substr(CAST({1} AS BLOB), 1, ?3) = CAST(?1 AS BLOB)",
                                 table, column),
                     move.from, move.to, move.from.size());

    std::vector<std::pair<int64_t, std::string>> settings;
    for (Statement row = database.query("SELECT rowid, value FROM settings "
                                        "WHERE name IN ('input', 'output', 'model_folder', 'model_file')");
         row.next();)
        settings.emplace_back(row.integer(0), move.appliedTo(row.text(1)));
    Statement update = database.prepare("UPDATE settings SET value = ? WHERE rowid = ?");
    for (const auto& [row, value] : settings) update.run(value, row);
}

fs::path reserveFile(const fs::path& dataFolder) {
    return dataFolder / "reserve";
}

}  // namespace

fs::path followDataFolder(Database& database, const fs::path& dataFolder) {
    const auto isHere = [&](const fs::path& home) {
        std::error_code missing;
        return fs::equivalent(home, dataFolder, missing);
    };
    if (fs::path home = recordedHome(database); isHere(home)) return home;

    Transaction transaction(database);
    fs::path home = recordedHome(database);
    if (home.empty()) home = inferredHome(database, dataFolder);
    if (!isHere(home)) {
        const fs::path former = std::exchange(home, fs::absolute(dataFolder));
        if (!former.empty()) {
            const FolderMove move{former / "", home / ""};
            moveLists(dataFolder, move);
            moveRecords(database, move);
        }
    }
    database.run("DELETE FROM home");
    database.run("INSERT INTO home VALUES (?)", home.native());
    transaction.commit();
    return home;
}

void keepReserve(const fs::path& dataFolder) try {
    constexpr int64_t bytes = 1 << 20;
    if (sizeOfFile(reserveFile(dataFolder)) < bytes && diskUsage(dataFolder).free >= 4 * bytes)
        File(reserveFile(dataFolder), File::Mode::Update).write(0, std::string(bytes, '\0'));
} catch (const StorageError&) {
    return;  // The next command tries again.
}

void releaseReserve(const fs::path& dataFolder) {
    removePath(reserveFile(dataFolder));
}

}  // namespace framemill::jobs
