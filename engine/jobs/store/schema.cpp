#include "engine/jobs/store/schema.h"

#include "engine/base/os/disk_watch.h"
#include "engine/base/os/file.h"
#include "engine/base/os/folders.h"

namespace framemill::jobs {
namespace {

constexpr std::string_view createJobs = R"sql(
CREATE TABLE jobs (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL DEFAULT '',
    input TEXT NOT NULL DEFAULT '',
    output TEXT NOT NULL DEFAULT '',
    token TEXT NOT NULL,                             -- also in the output folder: pairs the two
    identity TEXT NOT NULL,                          -- a hash of all that decides the rows
    hashes TEXT NOT NULL,                            -- JSON: of the definition and the models
    state TEXT NOT NULL DEFAULT 'interrupted',
    cause TEXT NOT NULL DEFAULT '',
    message TEXT NOT NULL DEFAULT '',
    request TEXT NOT NULL DEFAULT '',                -- the state in which a running job is asked to stop
    retries_failures INTEGER NOT NULL DEFAULT 0,     -- in its next run
    queued INTEGER NOT NULL DEFAULT 0,               -- its place in the queue
    created INTEGER NOT NULL,
    updated INTEGER NOT NULL,
    processing_started INTEGER NOT NULL DEFAULT 0,
    export_started INTEGER NOT NULL DEFAULT 0,
    input_root TEXT NOT NULL DEFAULT '',
    images INTEGER NOT NULL DEFAULT 0,
    videos INTEGER NOT NULL DEFAULT 0,
    skipped INTEGER NOT NULL DEFAULT 0,
    finished_inputs INTEGER NOT NULL DEFAULT 0,
    row_count INTEGER NOT NULL DEFAULT 0,
    failed INTEGER NOT NULL DEFAULT 0,
    failed_images INTEGER NOT NULL DEFAULT 0,
    total_size REAL NOT NULL DEFAULT 0,
    finished_size REAL NOT NULL DEFAULT 0,
    row_file INTEGER NOT NULL DEFAULT 0,             -- its generation
    row_file_bytes INTEGER NOT NULL DEFAULT 0,
    machine_seconds REAL NOT NULL DEFAULT 0,
    budget_seconds REAL NOT NULL DEFAULT 0,
    machine_type TEXT NOT NULL DEFAULT '',
    device TEXT NOT NULL DEFAULT '',
    workers INTEGER NOT NULL DEFAULT 0,
    peak_memory INTEGER NOT NULL DEFAULT 0,
    peak_gpu_memory INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE settings (
    job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (job, position)
);
CREATE TABLE inputs (
    job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    path TEXT NOT NULL,
    source TEXT NOT NULL,
    is_video INTEGER NOT NULL,
    size INTEGER NOT NULL,
    modified INTEGER NOT NULL,
    is_finished INTEGER NOT NULL DEFAULT 0,
    progress REAL NOT NULL DEFAULT 0,
    next_frame INTEGER NOT NULL DEFAULT 0,
    state BLOB NOT NULL DEFAULT x'',
    PRIMARY KEY (job, path)
) WITHOUT ROWID;
CREATE TABLE spans (                                 -- where an input's rows are in the row file
    job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    path TEXT NOT NULL,
    first_frame INTEGER NOT NULL,
    start INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    row_count INTEGER NOT NULL,
    found TEXT NOT NULL,                             -- JSON: [[output, class, count], ...]
    PRIMARY KEY (job, path, first_frame)
) WITHOUT ROWID;
CREATE TABLE failures (
    job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    path TEXT NOT NULL,
    is_video INTEGER NOT NULL,
    frame INTEGER,
    cause TEXT NOT NULL,
    message TEXT NOT NULL
);
CREATE INDEX failures_by_input ON failures (job, path);
CREATE TABLE findings (                              -- the sums of spans.found
    job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    output TEXT NOT NULL,
    class TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (job, output, class)
) WITHOUT ROWID;
CREATE TABLE step_times (
    job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    step TEXT NOT NULL,
    seconds REAL NOT NULL,
    UNIQUE (job, step)
);
CREATE TABLE throughput (
    job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    machine_seconds REAL NOT NULL,
    row_count INTEGER NOT NULL,
    PRIMARY KEY (job, machine_seconds)
) WITHOUT ROWID;
CREATE TABLE logs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    time INTEGER NOT NULL,
    stage TEXT NOT NULL,
    severity INTEGER NOT NULL,
    cause TEXT NOT NULL,
    message TEXT NOT NULL
);
CREATE INDEX logs_by_job ON logs (job, id);
CREATE TABLE notifications (                         -- those not yet delivered
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    job_id TEXT NOT NULL,                            -- whose log hears of failures, if anybody's
    url TEXT NOT NULL,
    workspace TEXT NOT NULL,
    body TEXT NOT NULL,                              -- JSON, without delivery_attempt
    attempts INTEGER NOT NULL DEFAULT 0,
    due INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE batches (                               -- staged ones
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    content_type TEXT NOT NULL,
    created INTEGER NOT NULL,
    renewed INTEGER NOT NULL,                        -- its life is counted from here
    is_kept INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE batch_files (
    batch TEXT NOT NULL REFERENCES batches ON DELETE CASCADE,
    name TEXT NOT NULL,
    path TEXT NOT NULL,
    PRIMARY KEY (batch, name)
) WITHOUT ROWID;
CREATE TABLE ingests (
    batch TEXT NOT NULL REFERENCES batches ON DELETE CASCADE,
    id TEXT NOT NULL,
    time INTEGER NOT NULL,
    is_finished INTEGER NOT NULL,
    files INTEGER NOT NULL,
    failures TEXT NOT NULL,                          -- JSON: as failed_files in a notification
    PRIMARY KEY (batch, id)
);
CREATE TABLE output_batches (                        -- a row covers both of a job's; the default needs none
    job INTEGER PRIMARY KEY REFERENCES jobs ON DELETE CASCADE,
    is_kept INTEGER NOT NULL DEFAULT 0,              -- flags: 1 for processing, 2 for export
    removed INTEGER NOT NULL DEFAULT 0               -- when; running the job after that brings them back
);
)sql";

constexpr std::string_view createHome = R"sql(
CREATE TABLE home (folder TEXT NOT NULL);            -- where the data folder was when it was last opened
)sql";

constexpr std::string_view markOutdatedWarnings = R"sql(
ALTER TABLE logs ADD input TEXT NOT NULL DEFAULT '';
ALTER TABLE logs ADD is_outdated INTEGER NOT NULL DEFAULT 0;
)sql";

constexpr std::string_view addFingerprints = R"sql(
ALTER TABLE spans ADD size INTEGER NOT NULL DEFAULT 0;       -- the fingerprint of what the rows were made of
ALTER TABLE spans ADD contents INTEGER NOT NULL DEFAULT 0;
ALTER TABLE spans ADD stamp INTEGER NOT NULL DEFAULT 0;
ALTER TABLE spans ADD checksum INTEGER NOT NULL DEFAULT 0;
ALTER TABLE spans ADD modified INTEGER NOT NULL DEFAULT 0;
ALTER TABLE spans ADD sidecar INTEGER NOT NULL DEFAULT 0;
ALTER TABLE spans ADD doubts TEXT NOT NULL                   -- results::Doubts::encoded()
    DEFAULT 'unchecked 0 9223372036854775807 ';
ALTER TABLE jobs ADD added INTEGER NOT NULL DEFAULT 0;       -- inputs, since it was last run again
ALTER TABLE jobs ADD moved INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD replaced INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD missing INTEGER NOT NULL DEFAULT 0;
CREATE TABLE outdated_inputs (                       -- their spans give way to the next that come
    job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    path TEXT NOT NULL,
    PRIMARY KEY (job, path)
) WITHOUT ROWID;
CREATE TABLE replaced_spans (                        -- those that have given way, until they are set aside
    job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    start INTEGER NOT NULL,
    bytes INTEGER NOT NULL
);
)sql";

constexpr std::string_view addMakers = R"sql(
CREATE TABLE makers (                                -- each release and device that has worked on a job
    job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    number INTEGER NOT NULL,
    version TEXT NOT NULL,
    machine_type TEXT NOT NULL,
    device TEXT NOT NULL,
    why_not_gpu TEXT NOT NULL,
    PRIMARY KEY (job, number)
) WITHOUT ROWID;
ALTER TABLE spans ADD maker INTEGER NOT NULL DEFAULT 0;
INSERT INTO makers SELECT key, 0, '0.1.0', '', '', '' FROM jobs WHERE row_count > 0;
CREATE TABLE chosen_models (                         -- those whose id a step gave while the job ran
    job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    id TEXT NOT NULL,
    hashes TEXT NOT NULL,                            -- of its files, with spaces between
    PRIMARY KEY (job, id)
) WITHOUT ROWID;
CREATE TABLE saved_moves (                           -- saved pictures that have yet to follow their rows
    job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    has_left INTEGER NOT NULL DEFAULT 0
);
)sql";

constexpr std::string_view markVettedInputs = R"sql(
ALTER TABLE inputs ADD is_vetted INTEGER NOT NULL DEFAULT 0; -- its rows of release 0.1.0 are known to hold
)sql";

constexpr std::string_view addHeaders = R"sql(
ALTER TABLE spans ADD header TEXT NOT NULL DEFAULT '';       -- results::encodeHeader()
)sql";

/// Only ever append: users' stores have run the earlier scripts.
constexpr std::string_view migrations[] = {
    createJobs, createHome, markOutdatedWarnings, addFingerprints, addMakers, markVettedInputs, addHeaders};

int64_t checkedVersion(Database& database, const std::filesystem::path& file, int64_t newestKnown) {
    const int64_t version = database.integer("PRAGMA user_version");
    if (version >= 0 && version <= newestKnown) return version;
    database.leaveUntouched();
    throw Refusal("The job store " + file.string() + " was written by a newer Framemill (its version is " +
                  std::to_string(version) + ", this one reads up to " + std::to_string(newestKnown) +
                  "). Update Framemill, or pass another --data-dir.");
}

}  // namespace

std::span<const std::string_view> storeMigrations() {
    return migrations;
}

Database openStore(const std::filesystem::path& dataFolder, std::span<const std::string_view> migrations) {
    createFolders(dataFolder);
    if (isOnNetworkFileSystem(dataFolder))
        throw Refusal("The data folder " + dataFolder.string() +
                      " is on a network file system, where the job store could be damaged. Name a local "
                      "folder with --data-dir or $FRAMEMILL_DATA_DIR; inputs and results may stay remote.");
    makePrivate(dataFolder);
    const std::filesystem::path file = dataFolder / "framemill.db";
    const SuspensionDelay delay;
    Database database(file);
    for (const char* suffix : {"", "-wal", "-shm"}) makePrivate(file.native() + suffix);
    const bool isCurrent = checkedVersion(database, file, std::ssize(migrations)) == std::ssize(migrations);
    database.makeDurable();
    if (!isCurrent) {
        Transaction transaction(database);
        // Another process may have got there first.
        const int64_t version = checkedVersion(database, file, std::ssize(migrations));
        for (const std::string_view script : migrations.subspan(version))
            database.execute(std::string(script));
        database.execute("PRAGMA user_version = " + std::to_string(migrations.size()));
        transaction.commit();
    }
    database.execute("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON");
    return database;
}

}  // namespace framemill::jobs
